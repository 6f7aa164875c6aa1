"""Sets marks out: as a table for a class, or as a report on one file."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.marking.rows import Row
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_table
from pondlight.core.files import reading
from pondlight.core.folders import cache_folder
from pondlight.core.messages import _, ngettext


def report(lesson: Lesson, row: Row) -> str:
    met = row.marks.met
    lines = [f"[{'x' if it in met else ' '}] {lesson.translated(it)}" for it in lesson.goals]
    total = len(lesson.goals)
    words = ngettext("{met} of {total} goals met.", "{met} of {total} goals met.", total)
    lines.append(words.format(met=len(met), total=total))
    return "\n".join(filter(None, [*lines, *row.notes, _mistake(row)]))


def table(lesson: Lesson, rows: Sequence[Row]) -> Iterator[list[object]]:
    """Yield the headings, then a row for each pupil."""
    yield [
        _("Pupil"),
        _("Fish"),
        _("Goals met"),
        _("Out of"),
        *lesson.goal_words,
        _("File"),
        _("Note"),
        _("Mistake"),
    ]
    for row in rows:
        met, fish = row.marks.met, row.marks.fish.get("name", "")
        ticks = [_("yes") if goal in met else _("no") for goal in lesson.goals]
        about = row.file, " ".join(row.notes), _mistake(row)
        yield [row.pupil, fish, len(met), len(lesson.goals), *ticks, *about]


def check_replaceable(lesson: Lesson, path: Path) -> None:
    """This lesson's own table may be marked again, unless someone has changed it since."""
    if path.exists() and not _receipt(lesson, path).exists():
        raise UserError(
            _(
                "{path} is another table, or has been edited, and was left as it is. "
                "Choose a new name."
            ).format(path=path)
        )


def save(lesson: Lesson, rows: Sequence[Row], path: Path) -> None:
    write_table(path, table(lesson, rows))
    with suppress(OSError, UserError):  # with no receipt, it is only not replaced next time
        (receipt := _receipt(lesson, path)).parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(lesson: Lesson, path: Path) -> Path:
    """Return the empty file that shows that Pondlight wrote a table with exactly this content."""
    with reading(path), path.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(lesson.file.encode()))
    return cache_folder() / "marks" / digest.hexdigest()


def _mistake(row: Row) -> str:
    return row.marks.mistake.told(PurePosixPath(row.file).name) if row.marks.mistake else ""
