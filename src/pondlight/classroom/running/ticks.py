"""The goals that the window shows as met: those that `learn check` would give the saved file."""

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.running.marks import Marking, Marks
from pondlight.core.mistakes import Mistake


class Ticks:
    """A teacher's own goal may need what marking never does, such as fifty clicks.

    If marking does not give a goal to the lesson's own solution, it ticks when it happens live.
    """

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self.judges_live = lesson.is_teachers_own and bool(lesson.goals)
        self.met_live: set[str] = set()
        self._solution = Marking(lesson, lesson.solution) if self.judges_live else None
        self._marking: Marking | None = None
        self._marks = Marks()

    @property
    def met(self) -> set[str]:
        solved = self._solution and self._solution.result()
        return {*self._marks.met, *(self.met_live - solved.met if solved else ())}

    def mark(self, source: str | None) -> None:
        """Start on a newly saved file. None is one that cannot be read."""
        if self._marking:
            self._marking.close()
        self._marking = Marking(self._lesson, source) if source and self._lesson.goals else None
        if not self._marking:
            self._marks = Marks()

    def poll(self) -> tuple[str, Mistake] | None:
        """Take the marks if they have come. If they name a mistake, return the text and that."""
        if not (marking := self._marking) or not (marks := marking.result()):
            return None
        self._marks, self._marking = marks, None
        return (marking.source, marks.mistake) if marks.mistake else None

    def close(self) -> None:
        for marking in filter(None, (self._solution, self._marking)):
            marking.close()
