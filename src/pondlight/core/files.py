"""Reading users' text files, and writing files whole or not at all."""

import csv
import os
import re
import shutil
import tomllib
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from pondlight.core.cells import text_cell
from pondlight.core.errors import UserError

MAX_TEXT = 1_000_000  # letters in a file that a person types


def typed_path(text: str | Path) -> Path:
    """Read a file's name. A shell leaves the ~ of --save=~/x for us."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on a name like ~draft)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into a plain message."""
    try:
        yield
    except FileNotFoundError:
        raise UserError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def read_text(path: Path) -> str:
    with reading(path), path.open(encoding="utf-8-sig") as file:
        text = file.read(MAX_TEXT + 1)
    if len(text) > MAX_TEXT:
        raise UserError(f"{path} is over 1 MB, too large for a file of this kind.")
    return text


def lower_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return a TOML table with its keys as we spell them, such as "A-Length" as "a_length"."""
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if (ours := re.sub(r"[-\s]", "_", key.strip().lower())) in lowered:
            raise UserError(f'"{key}" is also spelt another way. Spell each one "{ours}".')
        lowered[ours] = value
    return lowered


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a plain message."""
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def check_writable(path: Path) -> None:
    _new_draft(path).unlink()


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield an empty draft beside `path`, which takes its place only if the block succeeds.

    The draft is made at once, so an unwritable place is refused before any long work.
    """
    draft = _new_draft(path)
    try:
        yield draft
        with writing(path):
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            draft.replace(os.path.realpath(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with atomic_path(path) as draft, writing(path):
        draft.write_text(text, encoding="utf-8")


def write_table(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Write CSV for a spreadsheet, in which text stays text."""
    with (
        atomic_path(path) as draft,
        writing(path),
        draft.open("w", encoding="utf-8-sig", newline="") as file,  # Excel needs the mark
    ):
        put_table(file, rows)


def put_table(file: TextIO, rows: Iterable[Iterable[object]]) -> None:
    cells = ([text_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file, lineterminator="\n").writerows(cells)


@contextmanager
def line_writer(path: Path) -> Iterator[Callable[[str], None]]:
    """Yield a function that adds a line to a text file, which appears when the block succeeds."""
    with atomic_path(path) as draft, writing(path), draft.open("w", encoding="utf-8") as file:
        yield lambda line: print(line, file=file)


def _new_draft(path: Path) -> Path:
    target = Path(os.path.realpath(path))  # `resolve` raises on a loop of links
    with writing(path):
        if target.exists() and not target.is_file():
            raise UserError(f"Cannot write {path}: it is a folder or a device. Name a file.")
        if not target.parent.is_dir():
            raise UserError(
                f"Cannot write {path}: there is no folder {path.parent}. Make it first."
            )
        if target.exists() and not os.access(target, os.W_OK):  # a rename would not mind
            raise UserError(f"Cannot write {path}: it is read-only. Choose another name.")
        draft = target.with_name(f".pondlight-{uuid.uuid4().hex[:8]}.part")
        draft.touch()
    return draft
