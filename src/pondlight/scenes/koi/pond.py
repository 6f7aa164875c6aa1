"""The pond's space: metres, with y up from the floor and the middle of the floor at 0."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Vectors = NDArray[np.float32]
Records = NDArray[Any]

SIDE, HEIGHT = 18.0, 5.0
STAGE_AREA = 120.0  # square metres of floor that the top-down view shows, whatever its shape
MARGIN = 1.5  # between that and the edge of the pond


def stage_floor(aspect: float) -> tuple[float, float]:
    """Return the width and depth of the floor that fills the top-down view."""
    return math.sqrt(STAGE_AREA * aspect), math.sqrt(STAGE_AREA / aspect)


class Pond(NamedTuple):
    """A box whose every side joins the opposite one. The Flock counts from its corner."""

    width: float
    height: float
    depth: float

    @classmethod
    def under(cls, aspect: float) -> Self:
        width, depth = (max(SIDE, side + 2 * MARGIN) for side in stage_floor(aspect))
        return cls(width, HEIGHT, depth)

    @property
    def middle(self) -> Vector:
        return np.array([self.width / 2, 0, self.depth / 2])

    def shortest(self, offset: Vector) -> Vector:
        """Return an offset along the floor, measured across the wrap where that is shorter."""
        sides = np.array(self) * (1, 0, 1)
        return np.asarray(offset - sides * np.rint(offset / self))
