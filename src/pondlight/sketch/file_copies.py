"""Keeps a copy of each file that a user's code empties, replaces or deletes, in case it fails."""

import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from pondlight.core.file_writing import spare_paths

# How many of each event's arguments are names.
FILE_EVENTS = {"open": 1, "os.remove": 1, "os.rename": 2, "shutil.rmtree": 1}
MOST_BYTES, LARGEST_FILE = 300_000_000, 100_000_000  # so that one film leaves room for the logs


class FileCopies:
    """Follows one run at a time. `is_users` tells the run's own code from everything else."""

    def __init__(self, is_users: Callable[[FrameType], bool], events: Iterable[str]) -> None:
        self._is_users, self._events, self._hooked = is_users, set(events), False
        self.run: Path | None = None
        self._before: dict[Path, bytes | None] = {}  # None for a file that is new, or too large
        self._room = MOST_BYTES

    def watch(self, run: Path) -> None:
        self.run, self._before, self._room = run, {}, MOST_BYTES
        if not self._hooked:
            self._hooked = True
            sys.addaudithook(self._notice)

    def take(self, run: Path) -> dict[Path, bytes]:
        """Stop following the run, and return what its files held before."""
        if run != self.run:
            return {}
        before, self.run, self._before = self._before.copy(), None, {}
        return {path: content for path, content in before.items() if content is not None}

    def _notice(self, event: str, given: tuple[Any, ...]) -> None:
        if not (event in self._events and self.run):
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


def put_back(copies: dict[Path, bytes]) -> None:
    for path, content in copies.items():
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)  # in place, since an earlier version may have it open


def rescue(path: Path, content: bytes) -> Path | None:
    """Refill a file that was left empty. If it has other content, return a spare with this."""
    with suppress(OSError):
        if not path.stat().st_size:
            path.write_bytes(content)
        elif not path.read_bytes().startswith(content):
            (spare := next(spare_paths(path))).write_bytes(content)
            return spare
    return None
