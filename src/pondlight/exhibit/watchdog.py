"""Telling a frozen show from a slow one. It has no clock of its own."""

from collections import deque
from typing import NamedTuple


class Limits(NamedTuple):
    silent: float  # seconds with no sign of life from the process
    stalled: float  # seconds in which it lives, but draws no frame


PLAYING = Limits(5.0, 30.0)
LOADING = Limits(20.0, 120.0)
FIRST_LOADING = Limits(120.0, 300.0)  # a scene's first opening may have to compile
SLOW_FRAMES = 4  # a show may always take this many times its slowest recent frame
MOST_SLACK = 8
LONGEST_TICK = 1.0  # seconds; a longer one is the machine's sleep, not the show's silence


class Watchdog:
    def __init__(self) -> None:
        self._slack = 1
        self._frames: deque[float] = deque([0.0], maxlen=200)  # seconds that each took
        self.expect(FIRST_LOADING)

    def expect(self, limits: Limits) -> None:
        self._limits, self._silent, self._stalled = limits, 0.0, 0.0

    def hear_pulse(self) -> None:
        self._silent = 0.0

    def hear_frame(self) -> None:
        if self._limits is PLAYING:
            self._frames.append(self._stalled)
        self.expect(PLAYING)

    def is_frozen_after(self, seconds: float) -> bool:
        seconds = min(seconds, LONGEST_TICK)
        self._silent, self._stalled = self._silent + seconds, self._stalled + seconds
        return self.is_stalled or self._silent > self._allowed(self._limits.silent)

    @property
    def is_stalled(self) -> bool:
        return self._stalled > self._allowed(self._limits.stalled)

    def _allowed(self, limit: float) -> float:
        return max(self._slack * limit, SLOW_FRAMES * max(self._frames))

    def allow_longer(self) -> None:
        """Call this after a freeze, in case the show was only slower still."""
        self._slack = min(2 * self._slack, MOST_SLACK)

    def allow_usual(self) -> None:
        self._slack = 1
