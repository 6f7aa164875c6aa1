"""Marks each pupil's hand-in, choosing the file that counts and noting anything odd."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.marking.hand_ins import HandIn, Work
from pondlight.classroom.marking.other_lessons import other_lesson
from pondlight.classroom.running.marks import Marks, mark_source
from pondlight.core.cores import usable_cores
from pondlight.core.messages import _, ngettext

MOST_VERSIONS, MOST_NOTED, MOST_AT_ONCE = 20, 4, 8


@dataclass(frozen=True)
class Row:
    pupil: str
    file: str = ""  # the one that counts
    marks: Marks = field(default_factory=Marks)
    notes: Sequence[str] = ()


def mark_class(lesson: Lesson, hand_ins: Sequence[HandIn]) -> list[Row]:
    pool = ThreadPoolExecutor(min(usable_cores(), MOST_AT_ONCE))
    try:
        return list(pool.map(partial(mark_hand_in, lesson), hand_ins))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # after Ctrl-C


def mark_hand_in(lesson: Lesson, hand_in: HandIn) -> Row:
    notes = [] if hand_in.is_named else [_("Its name does not say whose it is.")]
    if folder := hand_in.shared_folder:
        notes.append(
            _("{folder} holds work under several names, so each has a row of its own.").format(
                folder=folder
            )
        )
    readable = {work: other_lesson(lesson, work) for work in hand_in.files if work.source}
    unreadable = [work for work in hand_in.files if not work.source]
    own = [work for work, other in readable.items() if not other]
    # A pupil may have carried on in an earlier file. A later starter would tick goals for nothing.
    earlier = [it for it, other in readable.items() if other and other < (lesson.number or 100)]
    versions = own or earlier
    if not versions:
        notes += [
            _("{name} is lesson {lesson}'s work, so it is not marked.").format(
                name=it.name, lesson=readable[it]
            )
            for it in readable
        ]
        notes = notes[:MOST_NOTED] + _problems(unreadable, alone=len(hand_in.files) == 1)
        file = next((it.name for it in (*unreadable, *readable)), "")
        return Row(
            hand_in.pupil, file, notes=notes if file else [*notes, _("Nothing was handed in.")]
        )

    versions.sort(key=lambda it: not it.name.lower().endswith(lesson.file.lower()))
    marked = {it: mark_source(lesson, it.source or "") for it in versions[:MOST_VERSIONS]}
    best = max(marked, key=lambda it: (len(marked[it].met), not marked[it].mistake))
    if own and len(marked[best].met) < len(lesson.goals):
        for work in earlier[:MOST_VERSIONS]:
            if len((marks := mark_source(lesson, work.source or "")).met) > len(marked[best].met):
                best, marked[work] = work, marks
    if best in earlier:
        notes.append(
            _("This looks like lesson {lesson}'s file. It was marked all the same.").format(
                lesson=readable[best]
            )
        )
    elif lesson.is_starter(best.source or ""):
        notes.append(_("It is the starter, unchanged."))
    if own and len(marked) > 1:
        others = ", ".join(
            _("{name} met {count}").format(name=it.name, count=len(marked[it].met))
            for it in marked
            if it != best
        )
        words = ngettext(
            "There is {count} version, and the best counts. {others}.",
            "There are {count} versions, and the best counts. {others}.",
            len(marked),
        )
        notes.append(words.format(count=len(marked), others=others))
    if len(versions) > MOST_VERSIONS:
        notes.append(_("Only {most} of the files were marked.").format(most=MOST_VERSIONS))
    if len(marked[best].met) < len(lesson.goals):  # the better version may be one of these
        notes += _problems(unreadable, alone=False)
    return Row(hand_in.pupil, best.name, marked[best], notes)


def _problems(unreadable: list[Work], alone: bool) -> list[str]:
    return [it.problem if alone else f"{it.name}: {it.problem}" for it in unreadable[:MOST_NOTED]]
