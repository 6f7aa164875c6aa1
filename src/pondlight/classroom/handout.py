"""Puts a lesson's file and page into a pupil's folder, and never over their work."""

import json
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from pondlight.classroom import pages
from pondlight.classroom.lesson import Lesson, built_in
from pondlight.classroom.running.marks import mark_source
from pondlight.classroom.running.workers import FRESH, Workers
from pondlight.classroom.sandbox.mistake import MOST_BYTES, decode
from pondlight.classroom.simple.errors import PupilError
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.files import read_text
from pondlight.core.messages import _

OWN_FISH = re.compile(r"^my_fish = Fish\(\".*\)$", re.MULTILINE)
DEFAULT_LOOKS = {"shape": "round", "pattern": "plain"}


def hand_out(lesson: Lesson, folder: Path, workers: Workers = FRESH) -> Path:
    """Return the pupil's file."""
    path = folder / lesson.file
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            raise UserError(
                _("{path} is a folder. Rename it, or choose another --folder.").format(path=path)
            )
        if path.exists() or path.is_symlink():
            return path
        starter = lesson.translated_file("starter.py")
        if OWN_FISH.search(starter) and (fish := _last_fish(lesson, folder, workers)):
            starter = OWN_FISH.sub(lambda _: _fish_code(fish), starter, count=1)
        with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
            file.write(starter)
    return path


def write_page(lesson: Lesson, folder: Path) -> Path | None:
    """Write the pupil's page beside their file, if the lesson has one."""
    if not (lesson.folder / "page.md").exists():
        return None
    return _write(folder / f"{Path(lesson.file).stem}_page.html", pages.pupil_page(lesson))


def write_notes(lesson: Lesson, folder: Path) -> Path:
    return _write(folder / f"{Path(lesson.file).stem}_notes.html", pages.teacher_page(lesson))


def _write(path: Path, page: str) -> Path:
    """A page of ours is brought up to date. Any other file of that name is left alone."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        ours = not path.exists() or path.read_bytes().startswith(pages.START.encode())
    if ours:
        write_text(path, page)
    return path


def copy_lesson(lesson: Lesson, folder: Path) -> None:
    """Make a teacher's own copy, which can be edited even where the install cannot."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise UserError(_("{folder} is not empty. Name a new folder.").format(folder=folder))
        for path in filter(Path.is_file, lesson.folder.iterdir()):
            shutil.copyfile(path, folder / path.name)
        if not lesson.is_teachers_own:
            _translate_copy(lesson, folder)
        # Under the old name, a pupil who had done that lesson would never be given this one.
        settings, stem = folder / "lesson.toml", re.sub(r"\W+", "_", folder.resolve().name)
        write_text(
            settings, read_text(settings).replace(lesson.file, f"{stem}.py"), keep_spare=False
        )


def _translate_copy(lesson: Lesson, folder: Path) -> None:
    """A teacher's own lesson is shown as written, so a copy is made in the teacher's language."""
    for path in folder.iterdir():
        if path.name in ("lesson.toml", "goals.py"):
            text = lesson.text(path.name)
            for words in lesson.title, lesson.idea, *lesson.goals:
                text = text.replace(f'"{words}"', f'"{_(words)}"')
            write_text(path, text, keep_spare=False)
        elif path.suffix in (".md", ".py"):
            write_text(path, lesson.translated_file(path.name), keep_spare=False)


def _last_fish(lesson: Lesson, folder: Path, workers: Workers) -> dict[str, Any]:
    """Return the pupil's fish from the latest earlier lesson that has one."""
    earlier = built_in()[: lesson.number - 1 if lesson.number else None]
    for before in reversed(earlier):
        with suppress(OSError, PupilError), (folder / before.file).open("rb") as file:
            source = decode(file.read(MOST_BYTES + 1))
            if fish := mark_source(before, source, fish_only=True, workers=workers).fish:
                return fish
    return {}


def _fish_code(fish: dict[str, Any]) -> str:
    typed = {name: json.dumps(value, ensure_ascii=False) for name, value in fish.items()}
    call = "my_fish = Fish({name}, size={size}, speed={speed}, colour={colour})"  # not translated
    call = call.format(**typed)
    looks = (
        f"my_fish.{name} = {typed[name]}"
        for name in DEFAULT_LOOKS
        if fish[name] != DEFAULT_LOOKS[name]
    )
    return "\n".join([call, *looks])
