from contextlib import suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.files import typed_path
from pondlight.core.text import plain_text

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
    """Cut each fish out of a photo or scan, of up to 70 megapixels, and put it in the tank."""
    from pondlight.classroom.drawing.adding import Request, add_scan
    from pondlight.core import drawings

    request = Request(photo, photo.name, drawings.clean_name(name), faces=faces, once=once)
    added = refused = False
    for news in add_scan(request):
        typer.echo(news.words, err=news.refusal)
        added, refused = added or not news.refusal, refused or news.refusal
    if refused and not added:
        raise typer.Exit(1)
    if not added:
        typer.echo(plain_text(f"{photo.name} was added before."), err=True)


@drawing.command("list")
def list_drawings() -> None:
    """List the drawings by number."""
    from pondlight.core import drawings

    names = drawings.names(check=drawings.newest())
    for number, name in names.items():
        print(f"{number}\t{name}")
    if not names:
        typer.echo("There are no drawings yet. Add one: pondlight drawing add PHOTO", err=True)
    elif len(names) > drawings.MOST_SWIMMING:
        typer.echo(f"The newest {drawings.MOST_SWIMMING} swim, and the rest take turns.", err=True)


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
    """Add each scan in a folder or its subfolders as it comes, until Ctrl-C. Zoë.jpg is by Zoë."""
    from pondlight.classroom.drawing.watcher import ScanWatcher

    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Make it first.")
    typer.echo(f"Watching {folder}. Press Ctrl-C to stop.", err=True)
    with suppress(KeyboardInterrupt):
        ScanWatcher(folder, partial(print, flush=True)).run()
