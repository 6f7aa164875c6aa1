from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.file_writing import output_path, writing
from pondlight.core.files import typed_path
from pondlight.core.messages import _
from pondlight.core.outputs import separate_outputs
from pondlight.core.stage import stage_aspect

FILM_SIZE, GIF_SIZE = (1280, 720), (640, 360)
MAX_GIF_PIXELS = 500_000_000  # a GIF is put together in memory


@options.with_request
def render(
    request: options.Request,
    out: Annotated[
        Path,
        typer.Option(parser=typed_path, metavar="F.png|mp4|gif", help="A PNG is the last frame."),
    ],
    seconds: options.Seconds = None,
    size: options.Size = None,
) -> None:
    """Make a picture or a film of a scene. No display is needed."""
    from pondlight.app import offline
    from pondlight.app.film import FORMATS
    from pondlight.app.session import Session
    from pondlight.cli.configure import configured
    from pondlight.cli.progress import progress_bar
    from pondlight.gfx import context

    ending = out.suffix.lower()
    if ending not in FORMATS:
        raise UserError(
            _("--out must end in .png, .mp4 or .gif, and {out} does not.").format(out=out)
        )
    write_film, rate = FORMATS[ending]
    options.check_seconds(seconds)
    request.check_outputs(out)
    width, height = _film_size(size, ending)
    with separate_outputs() as outputs, ExitStack() as stack:
        draft = outputs.add(output_path(out))
        run_config = outputs.add(configured(request))
        length = options.length(seconds, run_config.seconds)
        if ending == ".gif" and length * rate * width * height > MAX_GIF_PIXELS:
            longest = MAX_GIF_PIXELS / (rate * width * height)
            raise UserError(
                _(
                    "A GIF of {width}x{height} can be at most {longest:.1f} seconds long. "
                    "Make it shorter or smaller, or write an MP4."
                ).format(width=width, height=height, longest=longest)
            )
        stack.enter_context(context.offscreen())
        session = Session(run_config, stage_aspect(width, height))
        progress = stack.enter_context(progress_bar(_("Rendering")))
        frames = offline.frames(session, length, (width, height), rate, progress)
        with closing(frames), writing(out):
            write_film(draft, frames, rate)
    typer.echo(out)
    if run_config.exit:
        raise run_config.exit


def _film_size(size: str | None, ending: str) -> tuple[int, int]:
    if not size:
        return GIF_SIZE if ending == ".gif" else FILM_SIZE
    width, height = options.parse_size(size)
    if ending == ".mp4" and (width % 2 or height % 2):
        width, height = width + width % 2, height + height % 2
        typer.echo(
            _("An MP4's sides must be even, so this one is {width}x{height}.").format(
                width=width, height=height
            ),
            err=True,
        )
    return width, height
