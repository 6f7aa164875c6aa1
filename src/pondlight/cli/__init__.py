"""The command line: one thin module a command, each importing what is heavy only when it runs."""

import sys

import typer

from pondlight.app.stop_signals import stopping_by
from pondlight.cli import doctor, exhibit, models, play, prepare, render, settings, simulate, track
from pondlight.cli.drawing import drawing
from pondlight.cli.lab import lab
from pondlight.cli.learn import learn
from pondlight.cli.start_class import start_class
from pondlight.core.errors import UserError
from pondlight.core.quick_exit import exit_quickly
from pondlight.core.text import plain_lines, plain_output
from pondlight.core.windows_runtime import check_cpp_runtime

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(play.start)
for command in (
    play.play,
    render.render,
    simulate.simulate,
    track.track,
    settings.settings,
    models.models,
    prepare.prepare,
    doctor.doctor,
    exhibit.exhibit,
):
    app.command()(command)
app.command("class")(start_class)
app.add_typer(lab, name="lab")
app.add_typer(learn, name="learn")
app.add_typer(drawing, name="drawing")


def _interrupt() -> None:
    raise KeyboardInterrupt


def main(arguments: list[str] | None = None) -> None:
    from pondlight.app.persistence.language import use_language

    exit_quickly()
    use_language()
    # Being told to stop is treated as Ctrl-C, so that no draft file is left behind.
    try:
        with stopping_by(_interrupt), plain_output():
            check_cpp_runtime()
            app(arguments, prog_name="pondlight")
    except UserError as error:
        sys.exit(plain_lines(str(error)))
