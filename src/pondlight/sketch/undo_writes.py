"""Keeps a copy of each file that a starting run empties, replaces or deletes, in case it fails."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

# How many of each event's arguments are names.
FILE_EVENTS = {"open": 1, "os.remove": 1, "os.rename": 2, "shutil.rmtree": 1}
MOST_BYTES, LARGEST_FILE = 300_000_000, 100_000_000  # so that one film leaves room for the logs


class UndoWrites:
    """Follows one run at a time. `is_users` tells the run's own code from everything else."""

    def __init__(self, is_users: Callable[[FrameType], bool]) -> None:
        self._is_users, self._hooked = is_users, False
        self._run: Path | None = None
        self._before: dict[Path, bytes | None] = {}  # None for a file that is new, or too large
        self._room = MOST_BYTES

    def watch(self, run: Path) -> None:
        self.accept(self._run)
        self._run = run
        if not self._hooked:
            self._hooked = True
            sys.addaudithook(self._notice)

    def accept(self, run: Path | None) -> None:
        if run == self._run:
            self._run, self._before, self._room = None, {}, MOST_BYTES

    def undo(self, run: Path) -> None:
        if run != self._run:
            return
        before = self._before
        self.accept(run)
        for path, content in before.items():
            if content is not None:
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)  # in place, since an earlier version may have it open

    def _notice(self, event: str, given: tuple[Any, ...]) -> None:
        if not (self._run and event in FILE_EVENTS):
            return
        if event == "open" and not given[2] & (os.O_TRUNC | os.O_EXCL):
            return
        if event == "os.remove" and given[1] >= 0:  # from rmtree, whose files are copied already
            return
        if any(self._is_users(frame) for frame, _line in traceback.walk_stack(sys._getframe(1))):
            for name in given[: FILE_EVENTS[event]]:
                if not isinstance(name, int):
                    path = Path(os.fsdecode(name)).absolute()
                    for file in path.rglob("*") if event == "shutil.rmtree" else [path]:
                        self._copy(file)

    def _copy(self, path: Path) -> None:
        if path in self._before:
            return
        self._before[path] = None
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= min(self._room, LARGEST_FILE):
                content = self._before[path] = path.read_bytes()
                self._room -= len(content)
