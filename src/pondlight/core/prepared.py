"""Remembers which install has been compiled ahead, so that a download's icon does it once."""

import os
from contextlib import suppress
from pathlib import Path

from pondlight.core.folders import cache_folder


def is_prepared() -> bool:
    with suppress(OSError):
        return (cache_folder() / "prepared").read_bytes() == _this_install()
    return False


def mark_prepared() -> None:
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        (cache_folder() / "prepared").write_bytes(_this_install())


def _this_install() -> bytes:
    file = Path(__file__).resolve()
    return os.fsencode(f"{file} {file.stat().st_mtime}")
