"""Remembers where things have been, for `Screen.trails`."""

from collections import deque

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pondlight.core.world import STEPS_PER_SECOND

MOST_POINTS = 16  # along one trail
JUMP = 200  # a longer move in one step is a wrap round the edge, and draws no line


class Trails:
    """Call `add` once in each update. Removing a thing starts all the trails again."""

    def __init__(self, seconds: float = 0.5) -> None:
        steps = max(round(seconds * STEPS_PER_SECOND), 1)
        self._stride = -(-steps // MOST_POINTS)
        self._past: deque[NDArray[np.float32]] = deque(maxlen=steps + 1)  # the newest first

    def add(self, positions: ArrayLike) -> None:
        now = np.array(positions, np.float32, ndmin=2)
        if self._past and now.shape != (before := self._past[0].shape):
            older = list(self._past) if len(now) > before[0] and now.shape[1:] == before[1:] else []
            self._past.clear()
            unborn = np.full_like(now[before[0] :], np.nan)
            self._past.extend(np.vstack([it, unborn]) for it in older)
        self._past.appendleft(now)

    def restart(self, which: ArrayLike) -> None:
        """Forget where these things have been, by index or mask, as when they are born again."""
        for positions in self._past if np.size(which) else ():
            positions[np.asarray(which)] = np.nan

    def pieces(self) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]:
        """Return starts, ends and strengths from 1 to 0, each by age and then by thing."""
        points = np.array(list(self._past)[:: self._stride] or np.zeros((0, 0, 2)), np.float32)
        newer, older = points[:-1, :, :2], points[1:, :, :2]
        ages = np.arange(len(newer), dtype=np.float32) * self._stride / (self._past.maxlen or 1)
        moved = np.abs(newer - older).max(axis=2, initial=0)
        return newer, older, (1 - ages[:, None]) * (moved < JUMP * self._stride**0.5)
