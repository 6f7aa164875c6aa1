"""Keeps a copy of each file that a user's code empties, replaces or deletes, in case it fails."""

import json
import os
import shutil
import sys
import traceback
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from threading import RLock
from types import FrameType
from typing import Any

from pondlight.core.file_writing import spare_paths
from pondlight.core.folders import cache_folder
from pondlight.core.messages import _

# How many of each event's arguments are names.
FILE_EVENTS = {"open": 1, "os.remove": 1, "os.rename": 2, "shutil.rmtree": 1}
CHUNK = 2**22  # bytes; a store that is no larger stays in memory

Copy = Callable[[], Iterator[bytes]]  # yields a file's earlier content


class CopyStore:
    """Copies lie end to end in one nameless file, which not even a crash leaves behind."""

    def __init__(self) -> None:
        # The usual temporary folder may itself be memory.
        self._file = SpooledTemporaryFile(CHUNK, dir=str(cache_folder()))  # noqa: SIM115
        self._lock = RLock()
        weakref.finalize(self, self._file.close).atexit = False

    def add(self, path: Path) -> Copy:
        with self._lock, path.open("rb") as original:
            start = self._file.seek(0, os.SEEK_END)
            if start + path.stat().st_size > CHUNK:
                cache_folder().mkdir(parents=True, exist_ok=True)
            try:
                while chunk := original.read(CHUNK):
                    self._file.write(chunk)
            except OSError:  # a full disk, which half a copy must not keep full
                self._file.truncate(start)
                raise
            return partial(self._read, start, self._file.tell())

    def _read(self, start: int, end: int) -> Iterator[bytes]:
        for place in range(start, end, CHUNK):
            with self._lock:
                self._file.seek(place)
                chunk = self._file.read(min(CHUNK, end - place))
            yield chunk


class FileCopies:
    """Follows one run at a time. `is_users` tells the run's own code from everything else."""

    def __init__(self, is_users: Callable[[FrameType], bool], events: Iterable[str]) -> None:
        self._is_users, self._events, self._hooked = is_users, set(events), False
        self.run: Path | None = None
        self._before: dict[Path, Copy | None] = {}  # None for a file that is new
        self._store: CopyStore | None = None

    def watch(self, run: Path) -> None:
        self.run, self._before, self._store = run, {}, None
        if not self._hooked:
            self._hooked = True
            sys.addaudithook(self._notice)

    def take(self, run: Path) -> dict[Path, Copy]:
        """Stop following the run, and return what its files held before."""
        if run != self.run:
            return {}
        before, self.run, self._before, self._store = self._before.copy(), None, {}, None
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
            if path.is_file():
                store = self._store = self._store or CopyStore()
                self._before[path] = store.add(path)


def put_back(copies: dict[Path, Copy]) -> None:
    for path, copy in copies.items():
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            _write(path, copy)


def rescue(path: Path, copy: Copy) -> str | None:
    """Refill a file that was left empty. Of one that was not, keep both contents, and say where."""
    with suppress(OSError):
        if not path.stat().st_size:
            _write(path, copy)
        elif not _starts_with(path, copy):
            spare = next(spare_paths(path))
            if _is_broken_json(path):  # or no version could start again
                shutil.copyfile(path, spare)
                _write(path, copy)
                words = _("{file} was half written, and is as it was. The half is in {spare}.")
            else:  # only the user can tell whether it is whole
                _write(spare, copy)
                words = _("{file} may be only half written. What it held before is in {spare}.")
            return words.format(file=path.name, spare=spare.name)
    return None


def _is_broken_json(path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return False
    try:
        json.loads(path.read_bytes())
    except ValueError:
        return True
    return False


def _write(path: Path, copy: Copy) -> None:
    with path.open("wb") as file:  # in place, since an earlier version may have it open
        file.writelines(copy())


def _starts_with(path: Path, copy: Copy) -> bool:
    with path.open("rb") as file:
        return all(file.read(len(chunk)) == chunk for chunk in copy())
