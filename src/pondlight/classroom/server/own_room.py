"""One pupil's lesson, on their own computer."""

from pathlib import Path

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.server.workspace import Pools, Workspace
from pondlight.web.server import hashed, is_same_secret


class OwnRoom:
    def __init__(self, folder: Path, lesson: Lesson, key: str) -> None:
        self._workspace, self._key = Workspace(folder, lesson, Pools()), key
        self._me = {"id": hashed(str(folder.absolute()))[:12], "name": "", "pin": ""}

    def workspace_for(self, key: str) -> Workspace | None:
        return self._workspace if is_same_secret(key, self._key) else None

    def open_lessons(self, workspace: Workspace) -> list[Lesson]:
        return [workspace.lesson]

    def swim(self, now: float) -> None:
        self._workspace.swim(now, paused=False)

    def tend(self, now: float) -> None:
        self._workspace.tend(now)
        for page in self._workspace.pages:
            page.show(me=self._me, lessons={})
