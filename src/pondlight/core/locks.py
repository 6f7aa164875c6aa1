"""Keeping two Pondlights out of one folder."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pondlight.core.errors import UserError
from pondlight.core.files import writing
from pondlight.core.folders import cache_folder


@contextmanager
def sole_use(folder: Path, refusal: str) -> Iterator[None]:
    """The system frees the lock however its holder ends."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:16]
    path = cache_folder() / "locks" / name
    with ExitStack() as held:
        with writing(path):
            try:
                held.enter_context(FileLock(path, timeout=0))
            except Timeout:
                raise UserError(refusal) from None
        yield
