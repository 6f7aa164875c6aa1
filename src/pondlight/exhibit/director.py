"""Decides when an exhibit moves to its next scene. It has no window and no clock of its own."""

from enum import Enum, auto

from pondlight.exhibit.programme import Programme

RESULT_SECONDS = 6.0  # for which a game's result stays, once its time is up


class Cue(Enum):
    NEXT = auto()
    AGAIN = auto()  # someone has come up to a demonstration, and gets a game of their own


class Director:
    def __init__(self, programme: Programme, act: int = 0) -> None:
        self._acts, self._settings = programme.acts, programme.settings
        self._empty_for = self._settings.empty_seconds
        self.begin(act)

    @property
    def attracting(self) -> bool:
        return self._empty_for >= self._settings.empty_seconds

    def begin(self, act: int) -> None:
        self.act, self.seconds = act % len(self._acts), 0.0
        self._played, self._over_for = False, 0.0

    def advance(self, elapsed: float, someone: bool, finished: bool) -> Cue | None:
        """`finished` says whether a game is showing its result."""
        act, was_attracting = self._acts[self.act], self.attracting
        self.seconds += elapsed
        self._empty_for = 0.0 if someone else self._empty_for + elapsed
        self._over_for = self._over_for + elapsed if finished else 0.0
        late = self.seconds - act.seconds
        if not act.scene.seats:
            return Cue.NEXT if late >= 0 else None
        self._played |= someone
        if self.attracting:
            return Cue.NEXT if late >= 0 or self._played else None
        if was_attracting:
            return Cue.AGAIN
        done = self._over_for >= RESULT_SECONDS or not self._played
        return Cue.NEXT if late >= (0 if done else 60 * self._settings.overrun_minutes) else None
