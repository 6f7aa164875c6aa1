"""Three numbers in a tuple. For a handful of orbs that is several times quicker than NumPy.

On a stage, x is across, y is ahead and z is up.
"""

import math

from pondlight.core.inputs import Quaternion, Vector

ZERO: Vector = (0.0, 0.0, 0.0)
UP: Vector = (0.0, 0.0, 1.0)
Axes = tuple[Vector, Vector, Vector]


def add(a: Vector, b: Vector, times: float = 1.0) -> Vector:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def sub(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(a: Vector, times: float) -> Vector:
    return a[0] * times, a[1] * times, a[2] * times


def between(a: Vector, b: Vector, share: float) -> Vector:
    return add(a, sub(b, a), share)


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length(a: Vector) -> float:
    return math.hypot(*a)


def resized(a: Vector, size: float = 1.0) -> Vector:
    """Return the same direction at another length. Nothing stays nothing."""
    now = math.hypot(*a)
    return scaled(a, size / now) if now > 1e-12 else ZERO


def heading(degrees: float, rise: float = 0.0) -> Vector:
    """Return a direction: 0 is to the right, and 90 is straight ahead."""
    turn, lift = math.radians(degrees), math.radians(rise)
    return math.cos(turn) * math.cos(lift), math.sin(turn) * math.cos(lift), math.sin(lift)


def along(axes: Axes, a: Vector) -> Vector:
    """Return how far `a` goes along each axis."""
    return dot(axes[0], a), dot(axes[1], a), dot(axes[2], a)


def combined(axes: Axes, a: Vector) -> Vector:
    """Undo `along`."""
    return add(add(scaled(axes[0], a[0]), axes[1], a[1]), axes[2], a[2])


def turned(turn: Quaternion, a: Vector) -> Vector:
    size = sum(part * part for part in turn) or 1.0
    axis = turn[:3]
    return add(a, cross(axis, add(cross(axis, a), a, turn[3])), 2 / size)
