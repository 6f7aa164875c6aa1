"""What the parts of the view share."""

from pathlib import Path

import numpy as np

from pondlight.core.world import STEPS_PER_SECOND
from pondlight.gfx.gpu import LOOP_SECONDS
from pondlight.gfx.shader import Strips
from pondlight.scenes.koi.pond import Vector

SHADERS = Path(__file__).parent / "shaders"


class Passing:
    """Things that last some seconds and then go. A row's last number is when it began."""

    def __init__(self, strips: Strips, columns: int, seconds: float, most: int) -> None:
        self.strips, self._seconds, self._most = strips, seconds, most
        self._rows, self._ends = np.empty((0, columns), np.float32), np.empty(0)
        self._loaded = False

    @property
    def room(self) -> int:
        return self._most - len(self._rows)

    def add(self, rows: Vector, step: int) -> None:
        """Start as many as there is room for. `rows` lack the last column."""
        rows, time = rows[: self.room], step / STEPS_PER_SECOND
        began = np.full(len(rows), time % LOOP_SECONDS / LOOP_SECONDS)
        self._rows = np.vstack([self._rows, np.column_stack([rows, began])], dtype=np.float32)
        self._ends = np.append(self._ends, np.full(len(rows), time + self._seconds))
        self._loaded = False

    def expire(self, time: float) -> None:
        if over := int(np.searchsorted(self._ends, time)):
            self._rows, self._ends, self._loaded = self._rows[over:], self._ends[over:], False

    def draw(self) -> None:
        if not self._loaded:
            self.strips.load(self._rows)
            self._loaded = True
        self.strips.draw(uLasts=self._seconds)
