"""Writing files whole or not at all."""

import csv
import errno
import os
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO

from pondlight.core.cells import text_cell
from pondlight.core.drafts import new_draft
from pondlight.core.errors import UserError
from pondlight.core.folders import documents_folder
from pondlight.core.messages import _

REPLACE_WAITS = (0.05, 0.1, 0.2)  # seconds; a virus scanner holds a new file for a moment


class KeptElsewhere(UserError):
    """Finished output could not go where it was meant to, and is at `path`."""

    def __init__(self, cause: str, path: Path) -> None:
        super().__init__(_("{cause} The new one is kept as {path}").format(cause=cause, path=path))
        self.path = path


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a plain message."""
    try:
        yield
    except OSError as error:
        raise UserError(
            _("Cannot write {path}: {reason}. Choose another place.").format(
                path=path, reason=error.strerror
            )
        ) from None


def check_writable(path: Path) -> None:
    _check_not_read_only(path)
    with _draft_for(path):
        pass


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield an empty draft beside `path`, which takes its place only if the block succeeds.

    The draft is made at once, so an unwritable place is refused before any long work. If `path`
    cannot be replaced in the end, this raises KeptElsewhere.
    """
    _check_not_read_only(path)
    with _replacing(path) as draft:
        yield draft


@contextmanager
def output_path(path: Path) -> Iterator[Path]:
    """Like `atomic_path`, but it leaves alone what a user's scene writes at `path` meanwhile."""
    before = stamp_of(path)
    with atomic_path(path) as draft:
        yield draft
        if stamp_of(path) not in (before, None) and path.is_file():
            _keep_elsewhere(draft, path, changed_notice(path))
            raise UserError(changed_notice(path))


def stamp_of(path: Path) -> tuple[int, int] | None:
    """Return what tells one version of a file from the next, or None if there is no file."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size


def changed_notice(path: Path) -> str:
    return _("{path} was changed by something else, and is left alone.").format(path=path)


def write_text(path: Path, text: str, keep_spare: bool = True) -> None:
    """`keep_spare` is false for what is soon written again, such as a status."""
    with _replacing(path, keep_spare) as draft, writing(path):
        draft.write_text(text, encoding="utf-8")


def write_table(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Write CSV for a spreadsheet, in which text stays text."""
    with (
        _replacing(path) as draft,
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
    with output_path(path) as draft, writing(path), draft.open("w", encoding="utf-8") as file:
        yield lambda line: print(line, file=file)


def spare_paths(path: Path) -> Iterator[Path]:
    """Yield a free name such as "film-2.mp4" beside `path`, and then one among the documents."""
    yield _free_name(path.parent, path)
    with suppress(OSError):
        documents_folder().mkdir(parents=True, exist_ok=True)
        yield _free_name(documents_folder(), path)


def _free_name(folder: Path, like: Path) -> Path:
    names = (folder / f"{like.stem}-{number}{like.suffix}" for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def _check_not_read_only(path: Path) -> None:
    with writing(path):
        if path.is_file() and not os.access(path, os.W_OK):  # a rename would not mind
            raise UserError(
                _("Cannot write {path}: it is read-only. Choose another name.").format(path=path)
            )


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))  # `resolve` raises on a loop of links
    with ExitStack() as stack:
        with writing(path):
            if target.exists() and not target.is_file():
                raise UserError(
                    _("Cannot write {path}: it is a folder or a device. Name a file.").format(
                        path=path
                    )
                )
            if not target.parent.is_dir():
                raise UserError(
                    _("Cannot write {path}: there is no folder {folder}. Make it first.").format(
                        path=path, folder=path.parent
                    )
                )
            draft = stack.enter_context(new_draft(target.parent))
        yield draft


@contextmanager
def _replacing(path: Path, keep_spare: bool = True) -> Iterator[Path]:
    with _draft_for(path) as draft:
        yield draft
        with writing(path):
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            try:
                _replace(draft, Path(os.path.realpath(path)))
            except OSError as error:
                if keep_spare:
                    cause = _("Cannot write {path}: {reason}.")
                    _keep_elsewhere(draft, path, cause.format(path=path, reason=error.strerror))
                raise


def _keep_elsewhere(draft: Path, path: Path, cause: str) -> None:
    """Raise KeptElsewhere, unless there is no other place."""
    for spare in spare_paths(path):
        if _moved(draft, spare):
            raise KeptElsewhere(cause, spare) from None


def _replace(draft: Path, target: Path) -> None:
    if target.is_file():
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, _("it is read-only"))
        with suppress(OSError):  # a memory stick has no modes
            shutil.copymode(target, draft)
    for wait in REPLACE_WAITS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        threading.Event().wait(wait)  # worlds import this module, and may import no clock
    draft.replace(target)


def _moved(draft: Path, spare: Path) -> bool:
    with suppress(OSError):
        draft.rename(spare)
        return True
    with suppress(OSError), new_draft(spare.parent) as copy:  # to another disk
        shutil.copy(draft, copy)
        copy.rename(spare)
        return True
    return False
