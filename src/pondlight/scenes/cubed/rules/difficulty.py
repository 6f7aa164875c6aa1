"""How the guards get harder as the cube fills with paint."""

import math
from typing import NamedTuple


class Difficulty(NamedTuple):
    crowd: float  # times the guards that the run began with
    speed: float  # on patrol
    sight: float
    half_angle: float
    hearing: float
    charge_seconds: float


FIRST = Difficulty(1.0, 1.4, 4.2, math.radians(30), 3.0, 1.5)
LAST = Difficulty(4.0, 3.2, 8.0, math.radians(55), 6.5, 0.35)
CURVE = 1.5  # the second half is much steeper than the first


def difficulty(painted: float) -> Difficulty:
    level = painted**CURVE
    return Difficulty(*(a + (b - a) * level for a, b in zip(FIRST, LAST, strict=True)))
