"""Adding, finding and removing drawings, at a cost that does not grow with their number.

A drawing is stored exactly once, however its process ends. It is first written whole into
`pending`, under a name that says which piece of which scan it is. From then on it counts as
stored, and whoever next changes the folder notes that piece and gives the drawing its number.
"""

import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from pondlight.core.drawings.file import (
    FORMAT,
    Drawing,
    clean_name,
    folder,
    path_of,
    read_name,
    text_of,
)
from pondlight.core.drawings.index import (
    Index,
    change,
    checksum,
    consult,
    fact,
    identity,
    note_folder,
    set_fact,
)
from pondlight.core.errors import UserError
from pondlight.core.files import write_text, writing

MOST_SWIMMING = 36  # the newest; a class and its teacher
NAMES_AT_A_TIME = 2000
BEYOND_ALL = 2**62
PENDING_NAME = re.compile(r"\d+(-\d+)+\.json")  # the page, the sheet, and the scan's checksums
UNREADABLE = -1  # in place of a name's checksum


@dataclass(frozen=True)
class Piece:
    """One sheet on one page of a scan. Sheet 0 stands for the whole page."""

    page: int = 0
    sheet: int = 0
    noted_under: tuple[int, ...] = ()  # checksums, each of which is a way to know the scan again
    sought_under: tuple[int, ...] = ()


def newest(most: int = MOST_SWIMMING, before: int | None = None, wait: bool = True) -> list[int]:
    """Return the highest numbers, oldest first. Without `wait`, this may raise `Busy`."""
    query = "SELECT number FROM drawings WHERE number < ? ORDER BY number DESC LIMIT ?"
    rows = consult(lambda it: it.execute(query, [before or BEYOND_ALL, most]).fetchall(), wait)
    return [number for (number,) in reversed(rows)]


def names(numbers: Iterable[int] | None = None, check: Collection[int] = ()) -> dict[int, str]:
    """Return who made each drawing, or what is wrong with its file. By default, list them all.

    Only the drawings in `check` have their pictures read, which is slow.
    """
    found = {}
    for number in newest(BEYOND_ALL) if numbers is None else numbers:
        path = path_of(number)
        try:
            name = FORMAT.read(path).name if number in check else read_name(path)
            found[number] = name or "(no name)"
        except UserError as error:
            found[number] = str(error)
    return found


def find(which: str) -> int:
    """Return the number of the one drawing that has this number or artist."""
    asked = clean_name(which).casefold()
    if asked.isdecimal() and path_of(int(asked)).exists():
        return int(asked)
    for _ in index_names():
        pass
    query = "SELECT number FROM drawings WHERE artist = ? ORDER BY number DESC LIMIT 11"
    rows = consult(lambda index: index.execute(query, [_artist(asked)]).fetchall())
    known = names(number for (number,) in reversed(rows))
    matches = [number for number, name in known.items() if name.casefold() == asked]
    if len(matches) > 1:
        listed = ", ".join(map(str, matches[-10:])) + " and older ones" * (len(matches) > 10)
        raise UserError(f"{clean_name(which)} made drawings {listed}. Give a number.")
    if not matches:
        raise UserError(
            f'There is no drawing "{clean_name(which)}". "pondlight drawing list" shows them.'
        )
    return matches[0]


def index_names() -> Iterator[None]:
    """Read the names that the index lacks. This yields after each batch, and can stop there."""

    def note(artists: list[tuple[int, int]], index: Index) -> None:
        index.executemany("UPDATE drawings SET artist = ? WHERE number = ?", artists)
        index.commit()

    query = "SELECT number FROM drawings WHERE artist IS NULL LIMIT ?"
    while rows := consult(lambda index: index.execute(query, [NAMES_AT_A_TIME]).fetchall()):
        artists = [(_artist_in(path_of(number)), number) for (number,) in rows]
        change(partial(note, artists))
        yield


def keep(drawing: Drawing, piece: Piece | None = None) -> int | None:
    """Store a drawing and return its number, or None if this piece was stored before."""
    text, piece = text_of(drawing), piece or Piece()
    name = "-".join(map(str, [piece.page, piece.sheet, *piece.noted_under]))

    def store(index: Index) -> int | None:
        if _has(index, piece):
            return None
        _pending().mkdir(exist_ok=True)
        draft = _pending() / f"{name}.json"
        write_text(draft, text, keep_spare=False)  # a spare would outlast the drawing's removal
        return _admit(index, draft)

    return change(store)


def remove(number: int) -> None:
    """Delete the file, which is the only place that holds the name and the picture."""

    def delete(index: Index) -> None:
        with writing(path := path_of(number)):
            path.unlink(missing_ok=True)
        with suppress(sqlite3.OperationalError):  # on a full disk, the index catches up later
            index.execute("DELETE FROM drawings WHERE number = ?", [number])
            note_folder(index)
            index.commit()

    consult(delete)


def has_piece(piece: Piece) -> bool:
    return change(lambda index: _has(index, piece))


def note_piece(piece: Piece) -> None:
    change(lambda index: _note(index, piece))


def is_taken(digest: str) -> bool:
    """Whether the scan with this SHA-256 has been dealt with, to its last page."""
    return (folder() / "taken" / digest).exists()


def finish_scan(digest: str, forget: int | None) -> None:
    """Mark a scan as taken, and forget the pieces that were noted under one checksum."""

    def finish(index: Index) -> None:
        _claim(digest)
        index.execute("DELETE FROM pieces WHERE scan = ?", [forget])

    change(finish)


def _pending() -> Path:
    return folder() / "pending"


def _has(index: Index, piece: Piece) -> bool:
    for path in sorted(_pending().glob("*")):  # left by a process that was stopped
        if PENDING_NAME.fullmatch(path.name):
            _admit(index, path)
        else:
            path.unlink()
    query = "SELECT 1 FROM pieces WHERE scan = ? AND page = ? AND sheet = ?"
    places = ([scan, piece.page, piece.sheet] for scan in piece.sought_under)
    return any(index.execute(query, place).fetchone() for place in places)


def _note(index: Index, piece: Piece) -> None:
    places = ([scan, piece.page, piece.sheet] for scan in piece.noted_under)
    index.executemany("REPLACE INTO pieces VALUES (?, ?, ?)", places)


def _admit(index: Index, pending: Path) -> int:
    """Give a pending drawing its number. A stop after any step here loses and doubles nothing."""
    page, sheet, *scans = map(int, pending.stem.split("-"))
    _note(index, Piece(page, sheet, tuple(scans)))
    index.commit()
    # The claim outlasts the drawing, so a number never comes to mean another fish.
    number = next(it for it in count(fact(index, "highest") + 1) if _claim(f"number-{it}"))
    path = pending.rename(path_of(number))
    with suppress(sqlite3.OperationalError):  # on a full disk, the index catches up later
        row = number, identity(path), _artist_in(path)
        index.execute("REPLACE INTO drawings VALUES (?, ?, ?)", row)
        set_fact(index, "highest", number)
        note_folder(index)
        index.commit()
    return number


def _claim(name: str) -> bool:
    (folder() / "taken").mkdir(exist_ok=True)
    with suppress(FileExistsError):
        (folder() / "taken" / name).touch(exist_ok=False)
        return True
    return False


def _artist(name: str) -> int:
    """Return a checksum so short that it cannot give the name back."""
    return checksum(name.casefold()) % 2**24


def _artist_in(path: Path) -> int:
    with suppress(UserError):
        return _artist(read_name(path) or "(no name)")
    return UNREADABLE
