import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.file_writing import check_writable, put_table
from pondlight.core.files import typed_path
from pondlight.core.folders import documents_folder
from pondlight.core.messages import _, ngettext

LessonName = Annotated[str, typer.Argument(metavar="LESSON", help="1 to 5, or a lesson's folder.")]
Folder = Annotated[
    Path | None,
    typer.Option(parser=typed_path, metavar="DIR", help="The default is Documents/Pondlight."),
]


class Lessons(TyperGroup):
    """Reads `learn 1` as `learn start 1`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if named else ["start", *args])


learn = typer.Typer(cls=Lessons, rich_markup_mode=None)


@learn.callback(invoke_without_command=True)
def list_lessons(context: typer.Context) -> None:
    """Five programming lessons. `learn` lists them, and `learn 1` opens the first."""
    if context.invoked_subcommand is None:
        from pondlight.classroom.lesson import built_in

        for lesson in built_in():
            print(f"{lesson.number}  {_(lesson.title):<19} {_(lesson.idea)}")
        uses = {
            "1": _("opens a lesson"),
            "notes 1": _("opens the teacher's notes, with a solution"),
            "check 1 FILE": _("marks a file, or a class's folder"),
            "demo": _("shows the finished tank"),
        }
        # not translated: the commands
        lines = [f"pondlight learn {command:<14}{use}" for command, use in uses.items()]
        typer.echo("\n".join(["", *lines]), err=True)


@learn.command()
def start(
    lesson: LessonName,
    folder: Folder = None,
    editor: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="An editor to use in place of the pupil's page."),
    ] = None,
    no_editor: Annotated[
        bool, typer.Option("--no-editor", help="Open the tank alone, with no editor or page.")
    ] = False,
    size: options.Size = None,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="Quit after this.")] = None,
) -> None:
    """Open a lesson: the tank, and the pupil's page in a browser. "start" may be left out."""
    from pondlight.classroom.editor import editor_command
    from pondlight.classroom.lesson import find_lesson
    from pondlight.classroom.start_lesson import prepare
    from pondlight.cli.play import open_window
    from pondlight.gfx.context import has_display

    options.check_seconds(seconds)
    window_size = options.parse_size(size) if size else None
    found, command = find_lesson(lesson), editor_command(editor) if editor else None
    folder = _usable(folder)
    seen = has_display()
    _sandbox()
    config = prepare(found, folder, command, opening=seen and not no_editor)
    print(folder / found.file, flush=True)
    if not seen:
        raise UserError(
            _(
                "The file is ready, but there is no display to open the tank on. "
                "Try its goals with: pondlight learn check {lesson} FILE"
            ).format(lesson=lesson)
        )
    config.beside &= not size
    if problem := open_window(config, False, False, window_size, False, seconds):
        raise problem


@learn.command()
def demo(folder: Folder = None, size: options.Size = None) -> None:
    """Show the simple tank with all of its rules written. E opens its code."""
    from pondlight.classroom.lesson import finished_tank

    start(str(finished_tank().folder), folder, no_editor=True, size=size)


@learn.command()
def check(
    lesson: LessonName,
    work: Annotated[
        Path, typer.Argument(parser=typed_path, metavar="FILE", help="Or a class's folder or zip.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(parser=typed_path, metavar="F.csv", help="Write the table here."),
    ] = None,
) -> None:
    """Run a lesson's goals with no window. It exits 0 only when all are met, with no mistake."""
    from pondlight.classroom.lesson import find_lesson
    from pondlight.classroom.marking import hand_ins, table
    from pondlight.classroom.marking.rows import mark_class
    from pondlight.classroom.running.marks import mark_source

    found = find_lesson(lesson)
    if not found.goals:
        raise UserError(
            _("{folder} has no goals to check. Write them in goals.py.").format(folder=found.folder)
        )
    if out:
        if out.suffix.lower() != ".csv":
            raise UserError(
                _("The table is CSV, so end its name with .csv, not {name}.").format(name=out.name)
            )
        check_writable(out)
        table.check_replaceable(found, out)
    if whole_class := hand_ins.is_class(found, work):
        handed_in = hand_ins.class_hand_ins(found, work)
    else:
        handed_in = [hand_ins.single_hand_in(found, work)]
    _sandbox()
    rows = mark_class(found, handed_in)
    if out:
        table.save(found, rows, out)
    elif whole_class:
        put_table(sys.stdout, table.table(found, rows))
    finished = [row for row in rows if row.marks.met == set(found.goals)]
    if whole_class:
        words = ngettext(
            "{count} of {total} met every goal.",
            "{count} of {total} met every goal.",
            len(finished),
        )
        typer.echo(words.format(count=len(finished), total=len(rows)), err=True)
    else:
        print(table.report(found, rows[0]))
    if found.is_teachers_own and found.solution:
        ticked = mark_source(found, found.solution).met.union(*(row.marks.met for row in rows))
        for goal in (it for it in found.goals if it not in ticked):
            typer.echo(
                _('Marking does not give "{goal}" to solution.py either.').format(goal=goal),
                err=True,
            )
    raise typer.Exit(len(finished) < len(rows) or any(row.marks.mistake for row in rows))


@learn.command("prepare")
def prepare_sandbox() -> None:
    """Build the sandbox that pupils' code runs in, so that no pupil waits for it."""
    _sandbox()


@learn.command()
def notes(lesson: LessonName, folder: Folder = None) -> None:
    """Open the teacher's notes, and write the pupils' page beside them for printing."""
    from pondlight.classroom.handout import write_notes, write_page
    from pondlight.classroom.lesson import find_lesson
    from pondlight.core.browser import show
    from pondlight.gfx.context import has_display

    found, folder = find_lesson(lesson), _usable(folder)
    written = write_notes(found, folder)
    print(*filter(None, (written, write_page(found, folder))), sep="\n")
    if has_display():
        show(written).join(3)


@learn.command()
def copy(
    lesson: LessonName,
    folder: Annotated[Path, typer.Argument(parser=typed_path, metavar="DIR")],
) -> None:
    """Copy a lesson's folder, to make a lesson of your own from."""
    from pondlight.classroom.handout import copy_lesson
    from pondlight.classroom.lesson import find_lesson

    copy_lesson(find_lesson(lesson), folder)
    print(
        _('Edit the files in {folder}. Then open it with: pondlight learn "{path}"').format(
            folder=folder, path=folder.absolute()
        )
    )


def _sandbox() -> None:
    from pondlight.classroom.sandbox.build import sandbox_file

    sandbox_file(lambda words: typer.echo(words, err=True))


def _usable(chosen: Path | None) -> Path:
    from pondlight.classroom.work_folder import can_hold_work, spare_folder, warning

    if can_hold_work(folder := chosen or documents_folder()):
        return folder
    cure = _("Choose another folder, such as one on a memory stick, with --folder.")
    if spare := spare_folder():
        cure = _('Run the same command with --folder "{spare}". {warning}').format(
            spare=spare, warning=warning(spare)
        )
    raise UserError(
        _("Work cannot be saved in {folder}. {cure}").format(folder=folder, cure=cure).strip()
    )
