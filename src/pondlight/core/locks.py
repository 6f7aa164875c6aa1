"""Keeping two Pondlights out of one folder. The system frees a lock however its holder ends."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from filelock import BaseFileLock, FileLock, Timeout

from pondlight.core.errors import UserError
from pondlight.core.folders import cache_folder

TURN_SECONDS = 5.0


class FolderLock:
    """Held until it is released or dropped. Raises Timeout while another holds it.

    Where no lock can be written, it holds nothing: a full or read-only disk must not stop play.
    """

    def __init__(self, folder: Path, purpose: str = "", wait: float = 0) -> None:
        name = hashlib.sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:16] + purpose
        self._lock: BaseFileLock | None = None
        for path in _places(name):
            try:
                (lock := FileLock(path, timeout=wait, thread_local=False)).acquire()
            except Timeout:
                raise
            except OSError:
                continue
            self._lock = lock
            break

    def release(self) -> None:
        if self._lock:
            self._lock.release()


def _places(name: str) -> Iterator[Path]:
    yield cache_folder() / "locks" / name
    with suppress(OSError):
        yield Path(tempfile.gettempdir()) / f"pondlight-{name}.lock"


@contextmanager
def sole_use(folder: Path, refusal: str) -> Iterator[None]:
    try:
        lock = FolderLock(folder)
    except Timeout:
        raise UserError(refusal) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Hold other writers off for a moment, as between choosing a free name and using it."""
    try:
        lock = FolderLock(folder, "-turn", TURN_SECONDS)
    except Timeout:  # its holder is stuck, and waiting longer would lose our own work
        lock = None
    try:
        yield
    finally:
        if lock:
            lock.release()


_claims: WeakValueDictionary[Path, FolderLock] = WeakValueDictionary()


def claim(folder: Path) -> FolderLock | None:
    """Lock a folder for as long as the result is referenced. Return None if another process has."""
    try:
        lock = _claims[folder] = _claims.get(folder) or FolderLock(folder)
    except Timeout:
        return None
    return lock
