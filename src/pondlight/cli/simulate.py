import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.files import line_writer, typed_path
from pondlight.core.outputs import separate_outputs


def simulate(
    scene: options.SceneName,
    seconds: options.Seconds = None,
    events: Annotated[
        Path | None,
        typer.Option(parser=typed_path, metavar="F.jsonl", help="Write every event to a file."),
    ] = None,
    inputs: options.SourceNames = None,
    changes: options.Changes = None,
    config: options.Config = None,
    seed: options.Seed = None,
    record: options.Record = None,
    load: options.Load = None,
    save: options.Save = None,
    find: options.Find = None,
    osc_out: options.OscOut = None,
) -> None:
    """Run a scene with no graphics, and print its final state as JSON."""
    from pondlight.app import offline
    from pondlight.app.session import Session
    from pondlight.cli.planning import planned
    from pondlight.cli.progress import progress_bar

    request = options.Request(
        scene, inputs, changes, config, seed, record, load, save, find, osc_out
    )
    options.check_seconds(seconds)
    request.check_outputs(events)
    with separate_outputs() as outputs, ExitStack() as stack:
        log = outputs.add(line_writer(events)) if events else None
        plan = outputs.add(planned(request))
        session = Session(plan)
        progress = stack.enter_context(progress_bar("Simulating"))
        for happened in offline.run(session, options.length(seconds, plan.seconds), progress):
            if log:
                for event in happened:
                    log(event.to_json())
    typer.echo(json.dumps(session.state()))
