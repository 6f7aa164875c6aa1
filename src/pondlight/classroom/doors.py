"""The launcher's ways into the lessons and the drawings."""

from functools import partial

from pondlight.app.intake import pondlight
from pondlight.app.menus import Door, Menus
from pondlight.app.screens import NoteScreen, Screen
from pondlight.classroom.desk import prepare
from pondlight.classroom.editor import editor_command, show
from pondlight.classroom.handout import write_notes
from pondlight.classroom.lesson import Lesson, built_in, finished_tank
from pondlight.core import drawings
from pondlight.core.errors import UserError
from pondlight.core.files import writing
from pondlight.core.folders import documents_folder, inbox_folder
from pondlight.scenes import SCENES
from pondlight.ui.menu import Choice

HOW_TO_DRAW = (
    "Colour in the sheet, or draw a fish on plain paper. Take a photo, and drop it on this window "
    "or into the photo folder. Call the photo by the artist's name, and that swims too."
)


def _open_lessons(menus: Menus) -> None:
    choices = [
        Choice(f"{it.number}. {it.title}", partial(_begin, menus, it, True), by_hand=False)
        for it in built_in()
    ]
    choices += [
        Choice("See the finished tank", partial(_begin, menus, finished_tank(), False)),
        Choice("Teacher's notes", partial(_open_notes, menus)),
        Choice("Back", menus.back),
    ]
    menus.push(Screen("Learn to program", choices))


def _begin(menus: Menus, lesson: Lesson, at_desk: bool) -> None:
    menus.host.start(prepare(lesson, documents_folder(), editor_command(), at_desk))


def _open_notes(menus: Menus) -> None:
    def read(lesson: Lesson) -> None:
        show(write_notes(lesson, documents_folder()))
        menus.host.hud.say("The notes are opening in your web browser.")

    choices = [Choice(it.heading, partial(read, it), by_hand=False) for it in built_in()]
    menus.push(Screen("Teacher's notes", [*choices, Choice("Back", menus.back)]))


def _open_drawing(menus: Menus) -> None:
    choices = [
        Choice("Print the sheet", partial(_print_sheet, menus), by_hand=False),
        Choice("Open the photo folder", partial(_show_inbox, menus), by_hand=False),
        Choice("Watch them swim", partial(menus.host.play, SCENES["tank"])),
        Choice("Remove a drawing", partial(_choose_drawing, menus), by_hand=False),
        Choice("Back", menus.back),
    ]
    menus.push(NoteScreen("Draw your own fish", HOW_TO_DRAW, choices))


def _print_sheet(menus: Menus) -> None:
    path = documents_folder() / "fish_sheet.pdf"
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() and (done := pondlight("drawing", "sheet", "--out", path)).returncode:
        raise UserError(done.stderr.strip())
    show(path)
    menus.host.hud.say(f"The sheet to print is {path}")


def _show_inbox(menus: Menus) -> None:
    with writing(folder := inbox_folder()):
        folder.mkdir(parents=True, exist_ok=True)
    show(folder)
    menus.host.hud.say(f"Put photos into {folder}")


def _choose_drawing(menus: Menus) -> None:
    def confirm(number: int, label: str) -> None:
        def remove() -> None:
            drawings.remove(number)
            menus.back()
            menus.back()
            menus.host.hud.say(f"Removed {label}")

        choices = Choice("No, keep it", menus.back), Choice("Yes, remove it", remove, by_hand=False)
        menus.push(Screen(f"Remove {label}?", choices))

    labels = {number: f"{number}. {name}" for number, name in reversed(drawings.names().items())}
    choices = [Choice(label, partial(confirm, number, label)) for number, label in labels.items()]
    title = "Remove which?" if choices else "No drawings yet"
    menus.push(Screen(title, [Choice("Back", menus.back), *choices]))


DOORS = Door("Lessons", _open_lessons), Door("Draw a fish", _open_drawing)
