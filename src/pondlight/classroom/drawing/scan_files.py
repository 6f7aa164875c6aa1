"""Which files in a watched folder are scans, and which of those have been dealt with."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pondlight.core.drawings.index import checksum, in_database, index_folder

ENDINGS = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".heic", ".heif", ".hif", ".avif", ".webp"),
    *(".gif", ".tif", ".tiff", ".bmp", ".ppm", ".pgm", ".pnm", ".pdf"),
)
SYSTEM_NAMES = ".", "$RECYCLE", "#recycle", "@eaDir", "__MACOSX"  # bins, thumbnails and drafts
MOST_BYTES = 200_000_000
# Checksums alone, since a file's name may be a child's.
TABLES = "CREATE TABLE IF NOT EXISTS settled (path INTEGER PRIMARY KEY, version);"


def is_scan(relative: Path) -> bool:
    hidden = any(part.startswith(SYSTEM_NAMES) for part in relative.parts)
    return relative.name.lower().endswith(ENDINGS) and not hidden


def scans_in(folder: str) -> Iterator[tuple[str, os.stat_result]]:
    """Yield each scan in a folder and its subfolders. Paths are text here, for speed."""
    folders = [folder]
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                with suppress(OSError):
                    if entry.name.startswith(SYSTEM_NAMES):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    elif entry.name.lower().endswith(ENDINGS) and entry.is_file():
                        yield entry.path, entry.stat()


def version_of(facts: os.stat_result) -> int:
    """Return a number that changes whenever a file is written to."""
    return hash((facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns))


def settled_versions(paths: Iterable[str]) -> list[int | None]:
    """Return the version of each file that was dealt with, or None if none was."""

    def look_up(database: sqlite3.Connection) -> list[int | None]:
        query = "SELECT version FROM settled WHERE path = ?"
        database.execute("BEGIN")  # one lock for them all
        return [(database.execute(query, [it]).fetchone() or [None])[0] for it in keys]

    keys = [checksum(path) for path in paths]
    with suppress(OSError, sqlite3.Error):
        return in_database(index_folder() / "scans.sqlite", TABLES, look_up)
    return [None] * len(keys)


def settle(versions: dict[str, int]) -> bool:
    """Note files as dealt with, and return whether that worked. It saves reading them again."""
    rows = [(checksum(path), version) for path, version in versions.items()]
    with suppress(OSError, sqlite3.Error):
        index_folder().mkdir(parents=True, exist_ok=True)
        in_database(
            index_folder() / "scans.sqlite",
            TABLES,
            lambda database: database.executemany("REPLACE INTO settled VALUES (?, ?)", rows),
        )
        return True
    return False
