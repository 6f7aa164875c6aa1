"""Where the animals stand and the audience sits, for a screen of any shape. y is up."""

import math
from functools import lru_cache

import numpy as np

from pondlight.core.inputs import Point
from pondlight.game.camera import Camera

SPACING, RISER, DEPTH = 2.3, 1.95, 2.5  # between neighbours, and from one row to the next
CHEST = 1.3
PITCH, DISTANCE = math.radians(14), 36.0
PICKED_WITHIN = 1.35


class Layout:
    def __init__(self, aspect: float) -> None:
        wide = aspect >= 1.1
        self.aspect, self.rows = aspect, (5, 5) if wide else (3, 4, 3)
        self.spots = np.array(
            [
                (
                    SPACING * (n - (count - 1) / 2 + wide * (0.25 - row / 2)),
                    RISER * row,
                    -DEPTH * row,
                )
                for row, count in reversed(list(enumerate(self.rows)))
                for n in range(count)
            ]
        )
        width, height = (14.7, 8.5) if wide else (10.6, 11.4)
        self.half_height = max(height, width / aspect) / 2
        self.half = self.half_height * aspect, self.half_height
        self.focus = self.spots.mean(axis=0) + np.array([0, 1.36, 0])
        spread = self.half_height / DISTANCE
        self.camera = Camera.orbit(self.focus, 0, PITCH, DISTANCE, spread, aspect)
        self.chests = self.camera.project(self.spots + np.array([0, CHEST, 0]))
        self.unit = 0.5 / self.half_height  # of the set, in stage heights

    def among_animals(self, aim: Point) -> Point:
        """Spread a hand's reach over the animals and a little beyond, where it can rest."""
        margin = np.array([0.7 / self.aspect, 0.8]) * self.unit
        low, high = self.chests.min(axis=0) - margin, self.chests.max(axis=0) + margin
        x, y = (low + (high - low) * aim).tolist()
        return x, y

    def pick(self, at: Point, before: int | None) -> int | None:
        """Return the animal under a cursor. It clings a little to the one that it was on."""
        apart = np.hypot(*((self.chests - at) * (self.aspect, 0.85)).T) / self.unit
        if before is not None:
            apart[before] -= 0.25
        return int(apart.argmin()) if apart.min() < PICKED_WITHIN else None


@lru_cache(maxsize=4)
def layout_for(aspect: float) -> Layout:
    return Layout(aspect)
