import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.file_writing import line_writer
from pondlight.core.files import typed_path
from pondlight.core.messages import _
from pondlight.core.outputs import separate_outputs


@options.with_request
def simulate(
    request: options.Request,
    seconds: options.Seconds = None,
    events: Annotated[
        Path | None,
        typer.Option(parser=typed_path, metavar="F.jsonl", help="Write every event to a file."),
    ] = None,
) -> None:
    """Run a scene with no graphics, and print its final state as JSON."""
    from pondlight.app import offline
    from pondlight.app.session import Session
    from pondlight.cli.configure import configured
    from pondlight.cli.progress import progress_bar

    options.check_seconds(seconds)
    request.check_outputs(events)
    if events:
        options.check_replaceable(events, options.EVENTS_START)
    with separate_outputs() as outputs, ExitStack() as stack:
        log = outputs.add(line_writer(events)) if events else None
        run_config = outputs.add(configured(request))
        session = Session(run_config)
        progress = stack.enter_context(progress_bar(_("Simulating")))
        for happened in offline.run(session, options.length(seconds, run_config.seconds), progress):
            if log:
                for event in happened:
                    log(event.to_json())
    typer.echo(json.dumps(session.state()))
    if run_config.exit:
        raise run_config.exit
