"""Tells when a hand-in is the file of another lesson than the one that is being marked."""

import re
from functools import cache

from pondlight.classroom.lesson import Lesson, built_in
from pondlight.classroom.marking.hand_ins import Work
from pondlight.classroom.marking.pupil_names import LESSON, LESSON_WORD

HEADING = rf"(?i)^#\s*{LESSON_WORD}\s*0*(\d+)\s*(?:$|[:.-])"
LEAST_NEW_LINES = 3  # fewer could match by chance
ALIKE = 0.5  # the share of their lines that two files must have in common


def other_lesson(lesson: Lesson, work: Work) -> int | None:
    """Return the number of the other lesson that this file belongs to, if any.

    Code from a later lesson's starter decides it. Otherwise the heading, name or likeness does.
    """
    source = work.source or ""
    heading, own_heading = (
        it.lstrip().partition("\n")[0].strip() for it in (source, lesson.starter)
    )
    named = re.findall(LESSON, work.name)[-1:]
    if lesson.is_teachers_own:  # its starter may have begun as a copy of any of ours
        numbers = [] if lesson.file.lower() in work.name.lower() else named
        return int(numbers[0]) if numbers and heading != own_heading else None
    if later := _later_starter_in(lesson, source):
        return later
    headed = re.findall(HEADING, heading)
    number = next(map(int, headed + named), None) or _most_like(lesson, source)
    return number if number != lesson.number and number in _lessons() else None


def _later_starter_in(lesson: Lesson, source: str) -> int | None:
    """Return the last lesson whose starter gave this file most of the lines that are new in it."""
    lines, known, found = _code(source), set[str](), None
    for number, (starter, solution) in _lessons().items():
        new = starter - known
        if (
            number > (lesson.number or 0)
            and len(new) >= LEAST_NEW_LINES
            and len(new & lines) > len(new) / 2
        ):
            found = number
        known |= starter | solution
    return found


def _most_like(lesson: Lesson, source: str) -> int | None:
    lines = _code(source)
    likeness = {
        number: max(len(lines & it) / len(lines | it) for it in versions)
        for number, versions in _lessons().items()
    }
    best = max(likeness, key=lambda number: likeness[number])
    clearly = likeness[best] >= max(ALIKE, likeness[lesson.number or 0] + ALIKE / 2)
    return best if clearly else None


@cache
def _lessons() -> dict[int, list[set[str]]]:
    return {it.number or 0: [_code(it.starter), _code(it.solution)] for it in built_in()}


def _code(source: str) -> set[str]:
    return {line.partition("#")[0].replace(" ", "") for line in source.splitlines()} - {""}
