"""Small sums on single numbers and arrays."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pondlight.core.inputs import Point

Floats = NDArray[np.float64]
N = TypeVar("N", float, NDArray[Any])


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


def share_between(value: float, low: float, high: float) -> float:
    """Return how far `value` is from `low` to `high`, from 0 to 1."""
    return clamp((value - low) / (high - low))


def toward(value: float, goal: float, most: float) -> float:
    """Move towards a goal, by no more than `most`."""
    return value + clamp(goal - value, -most, most)


def lerp(start: N, end: N, share: float) -> N:
    between: N = start + (end - start) * share
    return between


def lerp_point(start: Point, end: Point, share: float) -> Point:
    return lerp(start[0], end[0], share), lerp(start[1], end[1], share)


def wrapped(angles: NDArray[Any]) -> NDArray[Any]:
    """Return the same directions, from -pi to pi."""
    return np.asarray((angles + np.pi) % (2 * np.pi) - np.pi)
