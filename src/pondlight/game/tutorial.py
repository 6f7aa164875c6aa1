"""Takes a new player through a game, one lesson at a time. An overlay has the lessons' words."""

from collections.abc import Sequence
from typing import NamedTuple

from pondlight.core.world import DT


class Lesson(NamedTuple):
    id: str
    events: tuple[str, ...] = ()  # any one of these shows that it has been learnt
    patience: float = 30.0  # seconds until the next comes anyway, so that nobody is held up
    about: tuple[str, ...] = ()  # the actions or things that an overlay should point out


class Tutorial:
    def __init__(self, lessons: Sequence[Lesson], praise_seconds: float = 0.0) -> None:
        self.lessons, self._praise_seconds = lessons, praise_seconds
        self.number, self.seconds = 0, 0.0
        self.praised = 0.0  # seconds since this lesson was learnt
        self._learnt = False

    @property
    def lesson(self) -> Lesson | None:
        """None once it is over."""
        return self.lessons[self.number] if self.number < len(self.lessons) else None

    def has_come_to(self, action: str) -> bool:
        return any(action in lesson.about for lesson in self.lessons[: self.number + 1])

    def hear(self, event: str) -> None:
        self._learnt |= bool(self.lesson and event in self.lesson.events)
        if self._learnt and not self._praise_seconds:
            self._next()

    def step(self) -> Lesson | None:
        """Return the lesson that has just been learnt, if there is praise to give for one."""
        if not (lesson := self.lesson):
            return None
        just_learnt = self._learnt and not self.praised
        self.seconds, self.praised = self.seconds + DT, self.praised + DT * self._learnt
        if self.praised > self._praise_seconds or self.seconds > lesson.patience:
            self._next()
        return lesson if just_learnt else None

    def _next(self) -> None:
        self.number, self.seconds, self.praised, self._learnt = self.number + 1, 0.0, 0.0, False
