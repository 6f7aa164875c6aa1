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
from datetime import date, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal, cast

from pondlight.core.drawings import visitors
from pondlight.core.drawings.file import (
    FORMAT,
    Drawing,
    clean_name,
    folded,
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
from pondlight.core.file_writing import write_text, writing
from pondlight.core.messages import _

MOST_SWIMMING = 36  # the newest; a class and its teacher
NAMES_AT_A_TIME = 2000
BEYOND_ALL = 2**62
# The route unless it is the tank, then the page, the sheet, and the scan's checksums.
PENDING_NAME = re.compile(r"(?:(visitor|waiting)-)?(\d+(?:-\d+)+)\.json")
WAITS = -1  # in place of the number that a drawing gets when it is approved
UNREADABLE = -1  # in place of a name's checksum
SPELLINGS = 256  # names that differ only in their accents have checksums in one block of this size

# Straight into the tank; the same, but as a visitor's, which may expire; or to the staff first.
Route = Literal["tank", "visitor", "waiting"]


@dataclass(frozen=True)
class Piece:
    """One sheet on one page of a scan. Sheet 0 stands for the whole page.

    It is remembered under each checksum in `noted_under`, and counts as stored already if it was
    remembered under any in `sought_under`.
    """

    page: int = 0
    sheet: int = 0
    noted_under: tuple[int, ...] = ()
    sought_under: tuple[int, ...] = ()
    route: Route = "tank"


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
            found[number] = name or _("(no name)")
        except UserError as error:
            found[number] = str(error)
    return found


def find(which: str) -> int:
    """Return the number of the one drawing that has this number or artist."""
    asked = clean_name(which).casefold()
    if asked.isdecimal() and path_of(int(asked)).exists():
        return int(asked)
    list(index_names())
    query = "SELECT number FROM drawings WHERE artist = ? ORDER BY number DESC LIMIT 11"
    rows = consult(lambda index: index.execute(query, [_artist(asked)]).fetchall())
    known = names(number for (number,) in reversed(rows))
    matches = [number for number, name in known.items() if name.casefold() == asked]
    if len(matches) == 1:
        return matches[0]
    if len(matches) > 10:
        fault = _("{name} made drawings {numbers} and older ones. Give a number.")
    elif matches:
        fault = _("{name} made drawings {numbers}. Give a number.")
    elif meant := _with_other_accents(asked):  # never removed unasked: Zoe and Zoë may be two
        fault = _('There is no drawing "{name}". Did you mean {meant}, who made drawing {number}?')
        raise UserError(fault.format(name=clean_name(which), number=meant[0], meant=meant[1]))
    else:
        fault = _('There is no drawing "{name}". "pondlight drawing list" shows them.')
    numbers = ", ".join(map(str, matches[-10:]))
    raise UserError(fault.format(name=clean_name(which), numbers=numbers))


def search(words: str, most: int) -> list[int]:
    """Return the newest drawings with this number or artist, whatever its accents, newest first."""
    asked = folded(clean_name(words))
    numbered = [int(asked)] if asked.isdecimal() and path_of(int(asked)).exists() else []
    list(index_names())
    query = "SELECT number FROM drawings WHERE artist BETWEEN ? AND ? ORDER BY number DESC LIMIT ?"
    rows = consult(lambda index: index.execute(query, [*_spellings(asked), most]).fetchall())
    known = names(number for (number,) in rows)
    return numbered + [number for number, name in known.items() if folded(name) == asked]


def _with_other_accents(name: str) -> tuple[int, str] | None:
    """Return the number and artist of a drawing whose name differs only in its accents."""
    query = "SELECT max(number) FROM drawings WHERE artist BETWEEN ? AND ? GROUP BY artist"
    rows = consult(lambda index: index.execute(query, _spellings(name)).fetchall())
    known = names(number for (number,) in rows)
    return next((it for it in known.items() if folded(it[1]) == folded(name)), None)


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


def keep(drawing: Drawing, route: Route = "tank") -> int:
    """Store a drawing that comes from no scan, and return its number or WAITS."""
    number = keep_piece(drawing, Piece(route=route))
    assert number  # a piece that is sought under nothing is never found
    return number


def keep_piece(drawing: Drawing, piece: Piece) -> int | None:
    """Store a drawing and return its number or WAITS, or None if it was stored before."""
    text = text_of(drawing)
    name = "-".join(map(str, [piece.page, piece.sheet, *piece.noted_under]))
    name = name if piece.route == "tank" else f"{piece.route}-{name}"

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


def note_page(scan: int, summary: bytes, *pieces: Piece) -> None:
    """Remember that a page is done. Its `summary` serves to know it again if it is turned."""

    def note(index: Index) -> None:
        for piece in pieces:
            _note(index, piece)
        index.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?)", [scan, summary])

    change(note)


def summaries(scan: int) -> list[bytes]:
    """Return the summary of each page of a scan that has given a fish."""
    query = "SELECT summary FROM summaries WHERE scan = ?"
    return change(lambda index: [summary for (summary,) in index.execute(query, [scan])])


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
    index.executemany("INSERT OR REPLACE INTO pieces VALUES (?, ?, ?)", places)


def _admit(index: Index, pending: Path) -> int:
    """Send a pending drawing on its route. A stop after any step loses and doubles nothing."""
    route, numbers = cast(re.Match[str], PENDING_NAME.fullmatch(pending.name)).groups()
    page, sheet, *scans = map(int, numbers.split("-"))
    _note(index, Piece(page, sheet, tuple(scans)))
    index.commit()
    if route == "waiting":
        pending.rename(visitors.new_waiting_path())
        return WAITS
    return give_number(index, pending, datetime.today().date() if route else None)


def give_number(index: Index, file: Path, visited_on: date | None) -> int:
    """Move a drawing's file into the tank."""
    # The claim outlasts the drawing, so a number never comes to mean another fish.
    number = next(it for it in count(fact(index, "highest") + 1) if _claim(f"number-{it}"))
    if visited_on:
        visitors.mark(number, visited_on)
    path = file.rename(path_of(number))
    with suppress(sqlite3.OperationalError):  # on a full disk, the index catches up later
        row = number, identity(path), _artist_in(path)
        index.execute("INSERT OR REPLACE INTO drawings VALUES (?, ?, ?)", row)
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
    return checksum(folded(name)) % 2**16 * SPELLINGS + checksum(name.casefold()) % SPELLINGS


def _spellings(name: str) -> tuple[int, int]:
    """Return the lowest and highest checksum that the name can have, whatever its accents."""
    first = _artist(name) // SPELLINGS * SPELLINGS
    return first, first + SPELLINGS - 1


def _artist_in(path: Path) -> int:
    with suppress(UserError):
        return _artist(read_name(path) or _("(no name)"))
    return UNREADABLE
