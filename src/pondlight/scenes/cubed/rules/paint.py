"""Which faces have been touched, the score for them, and the drips that a runner leaves."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pondlight.core.inputs import Point
from pondlight.scenes.cubed.rules.cube import Cube
from pondlight.scenes.cubed.rules.ground import BODY, Ground
from pondlight.scenes.cubed.rules.tiles import LID

REACH = BODY + 0.16  # a brush past is enough
FULL_SCORE = 10_000
SPEED_BONUS = 0.25  # on a face painted at once; it halves by the time of par
PAR_SECONDS_A_FACE = 0.4
DRIP_SECONDS = 9.0


@dataclass(slots=True)
class Drip:
    face: int
    at: Point
    time: float


class Paint:
    def __init__(self, cube: Cube) -> None:
        self._counted = cube.counted
        self.on = np.zeros_like(cube.counted)  # by solid and face
        self.total, self.count = int(cube.counted.sum()), 0
        self._worth = 0.0

    @property
    def share(self) -> float:
        return self.count / self.total

    @property
    def score(self) -> int:
        return round(FULL_SCORE * self._worth / self.total)

    def touch(
        self, ground: Ground, x: float, y: float, z: float, time: float
    ) -> list[tuple[int, int]]:
        """Paint all that a body touches, and return the solids and faces that were bare."""
        fresh = [it for it in _touched(ground, x, y, z) if self._counted[it] and not self.on[it]]
        for face in fresh:
            self.on[face] = True
            self.count += 1
            self._worth += 1 + SPEED_BONUS / (1 + time / (PAR_SECONDS_A_FACE * self.total))
        return fresh


def _touched(ground: Ground, x: float, y: float, z: float) -> Iterator[tuple[int, int]]:
    if z < REACH:
        yield ground.floor(x, y), LID
    for block in ground.near(x, y, REACH):
        if z < block.height:
            outside = x > block.east, x < block.west, y > block.north, y < block.south
            yield from ((block.solid, block.faces[way]) for way in range(4) if outside[way])
        elif z < block.height + REACH and block.under(x, y, BODY):
            yield block.solid, LID
