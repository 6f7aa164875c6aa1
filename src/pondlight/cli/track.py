import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.file_writing import line_writer
from pondlight.core.files import typed_path
from pondlight.core.inputs import Inputs, Sighting
from pondlight.core.messages import _


def track(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE",
            help="camera, camera:NAME, kinect, kinect:overhead, osc:[HOST:]PORT, "
            "a video or a picture.",
        ),
    ],
    out: Annotated[
        Path, typer.Option(parser=typed_path, metavar="F.jsonl", help="The recording to write.")
    ],
    find: Annotated[
        str, typer.Option(help="What to look for: any of hands, faces, bodies and silhouettes.")
    ] = "hands,faces",
    lanes: Annotated[
        int, typer.Option(metavar="N", help="Track up to this many bodies side by side.")
    ] = 0,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="Stop after this. A sensor otherwise runs until Ctrl-C."),
    ] = None,
) -> None:
    """Find the people in a video, picture or sensor, and write them as a recording."""
    from pondlight.cli.progress import progress_bar
    from pondlight.inputs.camera_choice import CameraMemory
    from pondlight.inputs.recording.writer import Recorder, full_notice
    from pondlight.inputs.source import OVERHEAD_KINECT, camera_or_file, osc_address, source_kind
    from pondlight.inputs.vision import check_find, needs_models
    from pondlight.inputs.vision.models.files import fetch_models
    from pondlight.inputs.vision.sources import FileSightings, LiveTracking

    options.check_seconds(seconds)
    options.check_outputs([out], [source])
    options.check_recording_output(out)
    parts = check_find(find.lower().replace(",", " ").split())
    if lanes and "bodies" not in parts:
        raise UserError(_("--lanes is for bodies. Add --find bodies."))
    limit = math.inf if seconds is None else seconds
    if source_kind(source) == "osc":
        _record_osc(osc_address(source), out, limit)
        typer.echo(out)
        return
    watched = camera_or_file(source)
    with line_writer(out) as write, ExitStack() as stack:
        sightings: Iterator[Sighting]
        with progress_bar(_("Fetching the tracking models")) as fetching:
            if isinstance(watched, Path):
                file = stack.enter_context(FileSightings(watched, parts, fetching, lanes))
                sightings, length = iter(file), min(limit, file.seconds or math.inf)
                if file.notice:
                    typer.echo(file.notice, err=True)
            else:
                if needs_models(parts) and watched != OVERHEAD_KINECT:
                    fetch_models(fetching)
                choice = CameraMemory().choice.without_modes()  # --find says what to look for
                camera = stack.enter_context(closing(LiveTracking(watched, parts, lanes, choice)))
                sightings, length = _until_interrupted(camera.sightings(limit)), limit
        progress, recorder = stack.enter_context(progress_bar(_("Tracking"))), None
        most = 0
        for sighting in sightings:
            if recorder and sighting.time >= limit:
                break
            recorder = recorder or Recorder(write, aspect=sighting.aspect)
            recorder.write(sighting.time, Inputs(sighting.people, silhouettes=sighting.silhouettes))
            most = max(most, len(sighting.people), len(sighting.silhouettes))
            progress(sighting.time / length if length else 1)
            if recorder.full:
                typer.echo(full_notice(), err=True)
                break
        if not recorder:
            raise UserError(
                _("No picture came from {source}, so nothing was written.").format(source=source)
            )
        progress(1)
    if not most:
        typer.echo(_("Nobody was seen."), err=True)
    typer.echo(out)


def _record_osc(address: str, out: Path, limit: float) -> None:
    """Keep the people and touches as a scene on the usual stage would get them, step by step."""
    from pondlight.core.settings import Settings
    from pondlight.core.stage import DEFAULT_ASPECT
    from pondlight.core.world import DT
    from pondlight.inputs.osc.source import OscInput
    from pondlight.inputs.recording.writer import Recorder, full_notice

    with line_writer(out) as write, closing(OscInput(address, Settings())) as osc:
        recorder, start, now, anyone = Recorder(write), time.monotonic(), 0.0, False
        with suppress(KeyboardInterrupt):
            while now < limit and not recorder.full:
                inputs = osc.glance(now, DEFAULT_ASPECT)
                recorder.write_if_new(now, inputs)
                anyone |= bool(inputs.people or inputs.clicks)
                time.sleep(DT - now % DT)
                now = time.monotonic() - start
        if not anyone:
            raise UserError(
                _(
                    "Nobody came over OSC, so nothing was written. "
                    "Check that the sensor's program sends to {address}."
                ).format(address=address)
            )
        if recorder.full:
            typer.echo(full_notice(), err=True)
        recorder.end(min(now, limit))


def _until_interrupted(sightings: Iterator[Sighting]) -> Iterator[Sighting]:
    """Ctrl-C is how a camera's recording ends, so it keeps what was tracked."""
    with suppress(KeyboardInterrupt):
        yield from sightings
