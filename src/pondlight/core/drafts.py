"""The hidden files that output is written to, until it is whole."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from filelock import FileLock

# How many of a folder's names are looked at, so that a write never costs more as it fills up.
FIRST_LOOK, LATER_LOOKS = 20_000, 500

_NAME = re.compile(r"\.pondlight-[0-9a-f]{8}\.(part|lock)")
_cleared: set[Path] = set()


@contextmanager
def new_draft(folder: Path) -> Iterator[Path]:
    """Yield an empty file, and delete it afterwards unless it was renamed."""
    clear_dead_drafts(folder)
    draft = folder / f".pondlight-{uuid.uuid4().hex[:8]}.part"
    with _owning(draft, wait=5):
        draft.touch()
        yield draft


def clear_dead_drafts(folder: Path) -> None:
    """Delete what a kill left behind. A draft that is still being written is locked."""
    most = LATER_LOOKS if folder in _cleared else FIRST_LOOK
    _cleared.add(folder)
    with suppress(OSError), os.scandir(folder) as entries:
        for name in [it.name for it in islice(entries, most) if _NAME.fullmatch(it.name)]:
            with suppress(OSError), _owning((folder / name).with_suffix(".part"), wait=0):
                pass


@contextmanager
def _owning(draft: Path, wait: float) -> Iterator[None]:
    # The lock is a file apart, since on Windows and its shares a locked file cannot be written.
    lock = draft.with_suffix(".lock")
    with FileLock(lock, timeout=wait):
        try:
            yield
        finally:
            for path in draft, lock:  # Windows deletes the lock as it is released instead
                with suppress(OSError):
                    path.unlink()
