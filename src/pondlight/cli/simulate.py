import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.files import line_writer
from pondlight.core.stage import DEFAULT_ASPECT


def simulate(
    scene: options.SceneName,
    seconds: options.Seconds = None,
    events: Annotated[
        Path | None, typer.Option(metavar="F.jsonl", help="Write every event to a file.")
    ] = None,
    inputs: options.SourceNames = None,
    changes: options.Changes = None,
    config: options.Config = None,
    seed: options.Seed = None,
    record: options.Record = None,
) -> None:
    """Run a scene with no graphics, and print its final state as JSON."""
    from pondlight.app import offline
    from pondlight.app.session import Session
    from pondlight.cli.planning import planned
    from pondlight.cli.progress import progress_bar
    from pondlight.scenes import find_scene

    chosen = find_scene(scene)
    options.check_seconds(seconds)
    options.check_outputs([events, record], [*(inputs or ()), config, scene])
    with ExitStack() as stack:
        log = stack.enter_context(line_writer(events)) if events else None
        write = stack.enter_context(line_writer(record)) if record else None
        plan = stack.enter_context(planned(chosen, inputs or (), changes or (), config, seed))
        session = Session(plan, DEFAULT_ASPECT, write)
        progress = stack.enter_context(progress_bar("Simulating"))
        for happened in offline.run(session, options.length(seconds, plan.seconds), progress):
            if log:
                for event in happened:
                    log(event.to_json())
    typer.echo(json.dumps(session.state()))
