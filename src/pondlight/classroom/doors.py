"""The launcher's way into the lessons."""

from functools import partial

from pondlight.app.menus import Door, Menus
from pondlight.app.screens import Screen
from pondlight.classroom.desk import prepare
from pondlight.classroom.drawing.door import DRAWINGS
from pondlight.classroom.editor import editor_command, show
from pondlight.classroom.handout import write_notes
from pondlight.classroom.lesson import Lesson, built_in, finished_tank
from pondlight.core.folders import documents_folder
from pondlight.ui.menu import Choice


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


DOORS = Door("Lessons", _open_lessons), DRAWINGS
