"""Runs a user's code unseen, and leaves their files as they were.

A file that exists is never touched: the code gets a copy of it. A new file is really made, so that
other libraries and programs can find it, and is removed at the end.
"""

import atexit
import builtins
import io
import logging
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from pondlight.sketch.helper_files import is_users

# What these write is their own, as is whatever a library writes while it is being imported.
OWN_WRITERS = {"pondlight", "numba", "importlib"}
# Folders whose files are kept, so that a download happens only once.
CACHES = {".cache", "Caches", "__pycache__"}  # not translated
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT

Call = Callable[..., Any]

_current: "ContextVar[_DryRun | None]" = ContextVar("dry_run", default=None)
_one_at_a_time = threading.RLock()


@contextmanager
def dry_run() -> Iterator[None]:
    """Hold back what a user's code prints, and what it does to files in this thread."""
    if in_dry_run():
        yield
        return
    with _one_at_a_time, ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        run = _DryRun(Path(folder))
        stack.callback(run.clear_up)
        stack.enter_context(_without_log_files())
        stack.enter_context(redirect_stdout(io.StringIO()))
        for module, name, method in STAND_INS:
            stack.callback(setattr, module, name, real := getattr(module, name))
            setattr(module, name, _StandIn(real, method))
        stack.callback(_current.reset, _current.set(run))
        yield


def in_dry_run() -> bool:
    return _current.get() is not None


class _StandIn:
    """It may be kept by a library after the run. A function would then bind itself to a class."""

    def __init__(self, real: Call, method: Call) -> None:
        self.__wrapped__, self._method = real, method

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __call__(self, *given: Any, **named: Any) -> Any:
        run = _current.get()
        if not run or any(named[it] is not None for it in named if it.endswith("dir_fd")):
            return self.__wrapped__(*given, **named)
        token = _current.set(None)  # our own copying must reach the real files
        try:
            return self._method(run, self.__wrapped__, *given, **named)
        finally:
            _current.reset(token)


class _DryRun:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._copies: dict[Path, Path] = {}
        self._made: list[Path] = []
        self._opened: list[Any] = []

    def open(self, real: Call, file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
        writes = bool({*mode} & {*"wax+"})
        place = self._place(file, writes, contents="w" not in mode)
        opened = real(place, mode, *more, **named)
        if writes and place is not file:
            self._opened.append(opened)
        return opened

    def open_descriptor(self, real: Call, path: Any, flags: int, *more: Any, **named: Any) -> Any:
        return real(self._place(path, bool(flags & WRITING)), flags, *more, **named)

    def change(self, real: Call, path: Any, *more: Any, **named: Any) -> None:
        real(self._place(path), *more, **named)

    def save_table(self, real: Call, fname: Any, *more: Any, **named: Any) -> None:
        real(self._place(fname, contents=False), *more, **named)

    def move(self, real: Call, src: Any, dst: Any, **named: Any) -> None:
        source = self._place(src)
        if source is src:
            real(src, dst, **named)
        else:  # the copies may be on another disk
            shutil.move(source, self._place(dst, contents=False))

    def make_folder(self, real: Call, path: Any, *more: Any, **named: Any) -> None:
        real(path, *more, **named)
        if self._holds_back(folder := Path(os.path.realpath(os.fsdecode(path)))):
            self._made.append(folder)

    def at_exit(self, real: Call, function: Call, /, *more: Any, **named: Any) -> Any:
        """This run's results would be saved last, over the real ones."""
        return function if is_users(sys._getframe(2)) else real(function, *more, **named)

    def clear_up(self) -> None:
        for file in self._opened:
            with suppress(OSError, ValueError):
                file.close()
        for path in reversed(self._made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()

    def _place(self, file: Any, writes: bool = True, contents: bool = True) -> Any:
        """Return the path to use, or `file` itself if it is not held back."""
        if not isinstance(file, str | bytes | os.PathLike):
            return file
        path = Path(os.path.realpath(os.fsdecode(file)))
        if path in self._copies:
            return str(self._copies[path])
        if not (writes and self._holds_back(path)):
            return file
        if not os.path.exists(file):  # noqa: PTH110 (it may be bytes)
            self._made.append(path)
        elif not path.is_file():  # a folder or a device
            return file
        elif path not in self._made:
            copy = Path(tempfile.mkdtemp(dir=self._folder), path.name)
            shutil.copyfile(path, copy) if contents else copy.touch()
            self._copies[path] = copy
            return str(copy)
        return str(path)

    def _holds_back(self, path: Path) -> bool:
        frame: FrameType | None = sys._getframe()
        while frame and not is_users(frame):
            module = frame.f_globals.get("__name__", "")
            if module != __name__ and module.partition(".")[0] in OWN_WRITERS:
                return False
            frame = frame.f_back
        caches = CACHES.intersection(path.parts)
        return frame is not None and caches <= {*Path(frame.f_code.co_filename).parts}


STAND_INS: tuple[tuple[object, str, Call], ...] = (
    *((module, "open", _DryRun.open) for module in (builtins, io)),
    (os, "open", _DryRun.open_descriptor),
    *((os, name, _DryRun.change) for name in ("remove", "unlink", "truncate")),
    *((os, name, _DryRun.move) for name in ("rename", "replace")),
    (np, "savetxt", _DryRun.save_table),  # it keeps an `open` of its own
    (os, "mkdir", _DryRun.make_folder),
    (atexit, "register", _DryRun.at_exit),
)


@contextmanager
def _without_log_files() -> Iterator[None]:
    """Loggers outlive a run: the real run must set up its own, and its log must get no lines."""
    before = {handler for logger in _loggers() for handler in logger.handlers}
    files = [it for it in before if isinstance(it, logging.FileHandler)]
    for handler in files:
        handler.addFilter(_is_real)
    try:
        yield
    finally:
        for handler in files:
            handler.removeFilter(_is_real)
        for logger in _loggers():
            added = [it for it in logger.handlers if it not in before]
            if any(isinstance(it, logging.FileHandler) for it in added):
                for new in added:
                    logger.removeHandler(new)
                    new.close()


def _loggers() -> list[logging.Logger]:
    named = list(logging.root.manager.loggerDict.values())
    return [logging.root, *(it for it in named if isinstance(it, logging.Logger))]


def _is_real(_record: logging.LogRecord) -> bool:
    return not in_dry_run()
