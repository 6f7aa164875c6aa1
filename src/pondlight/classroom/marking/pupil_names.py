"""Works out whose a file or folder is from its name."""

import re
import unicodedata
from pathlib import Path

from pondlight.classroom.lesson import Lesson

CODE = "", ".py", ".pyw", ".txt", ".text", ".python"
DOCUMENTS = ".doc", ".docx", ".odt", ".rtf", ".pages", ".gdoc"
PICTURES = ".png", ".jpg", ".jpeg", ".heic", ".pdf"
OTHERS = ".zip", ".rar", ".7z", ".html", ".ipynb", ".lnk", ".url", ".bak"
ENDINGS = "|".join(re.escape(it) for it in (*CODE[1:], *DOCUMENTS, *PICTURES, *OTHERS))
COPY = r"copy|copie|copia|kopie|cópia|kopia"
COPIES = rf"(?i)^({COPY}) (of|de|di|von|van) |[ _-]+({COPY})( ?\(?\d+\)?)?$| ?\(\d+\)$"
LESSON_WORD = "(?:lesson|lecci[oó]n|le[cç]on|lektion)"
LESSON = rf"(?i)(?<![a-z]){LESSON_WORD}[\s_-]*0*(\d+)"
VERSION = r"(?i)[ _-]+(v(ersion)? ?\d+|(final|draft|fixed|finished|backup|attempt) ?\d*)$"
# Moodle and Canvas add the pupil's number, and more after it.
SCHOOL_SYSTEM = r"(?i)(.+?)_(?:late_)?(\d+)_(?:assignsubmission|\d+_)"
# A name that is made of these words alone is nobody's.
GENERIC = [
    "all",
    "answer",
    "assignment",
    "attempt",
    "backup",
    "code",
    "copy",
    "desktop",
    "document",
    "done",
    "download",
    "draft",
    "early",
    "export",
    "file",
    "final",
    "finished",
    "first",
    "fish",
    "fixed",
    "folder",
    "hand",
    "homework",
    "in",
    "late",
    "latest",
    "main",
    "marked",
    "my",
    "myfish",
    "new",
    "old",
    "pondlight",
    "program",
    "project",
    "pupil",
    "py",
    "python",
    "second",
    "solution",
    "src",
    "starter",
    "student",
    "submission",
    "submitted",
    "tank",
    "task",
    "test",
    "try",
    "untitled",
    "v",
    "version",
    "work",
    "working",
]
CLASS = r"(?i)\d{1,2} ?[a-z]{1,2}\d?|(.* )?(year|grade|class|form|set|group|period|table)( .*)?"


def pupil_name(lesson: Lesson, name: str, is_folder: bool) -> str:
    """Return the pupil's name in "Copy of Zoë lesson_1 (2).py.txt", or "" if there is none."""
    name = unicodedata.normalize("NFC", name).lstrip(".")
    if numbered := re.match(SCHOOL_SYSTEM, name):
        return numbered[1]
    if not is_folder:
        name = re.sub(rf"(?i)({ENDINGS})+$", "", name)
        while (shorter := re.sub(VERSION, "", re.sub(COPIES, "", name))) != name:
            name = shorter
    own_name = re.escape(Path(lesson.file).stem).replace("_", r"[\s_-]*")
    name = re.sub(rf"(?i)(?<![a-z]){own_name}(?![a-z\d])", " ", re.sub(LESSON, " ", name))
    name = " ".join(name.split()).strip(" _-")
    if re.fullmatch(r"(?i)(pupil|student)[\W_]*\d+", name):
        return name
    words = re.findall(r"[^\W\d_]+", name.lower())
    return "" if words and all(it.removesuffix("s") in GENERIC for it in words) else name


def pupil_number(name: str) -> str:
    """Return the number by which a school's system tells two pupils of one name apart."""
    numbered = re.match(SCHOOL_SYSTEM, name)
    return numbered[2] if numbered else ""


def is_class_name(name: str) -> bool:
    return bool(re.fullmatch(CLASS, name))


def same_form(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())
