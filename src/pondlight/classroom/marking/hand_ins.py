"""Finds each pupil's work in a class's folder, however it was named, saved or zipped."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.marking.pupil_names import (
    CODE,
    DOCUMENTS,
    OTHERS,
    PICTURES,
    is_class_name,
    pupil_name,
    pupil_number,
    same_form,
)
from pondlight.classroom.sandbox.mistake import MOST_BYTES, decode
from pondlight.classroom.simple.errors import PupilError
from pondlight.core.errors import UserError
from pondlight.core.files import reading
from pondlight.core.messages import _
from pondlight.core.text import alphabetical

MOST_PUPILS, MOST_FILES, DEEPEST = 500, 200, 5  # files and folders within one pupil's hand-in
MOST_INNER_ZIP_BYTES = 20_000_000  # a zip inside a zip is read into memory
# What computers, editors and Pondlight itself leave in a folder.
CLUTTER = (
    r"(?i)\.(?![^_#].*\.py$).*|__pycache__|__MACOSX|~\$.*|.*~|thumbs\.db|desktop\.ini|venv"
    r"|.*\.(csv|xlsx|ods|pyc)|.*_(page|notes)\.html|fish_sheet\.pdf"
)
ZIP_FAULTS = zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError

Entry = Path | zipfile.Path


@dataclass(frozen=True)
class Work:
    """One file."""

    name: str  # its path from the class's folder
    source: str | None = None
    problem: str = ""  # why there is no source


@dataclass
class HandIn:
    pupil: str
    is_named: bool = True  # False if the file's name does not say whose it is
    files: list[Work] = field(default_factory=list)
    shared_folder: str = ""  # it lay beside other names in a folder that may be one pupil's


def class_hand_ins(lesson: Lesson, folder: Path) -> list[HandIn]:
    """Return a hand-in for each pupil. `folder` may be a zip of one."""
    with reading(folder):
        entries = _entries(_opened(folder))
        # Unzipping a class often puts one more folder round it.
        while len(entries) == 1 and (inner := _pupils_inside(lesson, entries[0])):
            entries = inner
    items = list(islice(_pupils_items(lesson, entries, (), ()), 10 * MOST_PUPILS))
    found: dict[tuple[str, str], HandIn] = {}
    for entry, path, groups in items:
        pupil = _whose(lesson, entry)
        label = "/".join([*groups, pupil]) if pupil else path
        doubtful = groups[-1] if groups and not is_class_name(groups[-1]) else ""
        key = same_form(label) if pupil else f"/{path}", pupil_number(entry.name)
        hand_in = found.setdefault(key, HandIn(label, bool(pupil), shared_folder=doubtful))
        if len(found) > MOST_PUPILS or len(items) == 10 * MOST_PUPILS:
            raise UserError(
                _("{folder} has over {most} hand-ins. Give one class's folder.").format(
                    folder=folder, most=MOST_PUPILS
                )
            )
        hand_in.files += islice(_files(entry, path, 0), MOST_FILES)
    if not any(hand_in.files for hand_in in found.values()):
        raise UserError(
            _(
                "There is no pupil's work in {folder}. It should hold a folder for each pupil, "
                "with {file} inside, or a .py file named after each pupil."
            ).format(folder=folder, file=lesson.file)
        )
    namesakes = Counter(name for name, _number in found)
    for (name, number), hand_in in found.items():
        hand_in.pupil += f" ({number})" if number and namesakes[name] > 1 else ""
    return list(found.values())


def single_hand_in(lesson: Lesson, path: Path) -> HandIn:
    with reading(path):
        path.open("rb").close()
    files = islice(_files(path, path.name, 0), MOST_FILES)
    return HandIn(_whose(lesson, path) or path.stem, files=list(files))


def folder_hand_in(pupil: str, folder: Path) -> HandIn:
    files = islice(_files(folder, folder.name, 0), MOST_FILES) if folder.exists() else ()
    return HandIn(pupil, files=list(files))


def is_class(lesson: Lesson, path: Path) -> bool:
    if path.suffix.lower() != ".zip" or not zipfile.is_zipfile(path):
        return path.is_dir()
    return bool(_pupils_inside(lesson, path))


def _pupils_items(
    lesson: Lesson, entries: Sequence[Entry], above: tuple[str, ...], groups: tuple[str, ...]
) -> Iterator[tuple[Entry, str, tuple[str, ...]]]:
    """Yield each file or folder that is one pupil's, with its path and the named groups above."""
    for entry in entries:
        path = (*above, entry.name)
        if len(path) < DEEPEST and (inner := _pupils_inside(lesson, entry)):
            group = _whose(lesson, entry)
            yield from _pupils_items(lesson, inner, path, (*groups, group) if group else groups)
        else:
            yield entry, "/".join(path), groups


def _pupils_inside(lesson: Lesson, entry: Entry, depth: int = 0) -> list[Entry]:
    """Return what is in a folder or zip of several pupils' work, or nothing if it is one's."""
    inner = _inside(entry) if depth < DEEPEST else []
    own = same_form(_whose(lesson, entry))
    if not own or is_class_name(own):  # such as "Submitted files" or "7B"
        named = (_whose(lesson, it) or _pupils_inside(lesson, it, depth + 1) for it in inner)
        return inner if any(named) else []
    work = [it for it in _through_nameless(lesson, inner, depth) if _has_code(it)]
    if len(work) == 1:
        return inner if _pupils_inside(lesson, work[0], depth + 1) else []
    names = [same_form(_whose(lesson, it)) for it in work]
    others = [it for it in names if it and own not in it and it not in own]
    return inner if len(set(others)) > 1 and len(others) > len(names) / 2 else []


def _through_nameless(lesson: Lesson, entries: list[Entry], depth: int) -> Iterator[Entry]:
    """Yield the entries, with each folder such as "Lesson 1" replaced by what is in it."""
    for entry in entries:
        inner = [] if _whose(lesson, entry) or depth >= DEEPEST else _inside(entry)
        yield from _through_nameless(lesson, inner, depth + 1) if inner else [entry]


def _inside(entry: Entry) -> list[Entry]:
    with suppress(*ZIP_FAULTS):  # its own row will say what is wrong
        if folder := _as_folder(entry):
            return _entries(folder)
    return []


def _has_code(entry: Entry) -> bool:
    files = islice(_files(entry, entry.name, 0), MOST_FILES)
    return any("pondlight" in (it.source or "") for it in files)


def _opened(path: Path) -> Entry:
    try:
        return path if path.is_dir() else zipfile.Path(path)
    except zipfile.BadZipFile:
        raise UserError(_("{path} is damaged. Download it again.").format(path=path)) from None


def _as_folder(entry: Entry) -> Entry | None:
    if entry.is_dir():
        return entry
    if not entry.name.lower().endswith(".zip") or not entry.is_file():
        return None
    if isinstance(entry, Path):
        return zipfile.Path(entry)
    with entry.open("rb") as file:
        content = file.read(MOST_INNER_ZIP_BYTES + 1)
    return zipfile.Path(io.BytesIO(content)) if len(content) <= MOST_INNER_ZIP_BYTES else None


def _entries(folder: Entry) -> list[Entry]:
    kept = [it for it in folder.iterdir() if not re.fullmatch(CLUTTER, it.name)]
    return sorted(kept, key=lambda entry: alphabetical(entry.name))


def _whose(lesson: Lesson, entry: Entry) -> str:
    return pupil_name(lesson, entry.name, entry.is_dir())


def _files(entry: Entry, name: str, depth: int) -> Iterator[Work]:
    ending = PurePosixPath(name.lower()).suffix
    try:
        if folder := _as_folder(entry):
            for inner in _entries(folder) if depth < DEEPEST else ():
                yield from _files(inner, f"{name}/{inner.name}", depth + 1)
        elif entry.is_file():
            with entry.open("rb") as file:
                yield _read(name, ending, file.read(MOST_BYTES + 1))
        else:
            yield Work(name, problem=_("It is not a file that can be read."))
    except OSError as error:
        yield Work(
            name,
            problem=_("It cannot be read: {reason}.").format(
                reason=error.strerror or _("it is damaged")
            ),
        )
    except ZIP_FAULTS:
        yield Work(name, problem=_("The zip is damaged, or has a password."))


def _read(name: str, ending: str, content: bytes) -> Work:
    if ending in DOCUMENTS:
        return Work(
            name, problem=_("It is a word processor's document, not Python. Ask for the .py file.")
        )
    if ending == ".zip":
        return Work(name, problem=_("It is too large to open inside another zip. Unzip the class."))
    if ending in PICTURES:
        return Work(name, problem=_("It is a picture or a PDF, not Python. Ask for the .py file."))
    # A name such as "A.Jones" has no ending of its own, so its text has to tell.
    if ending in OTHERS[:-1] or (ending not in CODE and b"pondlight" not in content):
        return Work(name, problem=_("It is not a Python file. Ask for the .py file."))
    try:
        source = decode(content)
    except PupilError as error:
        return Work(name, problem=f"{str(error)[0].upper()}{str(error)[1:]}")
    return Work(name, source) if source.strip() else Work(name, problem=_("The file is empty."))
