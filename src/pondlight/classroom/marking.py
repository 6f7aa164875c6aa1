"""Runs a lesson's goals on pupils' files, with no window."""

import io
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pondlight.classroom.lesson import Lesson, built_in
from pondlight.classroom.running.mistake import MOST_BYTES, Mistake, decode
from pondlight.classroom.running.run import Run
from pondlight.classroom.simple.slips import Slip
from pondlight.core.errors import UserError
from pondlight.core.files import put_table, read_text, reading

LONGEST_SECONDS = 30.0  # for one file
MOST_PUPILS = 500
MOST_CUTS = 5


@dataclass(frozen=True)
class Marks:
    met: frozenset[str] = frozenset()
    mistake: Mistake | None = None
    fish: dict[str, Any] = field(default_factory=dict)  # the pupil's own


def mark(lesson: Lesson, path: Path) -> Marks:
    try:
        return _run(lesson, _read(path), path.parent, marking=True)
    except Slip as slip:
        return Marks(mistake=Mistake(str(slip)))


def own_fish(lesson: Lesson, path: Path) -> dict[str, Any]:
    """Return the pupil's fish. If the bell left a mistake in the file, go by the lines above it."""
    with suppress(Slip):
        source = _read(path)
        for _ in range(MOST_CUTS):
            marks = _run(lesson, source, path.parent, marking=False)
            if not (marks.mistake and marks.mistake.line):
                return marks.fish
            source = "\n".join(source.split("\n")[: marks.mistake.line - 1])
    return {}


def _read(path: Path) -> str:
    with reading(path), path.open("rb") as file:
        return decode(file.read(MOST_BYTES + 1))


def _run(lesson: Lesson, source: str, folder: Path, marking: bool) -> Marks:
    with closing(Run(source, lesson, folder, marking=marking)) as run:
        answer = run.answer(LONGEST_SECONDS) or Mistake("this is too slow for the tank to run.")
    if isinstance(answer, Mistake):
        return Marks(mistake=answer)
    return Marks(frozenset(answer["met"]), None, answer["own"] or {})


def class_files(lesson: Lesson, folder: Path) -> dict[str, Path | None]:
    """Return each pupil's file, from a folder for each pupil or a file named after each."""
    others = {it.file.lower() for it in built_in()} - {lesson.file.lower()}
    found: dict[str, Path | None] = {}
    with reading(folder):
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name.casefold())
    for entry in (entry for entry in entries if not entry.name.startswith((".", "__"))):
        if entry.is_dir():
            found[entry.name] = _own_file(lesson, entry, others)
        elif entry.suffix.lower() == ".py" and not _is_for(entry, others):
            found[entry.name if entry.stem in found else entry.stem] = entry
    if not any(found.values()):
        raise UserError(
            f"There is no pupil's work in {folder}. It should hold a folder for each pupil, with "
            f"{lesson.file} inside, or a .py file named after each pupil."
        )
    if len(found) > MOST_PUPILS:
        raise UserError(f"{folder} has over {MOST_PUPILS} pupils. Give one class's folder.")
    return found


def _is_for(path: Path, files: set[str]) -> bool:
    def bare(name: str) -> str:
        return re.sub(r"[\s_-]", "", name.lower())

    return any(bare(Path(name).stem) in bare(path.name) for name in files)


def _own_file(lesson: Lesson, folder: Path, others: set[str]) -> Path | None:
    """Return the lesson's file, or else the only one that could be it under another name."""
    near = [it for pattern in ("*", "*/*", "*/*/*") for it in sorted(folder.glob(pattern))]
    files = [it for it in near if re.fullmatch(r"(?i)[^.].*\.py(\.txt)?", it.name) and it.is_file()]
    if named := [it for it in files if it.name.lower() == lesson.file.lower()]:
        return named[0]
    renamed = [it for it in files if _is_for(it, {lesson.file.lower()})]
    spare = renamed or [it for it in files if not _is_for(it, others)]
    return spare[0] if len(spare) == 1 else None


def mark_class(lesson: Lesson, files: dict[str, Path | None]) -> dict[str, Marks]:
    marks = {}
    for pupil, path in files.items():
        try:
            missing = Marks(mistake=Mistake("there is no such file."))
            marks[pupil] = mark(lesson, path) if path else missing
        except UserError as error:
            marks[pupil] = Marks(mistake=Mistake(str(error)))
    return marks


def report(lesson: Lesson, path: Path, marks: Marks) -> str:
    lines = [f"[{'x' if goal in marks.met else ' '}] {goal}" for goal in lesson.goals]
    lines.append(f"{len(marks.met)} of {len(lesson.goals)} goals met.")
    return "\n".join([*lines, marks.mistake.told(path.name)] if marks.mistake else lines)


def headings(lesson: Lesson) -> list[str]:
    return ["Pupil", "Fish", "Goals met", "Out of", *lesson.goals, "Mistake"]


def check_replaceable(lesson: Lesson, path: Path) -> None:
    """This lesson's own table may be marked again, unless a column has been added to it."""
    if path.exists():
        ours = io.StringIO()
        put_table(ours, [headings(lesson)])
        if not read_text(path).startswith(ours.getvalue()):
            raise UserError(f"{path} is another table, and was left as it is. Choose a new name.")


def table(
    lesson: Lesson, files: dict[str, Path | None], marks: dict[str, Marks]
) -> Iterator[list[object]]:
    """Yield the headings, then a row for each pupil."""
    yield [*headings(lesson)]
    for pupil, got in marks.items():
        ticks = ["yes" if goal in got.met else "no" for goal in lesson.goals]
        file_name = (files[pupil] or Path(lesson.file)).name
        mistake = got.mistake.told(file_name) if got.mistake else ""
        yield [pupil, got.fish.get("name", ""), len(got.met), len(lesson.goals), *ticks, mistake]
