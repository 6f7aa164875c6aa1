"""Keeps a copy of each file that a starting run empties, replaces or deletes, in case it fails."""

import os
import shutil
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from types import FrameType
from typing import IO, Any

FILE_EVENTS = {"open": 1, "os.remove": 1, "os.rename": 2}  # how many of its arguments are names


class UndoWrites:
    """Follows one run at a time. `is_users` tells the run's own code from everything else."""

    def __init__(self, is_users: Callable[[FrameType], bool]) -> None:
        self._is_users, self._hooked = is_users, False
        self._run: Path | None = None
        self._before: dict[Path, IO[bytes] | None] = {}  # None for a file that the run made

    def watch(self, run: Path) -> None:
        self.accept(self._run)
        self._run = run
        if not self._hooked:
            self._hooked = True
            sys.addaudithook(self._notice)

    def accept(self, run: Path | None) -> None:
        if run == self._run:
            self._run = None
            for copy in filter(None, self._before.values()):
                copy.close()
            self._before.clear()

    def undo(self, run: Path) -> None:
        if run != self._run:
            return
        self._run = None
        for path, copy in self._before.items():
            # In place, since an earlier version may still have the file open.
            with suppress(OSError):
                if copy:
                    copy.seek(0)
                    with path.open("wb") as file:
                        shutil.copyfileobj(copy, file)
        self.accept(None)

    def _notice(self, event: str, given: tuple[Any, ...]) -> None:
        if not (self._run and event in FILE_EVENTS):
            return
        if event == "open" and not given[2] & (os.O_TRUNC | os.O_EXCL):
            return
        if any(self._is_users(frame) for frame, _line in traceback.walk_stack(sys._getframe(1))):
            for name in given[: FILE_EVENTS[event]]:
                if not isinstance(name, int):
                    self._copy(Path(os.fsdecode(name)).absolute())

    def _copy(self, path: Path) -> None:
        if path in self._before:
            return
        run, self._run, self._before[path] = self._run, None, None  # the copy is a write too
        try:
            with suppress(OSError):
                if path.is_file():
                    with path.open("rb") as file:
                        shutil.copyfileobj(file, copy := TemporaryFile())  # noqa: SIM115
                    self._before[path] = copy
        finally:
            self._run = run
