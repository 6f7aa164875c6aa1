"""The class that is open: its pupils' workspaces, and what the teacher has chosen."""

import secrets
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pondlight.classroom.lesson import Lesson, built_in, finished_tank
from pondlight.classroom.server.drawing_queue import DrawingQueue
from pondlight.classroom.server.roster import OWN_FOLDER, Pupil, Roster, new_pin
from pondlight.classroom.server.workspace import Pools, Workspace
from pondlight.core.errors import UserError
from pondlight.core.locks import sole_use
from pondlight.core.messages import _, using_language
from pondlight.web.live_page import RESTARTING, UNKNOWN_KEY

OWN_LESSON = "own"
GIVEN_NAMES = "", "Nobody", "Bubbles"  # not translated: the starters' fish, which need no approval
ASKING_SECONDS = 600.0


@dataclass(frozen=True)
class Asking:
    """A pupil with no PIN asks the teacher to let a device in."""

    pupil: str
    key: str
    number: int  # shown on that device, so that the teacher can tell whose it is
    at: float


@dataclass(frozen=True)
class Spotlight:
    """The code is as the teacher saw it. The pupil cannot change it on the projector."""

    pupil: str
    source: str


class Room:
    def __init__(self, folder: Path, lesson: Lesson | None, pools: Pools) -> None:
        with ExitStack() as stack:
            taken = _("The class in {folder} is already open, in another window.")
            stack.enter_context(sole_use(folder, taken.format(folder=folder)))
            self.roster, self._pools = Roster(folder), pools
            self.record = self.roster.record
            self.lessons = {str(it.number): it for it in built_in()}
            if lesson:
                self.record.lesson = str(lesson.number or OWN_LESSON)
                self.lessons[self.record.lesson] = lesson
            elif self.record.lesson not in self.lessons:
                self.record.lesson = "1"
            self.roster.store()
            self.drawings = DrawingQueue(folder / OWN_FOLDER / "drawings")
            self._lock = stack.pop_all()
        self._workspaces: dict[str, Workspace] = {}
        self.teachers_workspace = Workspace(folder / OWN_FOLDER / "teacher", self.lesson, pools)
        self._finished = finished_tank()
        self._asking: dict[int, Asking] = {}
        self.spotlight: Spotlight | None = None

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.record.lesson]

    def open_lessons(self, workspace: Workspace) -> list[Lesson]:
        """A pupil who was away can go back to an earlier lesson, but nobody can go ahead."""
        if workspace is self.teachers_workspace:
            return [*self.lessons.values(), self._finished]
        last = self.lesson.number or 0
        return [
            *(it for it in self.lessons.values() if it.number and it.number < last),
            self.lesson,
        ]

    def workspace(self, pupil: Pupil) -> Workspace:
        if pupil.id not in self._workspaces:
            self._workspaces[pupil.id] = Workspace(
                self.roster.folder / pupil.folder, self.lesson, self._pools
            )
        return self._workspaces[pupil.id]

    def teach(self, lesson: str) -> None:
        if lesson not in self.lessons:
            raise UserError(_("There is no such lesson."))
        self.record.lesson, self.spotlight = lesson, None
        for workspace in *self._workspaces.values(), self.teachers_workspace:
            if workspace.lesson != self.lesson:
                workspace.turn_to(self.lesson)

    def clear_workspace(self, pupil: Pupil, code: int = UNKNOWN_KEY) -> None:
        """Close a pupil's pages, with this closing code."""
        if workspace := self._workspaces.pop(pupil.id, None):
            workspace.close(code)
        if self.spotlight and self.spotlight.pupil == pupil.id:
            self.spotlight = None

    def sign_out(self, pupil: Pupil, key: str) -> None:
        for page in (it for it in self.workspace(pupil).pages if it.key == key):
            page.close(UNKNOWN_KEY)

    def free_name(self, pupil: Pupil) -> None:
        """Give up a name that has no work under it, since it was picked by mistake or in jest."""
        folder, workspace = self.roster.folder / pupil.folder, self.workspace(pupil)
        if not pupil.listed and workspace.lesson.is_starter(workspace.text or ""):
            with suppress(OSError):
                if list(folder.iterdir()) == [starter := folder / workspace.lesson.file]:
                    starter.unlink()
                    folder.rmdir()
        if not (folder.exists() or pupil.pin_given):
            pupil.claimed, pupil.pin = False, new_pin()  # they have seen the old one
            if not pupil.listed:
                self.clear_workspace(pupil)
                self.record.pupils.remove(pupil)

    @property
    def asking(self) -> dict[int, Asking]:
        since, ids = time.time() - ASKING_SECONDS, {it.id for it in self.record.pupils}
        self._asking = {
            n: it for n, it in self._asking.items() if it.at > since and it.pupil in ids
        }
        return self._asking

    def ask(self, pupil: Pupil, key: str) -> Asking:
        if len(theirs := [n for n, it in self.asking.items() if it.pupil == pupil.id]) > 1:
            del self._asking[theirs[0]]
        number = secrets.choice([it for it in range(100, 1000) if it not in self._asking])
        self._asking[number] = Asking(pupil.id, key, number, time.time())
        return self._asking[number]

    def fish_name(self, pupil: Pupil) -> tuple[str, bool]:
        """Return what the pupil has called their fish, and whether it may be shown."""
        name = self.workspace(pupil).fish_name
        return name, name in GIVEN_NAMES or name in self.record.approved_names

    def swim(self, now: float) -> None:
        for workspace in self._workspaces.values():
            workspace.swim(now, paused=self.record.frozen)
        self.teachers_workspace.swim(now, paused=False)

    def tend(self, now: float) -> None:
        record = self.record
        for pupil in record.pupils:
            (workspace := self.workspace(pupil)).tend(now)
            me = {"id": pupil.id, "name": pupil.name, "pin": pupil.pin}
            self._show(workspace, me=me, frozen=record.frozen, drawingTime=record.drawing_time)
        self.teachers_workspace.tend(now)
        self._show(self.teachers_workspace, me={"id": record.id, "name": "", "pin": ""})

    def _show(self, workspace: Workspace, **state: object) -> None:
        for page in workspace.pages:
            with using_language(page.language):
                page.show(
                    lessons={it.file: it.heading for it in self.open_lessons(workspace)}, **state
                )

    def class_tank(self) -> list[dict[str, Any]]:
        """Return each fish for the projector, with only such words as the teacher has approved."""
        fish = []
        for pupil in (it for it in self.record.pupils if not it.hidden):
            lit = self.spotlight if self.spotlight and self.spotlight.pupil == pupil.id else None
            if source := lit.source if lit else self.workspace(pupil).swimming:
                name, approved = self.fish_name(pupil)
                words = {
                    "name": name * (approved and name != GIVEN_NAMES[1]),
                    "owner": pupil.name * pupil.listed,
                }
                fish.append({"id": pupil.id, "source": source, "lit": bool(lit), **words})
        return fish

    def close(self, code: int) -> None:
        for pupil in self.record.pupils:
            self.clear_workspace(pupil, code)
        self.teachers_workspace.close(RESTARTING)
        self._lock.close()
