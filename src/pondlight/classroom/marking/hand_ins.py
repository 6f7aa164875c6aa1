"""Finds each pupil's work in a class's folder, however it was named, saved or zipped."""

import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.sandbox.mistake import MOST_BYTES, decode
from pondlight.classroom.simple.errors import PupilError
from pondlight.core.errors import UserError
from pondlight.core.files import reading

MOST_PUPILS, MOST_FILES, DEEPEST = 500, 200, 5  # files and folders within one pupil's hand-in
CODE = "", ".py", ".pyw", ".txt", ".text", ".python"
DOCUMENTS = ".doc", ".docx", ".odt", ".rtf", ".pages", ".gdoc"
PICTURES = ".png", ".jpg", ".jpeg", ".heic", ".pdf"
OTHERS = ".zip", ".rar", ".7z", ".html", ".ipynb", ".lnk", ".url", ".bak"
ENDINGS = "|".join(re.escape(it) for it in (*CODE[1:], *DOCUMENTS, *PICTURES, *OTHERS))
# What computers, editors and Pondlight itself leave in a folder.
CLUTTER = (
    r"(?i)\..*|__pycache__|__MACOSX|~\$.*|.*~|thumbs\.db|desktop\.ini|venv|.*\.(csv|xlsx|ods|pyc)"
    r"|.*_(page|notes)\.html|fish_sheet\.pdf"
)
COPY = r"copy|copie|copia|kopie|cópia|kopia"
COPIES = rf"(?i)^({COPY}) (of|de|di|von|van) |[ _-]+({COPY})( ?\(?\d+\)?)?$| ?\(\d+\)$"
LESSON = r"(?i)(?<![a-z])lesson[\s_-]*0*(\d+)"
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


def class_hand_ins(lesson: Lesson, folder: Path) -> list[HandIn]:
    """Return a hand-in for each pupil. `folder` may be a zip of one."""
    with reading(folder):
        entries = _entries(_opened(folder))
        # Unzipping a class often puts one more folder round it.
        while len(entries) == 1 and entries[0].is_dir() and _holds_a_class(lesson, entries[0]):
            entries = _entries(entries[0])
    if len(entries) > MOST_PUPILS:
        raise UserError(f"{folder} has over {MOST_PUPILS} hand-ins. Give one class's folder.")
    found: dict[str, HandIn] = {}
    for entry in entries:
        pupil = _whose(lesson, entry)
        key = " ".join(pupil.casefold().replace("_", " ").split()) or f"/{entry.name}"
        hand_in = found.setdefault(key, HandIn(pupil or entry.name, bool(pupil)))
        hand_in.files += islice(_files(entry, entry.name, 0), MOST_FILES)
    if not any(hand_in.files for hand_in in found.values()):
        raise UserError(
            f"There is no pupil's work in {folder}. It should hold a folder for each pupil, with "
            f"{lesson.file} inside, or a .py file named after each pupil."
        )
    return list(found.values())


def single_hand_in(lesson: Lesson, path: Path) -> HandIn:
    with reading(path):
        path.open("rb").close()
    files = islice(_files(path, path.name, 0), MOST_FILES)
    return HandIn(_whose(lesson, path) or path.stem, files=list(files))


def is_class(lesson: Lesson, path: Path) -> bool:
    if path.suffix.lower() != ".zip" or not zipfile.is_zipfile(path):
        return path.is_dir()
    entries = _entries(folder := _opened(path))
    while len(entries) == 1 and entries[0].is_dir():
        entries = _entries(folder := entries[0])
    return _holds_a_class(lesson, folder)


def _opened(path: Path) -> Entry:
    try:
        return path if path.is_dir() else zipfile.Path(path)
    except zipfile.BadZipFile:
        raise UserError(f"{path} is damaged. Download it again.") from None


def _holds_a_class(lesson: Lesson, folder: Entry) -> bool:
    pupils = [_whose(lesson, it) for it in _entries(folder)]
    return sum(map(bool, pupils)) > max(len(pupils) / 2, 1)


def _entries(folder: Entry) -> list[Entry]:
    kept = [it for it in folder.iterdir() if not re.fullmatch(CLUTTER, it.name)]
    return sorted(kept, key=lambda entry: entry.name.casefold())


def _whose(lesson: Lesson, entry: Entry) -> str:
    """Return the pupil's name in "Copy of Zoë lesson_1 (2).py.txt", or "" if there is none."""
    name = unicodedata.normalize("NFC", entry.name)
    if not entry.is_dir():
        name = re.sub(rf"(?i)({ENDINGS})+$", "", name)
        while (shorter := re.sub(COPIES, "", name)) != name:
            name = shorter
    own_name = re.escape(Path(lesson.file).stem).replace("_", r"[\s_-]*")
    name = re.sub(rf"(?i)(?<![a-z]){own_name}(?![a-z\d])", " ", re.sub(LESSON, " ", name))
    name = " ".join(name.split()).strip(" _-")
    return (
        "" if re.fullmatch(r"(?i)(untitled|main|solution|starter|my.?fish)\W*\d*", name) else name
    )


def _files(entry: Entry, name: str, depth: int) -> Iterator[Work]:
    ending = PurePosixPath(name.lower()).suffix
    try:
        if ending == ".zip" and isinstance(entry, Path) and entry.is_file():
            with zipfile.ZipFile(entry) as archive:
                yield from _files(zipfile.Path(archive), name, depth)
        elif entry.is_dir():
            for inner in _entries(entry) if depth < DEEPEST else ():
                yield from _files(inner, f"{name}/{inner.name}", depth + 1)
        elif entry.is_file():
            with entry.open("rb") as file:
                yield _read(name, ending, file.read(MOST_BYTES + 1))
        else:
            yield Work(name, problem="It is not a file that can be read.")
    except OSError as error:
        yield Work(name, problem=f"It cannot be read: {error.strerror or 'it is damaged'}.")
    except ZIP_FAULTS:
        yield Work(name, problem="The zip is damaged, or has a password.")


def _read(name: str, ending: str, content: bytes) -> Work:
    ask = "Ask for the .py file."
    if ending in DOCUMENTS:
        return Work(name, problem=f"It is a word processor's document, not Python. {ask}")
    if ending in PICTURES:
        return Work(name, problem=f"It is a picture or a PDF, not Python. {ask}")
    # A name such as "A.Jones" has no ending of its own, so its text has to tell.
    if ending in OTHERS[:-1] or (ending not in CODE and b"pondlight" not in content):
        return Work(name, problem=f"It is not a Python file. {ask}")
    try:
        source = decode(content)
    except PupilError as error:
        return Work(name, problem=f"{str(error)[0].upper()}{str(error)[1:]}")
    return Work(name, source) if source.strip() else Work(name, problem="The file is empty.")
