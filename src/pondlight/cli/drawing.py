from contextlib import closing, suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.files import typed_path

drawing = typer.Typer(
    help="Draw a fish on paper, and watch it swim.", no_args_is_help=True, rich_markup_mode=None
)


class Way(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"


@drawing.command()
def sheet(
    out: Annotated[Path, typer.Option(parser=typed_path, metavar="F.pdf")],
) -> None:
    """Write a page to print and colour in."""
    from pondlight.classroom.drawing.sheet import write_sheet

    if out.suffix.lower() != ".pdf":
        raise UserError(f"The sheet is a PDF, so end its name with .pdf, not {out.name}.")
    options.check_new(out)
    write_sheet(out)
    print(out)


@drawing.command()
def add(
    photo: Annotated[Path, typer.Argument(parser=typed_path, metavar="PHOTO")],
    name: Annotated[str, typer.Option(help="The artist, whose name swims with it.")] = "",
    faces: Annotated[
        Way | None,
        typer.Option(help="Which way a free drawing looks, in the photo, if guessed wrong."),
    ] = None,
    once: Annotated[bool, typer.Option("--once", help="Skip a photo added before.")] = False,
) -> None:
    """Cut the fish out of a photo or scan, of up to 70 megapixels, and put it in the tank."""
    from pondlight.classroom.drawing.cutout import NoDrawing, cut_out
    from pondlight.classroom.drawing.photo import read_photo
    from pondlight.core import drawings

    name = drawings.clean_name(name)
    pixels, content = read_photo(photo)
    try:
        fish = cut_out(pixels, faces)
    except NoDrawing as fault:
        raise UserError(f"{photo.name} {fault}") from None
    if drawings.claim_photo(content) or not once:
        number = drawings.keep(drawings.Drawing(name, fish))
        print(f"Drawing {number}{f', by {name},' if name else ''} is in the tank.")


@drawing.command("list")
def list_drawings() -> None:
    """List the drawings by number."""
    from pondlight.core import drawings

    names = drawings.names()
    for number, name in names.items():
        print(f"{number}\t{name}")
    if not names:
        typer.echo("There are no drawings yet. Add one: pondlight drawing add PHOTO", err=True)
    elif len(names) > drawings.MOST_SWIMMING:
        typer.echo(f"The newest {drawings.MOST_SWIMMING} swim, and the rest are kept.", err=True)


@drawing.command()
def remove(
    which: Annotated[list[str], typer.Argument(metavar="NUMBER...", help="Or artists' names.")],
) -> None:
    """Remove drawings for good."""
    from pondlight.core import drawings

    for number in sorted({drawings.find(it) for it in which}):
        drawings.remove(number)
        print(f"Removed drawing {number}.")


@drawing.command()
def watch(folder: Annotated[Path, typer.Argument(parser=typed_path, metavar="DIR")]) -> None:
    """Add each photo that is in a folder or arrives there, until Ctrl-C. Zoë.jpg is by Zoë."""
    from pondlight.app.intake import Intake

    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Make it first.")
    typer.echo(f"Watching {folder}. Press Ctrl-C to stop.", err=True)
    with closing(Intake(folder)) as intake, suppress(KeyboardInterrupt):
        while True:
            print(intake.news.get(), flush=True)
