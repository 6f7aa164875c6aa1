"""Single vectors, with z up. For a handful of things PyGLM is several times quicker than NumPy.

A `Vec` can be changed in place, and things share them, so write `a = a + b` and never `a += b`.
PyGLM reads a tuple or a list in single precision, so write `Vec(*place)` and never `Vec(place)`.
"""

import math
from typing import NamedTuple

from pyglm import glm

from pondlight.core.inputs import Quaternion

Vec = glm.dvec3
ZERO, UP = Vec(0, 0, 0), Vec(0, 0, 1)


def resized(vector: Vec, size: float = 1.0) -> Vec:
    """Return the same direction at another length. Nothing stays nothing."""
    now = glm.length(vector)
    return vector * (size / now) if now > 1e-12 else ZERO


def heading(degrees: float, rise: float = 0.0) -> Vec:
    """Return a direction: 0 is to the right, and 90 is straight ahead."""
    turn, lift = math.radians(degrees), math.radians(rise)
    return Vec(math.cos(turn) * math.cos(lift), math.sin(turn) * math.cos(lift), math.sin(lift))


def turned(turn: Quaternion, vector: Vec) -> Vec:
    x, y, z, w = turn
    return glm.normalize(glm.dquat(w, x, y, z)) * vector


class Axes(NamedTuple):
    """Three directions at right angles, such as a thing's own."""

    x: Vec
    y: Vec
    z: Vec

    def along(self, vector: Vec) -> Vec:
        """Return how far `vector` goes along each axis."""
        return Vec(glm.dot(self.x, vector), glm.dot(self.y, vector), glm.dot(self.z, vector))

    def combined(self, amounts: Vec) -> Vec:
        """Undo `along`."""
        return self.x * amounts.x + self.y * amounts.y + self.z * amounts.z
