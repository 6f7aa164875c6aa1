"""The teacher's side of the server: which class is open, the way in, and the webcam."""

import secrets
import time
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.server.options import Options, Started
from pondlight.classroom.server.room import Room
from pondlight.classroom.server.roster import OWN_FOLDER, clean_name, safe_file_name
from pondlight.classroom.server.workspace import Pools, Workspace
from pondlight.core.errors import UserError
from pondlight.core.file_writing import writing
from pondlight.core.folders import data_folder, documents_folder
from pondlight.core.messages import N_, _
from pondlight.core.saves import Format
from pondlight.drawing.webcam import SheetCamera
from pondlight.web import addresses
from pondlight.web.live_page import UNKNOWN_KEY
from pondlight.web.server import is_same_secret

FIRST_CLASS = N_("My class")
PATIENCE = 90.0  # seconds with no visitor, after which the teacher is told what may be wrong
NO_NETWORK = N_(
    "This computer is on no network. Join the pupils' Wi-Fi, and start the class again."
)
ONLY_HERE = N_("Only this computer can join, because the class was started with --host {host}.")
NOBODY = N_(
    "No other device has reached this computer yet. If pupils cannot open the address, allow "
    "Pondlight (or Python) through this computer's firewall. Check that everyone is on the same "
    "Wi-Fi, and that it is not a guest network: those often isolate each device from the others."
)


class Teacher(BaseModel):
    key: str = Field(default_factory=lambda: secrets.token_urlsafe(18), min_length=16)
    last_class: str = ""


FORMAT = Format("teacher", 1, Teacher.model_validate)


def classes_folder() -> Path:
    return documents_folder() / "Classes"  # not translated: it must be found in any language


class ClassService:
    def __init__(self, options: Options) -> None:
        self.options, self._pools = options, Pools()
        self._path = data_folder() / "classes" / "teacher.json"
        self.teacher = FORMAT.read(self._path) if self._path.exists() else Teacher()
        self._store()
        name = safe_file_name(self.teacher.last_class) or _(FIRST_CLASS)
        self.room = Room(options.folder or classes_folder() / name, options.lesson, self._pools)
        self.addresses, self.port = addresses.room_addresses(options.host), 0
        self.visited, self._started = False, time.monotonic()
        self.camera: SheetCamera | None = None
        self._camera_trouble = ""

    def workspace_for(self, key: str) -> Workspace | None:
        if is_same_secret(key, self.teacher.key):
            return self.room.teachers_workspace
        pupil = self.room.roster.by_key(key)
        return self.room.workspace(pupil) if pupil else None

    def open_lessons(self, workspace: Workspace) -> list[Lesson]:
        return self.room.open_lessons(workspace)

    def classes(self) -> list[str]:
        """The classes that the teacher can choose from. With --folder there is only that one."""
        found = () if self.options.folder else classes_folder().glob(f"*/{OWN_FOLDER}")
        return sorted(it.parent.name for it in found)

    def open_class(self, typed: str) -> None:
        if self.options.folder or not (name := safe_file_name(clean_name(typed))):
            raise UserError(_("A class cannot be opened under that name."))
        name = next((it for it in self.classes() if it.casefold() == name.casefold()), name)
        if name != self.room.roster.folder.name:
            old, self.room = self.room, Room(classes_folder() / name, None, self._pools)
            old.close(UNKNOWN_KEY)
            self.teacher.last_class = name
            self._store()

    def use_camera(self, on: bool) -> None:
        if self.camera:
            self.camera.close()
        self.camera, self._camera_trouble = SheetCamera(self.options.camera) if on else None, ""

    def swim(self, now: float) -> None:
        self.room.swim(now)

    def tend(self, now: float) -> None:
        self.room.tend(now)
        for drawing in self.camera.poll() if self.camera else ():
            try:
                self.room.drawings.add(drawing)
                self._camera_trouble = ""
            except UserError as error:
                self._camera_trouble = str(error)

    @property
    def started(self) -> Started:
        host = self.options.host
        here = addresses.LOOPBACK if host == addresses.EVERYWHERE else host
        teachers = f"http://{addresses.with_port(here, self.port)}/teacher#{self.teacher.key}"
        return Started(self.port, self.way_in()["link"], teachers)

    def change_key(self) -> None:
        self.teacher.key = Teacher().key
        self._store()
        for page in self.room.teachers_workspace.pages:
            page.close(UNKNOWN_KEY)

    def way_in(self) -> dict[str, Any]:
        address, code = addresses.with_port(self.addresses[0], self.port), self.room.record.code
        link = f"http://{address}/?code={code}"
        return {"address": address, "code": code, "link": link, "advice": self._advice()}

    def camera_state(self) -> dict[str, Any] | None:
        if not (camera := self.camera):
            return None
        return {"on": camera.camera_on, "hint": self._camera_trouble or camera.hint}

    def board(self) -> dict[str, Any]:
        """Return all that the projector shows. Nothing in it is unapproved or secret."""
        room, record = self.room, self.room.record
        here = [it for it in record.pupils if room.workspace(it).pages]
        return self.way_in() | {
            "heading": _("Draw a fish") if record.drawing_time else room.lesson.heading,
            "litter": 0 if record.drawing_time else room.lesson.garbage,
            "here": len(here),
            "frozen": record.frozen,
            "show_address": record.show_address,
            "fish": [] if record.drawing_time else room.class_tank(),
            "drawings": list(record.drawings)
            if record.drawing_time or record.drawings_swim
            else [],
            "camera": self.camera_state(),
        }

    def _advice(self) -> str:
        if addresses.is_loopback(self.options.host):
            return _(ONLY_HERE).format(host=self.options.host)
        if addresses.is_loopback(self.addresses[0]):
            return _(NO_NETWORK)
        return "" if self.visited or time.monotonic() - self._started < PATIENCE else _(NOBODY)

    def _store(self) -> None:
        with writing(self._path):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        FORMAT.write(self._path, self.teacher.model_dump())
