"""An SQLite index of the drawings' files. It holds no name, and is rebuilt if it is lost."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from pondlight.core.drawings.file import FILE_NAME, folder
from pondlight.core.errors import UserError
from pondlight.core.messages import _

T = TypeVar("T")
Index = sqlite3.Connection

# not translated
TABLES = """
    -- `artist` is a checksum of the name, or NULL until the file has been read.
    CREATE TABLE IF NOT EXISTS drawings (number INTEGER PRIMARY KEY, identity, artist);
    CREATE INDEX IF NOT EXISTS by_artist ON drawings (artist);
    CREATE TABLE IF NOT EXISTS pieces (scan, page, sheet, PRIMARY KEY (scan, page, sheet))
        WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS summaries (scan, summary, PRIMARY KEY (scan, summary)) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS facts (name PRIMARY KEY, value);
"""
PATIENCE_SECONDS = 60
COARSEST_CLOCK = 2 * 10**9  # nanoseconds between the times that FAT can give a folder
DAMAGED = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


class Busy(UserError):
    """Another Pondlight is using the index."""


def index_folder() -> Path:
    return folder() / "index"


def checksum(*parts: object) -> int:
    """Return a number that stands for these in an index."""
    digest = hashlib.blake2b(ascii(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def in_database(path: Path, tables: str, action: Callable[[Index], T]) -> T:
    """Run `action` as a transaction. A damaged database is started afresh."""

    def attempt() -> T:
        with closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS)) as database, database:
            database.executescript(f"PRAGMA secure_delete = ON; {tables}")
            return action(database)

    try:
        return attempt()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in DAMAGED:
            raise
    path.unlink(missing_ok=True)
    return attempt()


def change(action: Callable[[Index], T]) -> T:
    """Run `action` on the index, holding a lock that keeps other processes out."""
    try:
        return _locked(action, PATIENCE_SECONDS)
    except (OSError, sqlite3.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise UserError(
            _("Cannot store drawings in {folder}: {why}.").format(folder=folder(), why=why)
        ) from None


def consult(action: Callable[[Index], T], wait: bool = True) -> T:
    """Like `change`, but where the disk is full or read-only, use an index in memory."""
    if os.path.isdir(folder()):  # noqa: PTH112 (Path's raises where a parent is unreadable)
        with suppress(OSError, sqlite3.Error):
            return _locked(action, PATIENCE_SECONDS if wait else 0)
    with _in_memory(folder()) as index:
        with suppress(OSError):
            _follow_folder(index)
        return action(index)


def fact(index: Index, name: str) -> int:
    row = index.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
    return int(row[0]) if row else 0


def set_fact(index: Index, name: str, value: int) -> None:
    index.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, value])


def note_folder(index: Index) -> None:
    """Note that the index matches the folder as it now is."""
    with suppress(OSError):
        # Set back, or a second change within one tick of the clock would leave no trace.
        if abs(time.time_ns() - (changed := folder().stat().st_mtime_ns)) < COARSEST_CLOCK:
            os.utime(folder(), ns=(changed, changed - 2 * COARSEST_CLOCK))
        set_fact(index, "folder", _folder_stamp())


def identity(file: Path | os.DirEntry[str]) -> int:
    """Return a number that changes when the file is replaced. A folder's listing includes it."""
    if os.name == "nt":
        return file.stat().st_mtime_ns
    return (file.stat().st_ino if isinstance(file, Path) else file.inode()) % 2**63


def _locked(action: Callable[[Index], T], patience: float) -> T:
    def up_to_date(index: Index) -> T:
        _follow_folder(index)
        return action(index)

    index_folder().mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(index_folder() / "lock", timeout=patience):
            return in_database(index_folder() / "drawings.sqlite", TABLES, up_to_date)
    except Timeout:
        raise Busy(_("Another Pondlight is busy with the drawings. Try again.")) from None


@lru_cache(maxsize=1)
def _in_memory(_of_folder: Path) -> Index:
    index = sqlite3.connect(":memory:", check_same_thread=False)
    index.executescript(TABLES)
    return index


def _folder_stamp() -> int:
    facts = folder().stat()
    return checksum(facts.st_ino, facts.st_mtime_ns)


def _follow_folder(index: Index) -> None:
    """List the folder, if it has no index yet or something else has changed it."""
    if fact(index, "folder") == _folder_stamp():
        return
    note_folder(index)  # first, so that a change during the listing is seen next time
    found = {}
    with os.scandir(folder()) as entries:
        for entry in entries:
            if match := FILE_NAME.fullmatch(entry.name):
                found[int(match[1])] = identity(entry)
            elif entry.name.startswith(".pondlight-"):  # a draft, with a child's picture in it
                with suppress(OSError):
                    Path(entry).unlink()
    known = dict(index.execute("SELECT number, identity FROM drawings"))
    index.executemany("DELETE FROM drawings WHERE number = ?", zip(known.keys() - found.keys()))
    new = sorted(it for it in found if found[it] != known.get(it))
    index.executemany(
        "INSERT OR REPLACE INTO drawings VALUES (?, ?, NULL)", ((it, found[it]) for it in new)
    )
    set_fact(index, "highest", max(fact(index, "highest"), max(found, default=0)))
    index.commit()
