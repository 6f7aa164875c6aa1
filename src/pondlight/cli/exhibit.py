from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from pondlight.app.stop_signals import stopping_by
from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text
from pondlight.core.files import typed_path
from pondlight.core.messages import _


def exhibit(
    show: Annotated[str, typer.Argument(metavar="SHOW.toml|new")],
    file: Annotated[Path | None, typer.Argument(parser=typed_path, metavar="[F.toml]")] = None,
) -> None:
    """Run a show all day. `exhibit new` writes a commented one to edit."""
    from pondlight.core.locks import sole_use
    from pondlight.exhibit.show_file import read_for_starting
    from pondlight.exhibit.supervisor import Supervisor

    if show == "new":
        file = file or Path("show.toml")
        options.check_new(file)
        write_text(file, (files("pondlight.exhibit") / "example.toml").read_text(encoding="utf-8"))
        typer.echo(file)
    elif file:
        raise UserError(_("Name one show: pondlight exhibit SHOW.toml"))
    else:
        programme = read_for_starting(typed_path(show).absolute())
        taken = _("A show named {name} is already running. End that one first.").format(
            name=programme.path.stem
        )
        with sole_use(programme.folder, taken):
            supervisor = Supervisor(programme)
            with stopping_by(supervisor.stopping.set):
                supervisor.run()
