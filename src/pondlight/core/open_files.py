"""Keeps what a user's code wrote to a file that it never closed.

A text file is three objects: the text layer, its buffer and the raw file. When they are garbage
together, Python's collector closes them in any order, and if the raw file is first, the text is
lost. A sketch's variables always end that way, since its functions refer back to them.
"""

import atexit
import gc
import io
import os
import sqlite3
from collections.abc import Callable, Container
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

WRITERS = frozenset({io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom})

_held: list[Any] = []


def protect_open_files() -> None:
    if _hold_during_collection not in gc.callbacks:
        gc.callbacks.append(_hold_during_collection)
        atexit.register(flush_open_files)  # the last collections run no callbacks


def _hold_during_collection(phase: str, details: dict[str, int]) -> None:
    """A file that is let go after the collection closes from the top layer down."""
    if phase == "start":
        for generation in range(details["generation"] + 1):
            _held.extend([it for it in gc.get_objects(generation) if type(it) in WRITERS])
    else:
        _held.clear()


def flush_open_files() -> None:
    _with_each_writer(_files_and_databases(), _flush)


def finish_writing(commit: bool) -> bool:
    """Flush the files, and end SQLite's transactions. Return whether any was rolled back."""
    _with_each_writer(found := _files_and_databases(), _flush)
    rolled_back = False
    for database in (it for it in found if isinstance(it, sqlite3.Connection)):
        with suppress(sqlite3.Error):  # closed, or another thread's
            was_open = database.in_transaction
            (database.commit if commit else database.rollback)()
            rolled_back |= was_open and not commit
    return rolled_back


def follow_restored_files(restored: Container[Path]) -> None:
    """Let an earlier version write on in the files that a failed one has changed."""
    _with_each_writer(_files_and_databases(), partial(_follow, restored))


def _flush(file: IO[Any]) -> None:
    file.flush()


def _follow(restored: Container[Path], file: IO[Any]) -> None:
    number, path = file.fileno(), Path(os.fsdecode(file.name)).absolute()
    if path in restored and not os.fstat(number).st_nlink:  # it was deleted, and made anew
        with path.open("ab+" if "a" in file.mode else "rb+", buffering=0) as new:
            new.seek(os.lseek(number, 0, os.SEEK_CUR))
            os.dup2(new.fileno(), number, inheritable=False)
    # Writing on from its old place in a file that was emptied would leave a gap of zeros.
    if file.tell() > os.fstat(number).st_size:
        file.seek(0, io.SEEK_END)


def _files_and_databases() -> list[Any]:
    gc.unfreeze()
    kinds = *WRITERS, sqlite3.Connection
    return [it for it in gc.get_objects() if issubclass(type(it), kinds)]


def _with_each_writer(found: list[Any], act: Callable[[IO[Any]], None]) -> None:
    for file in (it for it in found if type(it) in WRITERS):
        with suppress(OSError, ValueError, AttributeError, TypeError):  # closed, or only in memory
            if not isinstance(file.name, int):  # a full pipe would wait for ever
                act(file)
