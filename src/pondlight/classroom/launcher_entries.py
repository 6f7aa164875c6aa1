"""The launcher's buttons for the classroom, and the menus behind them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.classroom.lesson import Lesson, built_in, finished_tank
from pondlight.classroom.projector import class_config
from pondlight.classroom.scene import lesson_config
from pondlight.classroom.server.options import Options
from pondlight.classroom.server.process import Server
from pondlight.classroom.start_lesson import prepare
from pondlight.classroom.work_folder import can_hold_work, spare_folder, warning
from pondlight.core.browser import show
from pondlight.core.folders import documents_folder
from pondlight.core.messages import N_, _
from pondlight.drawing.launcher_entry import DRAWINGS
from pondlight.ui.menu import Choice


def _open_lessons(menus: Menus) -> None:
    choices = [
        Choice(f"{it.number}. {_(it.title)}", partial(_begin, menus, it), by_hand=False)
        for it in built_in()
    ]
    choices += [
        Choice(_("See the finished tank"), partial(_show_finished_tank, menus)),
        Choice(_("Back"), menus.back),
    ]
    menus.push(MenuScreen(_("Learn to program"), choices))


def _begin(menus: Menus, lesson: Lesson) -> None:
    _in_a_folder(menus, lambda it: menus.host.start(prepare(lesson, it)))


def _show_finished_tank(menus: Menus) -> None:
    """Its code would give the lessons' answers away, so it is not handed out."""
    config = lesson_config(lesson := finished_tank(), lesson.folder / "starter.py", {})
    config.quiet = True
    menus.host.start(config)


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


def _start_class(menus: Menus) -> None:
    server = Server(Options())
    menus.host.start(class_config(server))
    show(server.started.teachers_link)


CLASSROOM_ENTRIES = (
    LauncherEntry(N_("Lessons"), _open_lessons),
    LauncherEntry(N_("Start a class"), _start_class, by_hand=False),  # it opens a port
    DRAWINGS,
)
