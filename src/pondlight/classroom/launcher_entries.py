"""The launcher's Lessons button, and the menus behind it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.classroom.drawing.launcher_entry import DRAWINGS
from pondlight.classroom.editor import editor_command, show
from pondlight.classroom.handout import write_notes
from pondlight.classroom.lesson import Lesson, built_in, finished_tank
from pondlight.classroom.start_lesson import prepare
from pondlight.classroom.work_folder import can_hold_work, spare_folder, warning
from pondlight.core.folders import documents_folder
from pondlight.core.messages import N_, _
from pondlight.ui.menu import Choice


def _open_lessons(menus: Menus) -> None:
    choices = [
        Choice(f"{it.number}. {it.title}", partial(_begin, menus, it, True), by_hand=False)
        for it in built_in()
    ]
    choices += [
        Choice(_("See the finished tank"), partial(_begin, menus, finished_tank(), False)),
        Choice(_("Teacher's notes"), partial(_open_notes, menus)),
        Choice(_("Back"), menus.back),
    ]
    menus.push(MenuScreen(_("Learn to program"), choices))


def _begin(menus: Menus, lesson: Lesson, with_editor: bool) -> None:
    _in_a_folder(
        menus, lambda it: menus.host.start(prepare(lesson, it, editor_command(), with_editor))
    )


def _in_a_folder(menus: Menus, use: Callable[[Path], None]) -> None:
    """Use the pupil's own folder, or offer another if nothing can be saved there."""
    if can_hold_work(folder := documents_folder()) or not (spare := spare_folder()):
        use(folder)
        return
    words = _("Nothing can be saved in {folder}. Your work can go in {spare}. {warning}").format(
        folder=folder, spare=spare, warning=warning(spare)
    )
    choices = (
        Choice(_("Use that folder"), partial(use, spare), by_hand=False),
        Choice(_("Back"), menus.back),
    )
    menus.push(NoteScreen(_("Save somewhere else?"), words, choices))


def _open_notes(menus: Menus) -> None:
    def read(lesson: Lesson, folder: Path) -> None:
        show(write_notes(lesson, folder))
        menus.host.hud.say(_("The notes are opening in your web browser."))

    choices = [
        Choice(it.heading, partial(_in_a_folder, menus, partial(read, it)), by_hand=False)
        for it in built_in()
    ]
    menus.push(MenuScreen(_("Teacher's notes"), [*choices, Choice(_("Back"), menus.back)]))


CLASSROOM_ENTRIES = LauncherEntry(N_("Lessons"), _open_lessons), DRAWINGS
