"""Cutting a picture into upright lanes that follow the people in it.

The body models expect one person. They miss someone who stands close to another, or slide over to
the neighbour, so each is shown only the columns that are their own.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from pondlight.inputs.vision.tracking.following import IN_FRONT

REACH = 0.75  # of the way to a neighbour's middle, so that an arm can pass in front of them
# In trunk lengths.
NARROWEST = 0.6  # from a body's middle to its lane's edge, however near the neighbour is
HEAD = 0.3  # from a body's middle to where a search no longer sees its face
ROOM = 0.4  # the narrowest gap in which another face could show

Columns = tuple[int, int]


class Stand(NamedTuple):
    """Where someone stands across the picture, and the length of their trunk, in pixels."""

    x: float
    size: float


def lane(own: Stand, others: Iterable[Stand], width: int) -> Columns:
    """Return someone's columns: towards each neighbour, or to the edge where there is none."""
    left, right = 0.0, float(width)
    for other in others:
        if other.size * IN_FRONT < own.size:
            continue  # someone far behind misleads no model, and must not cost a player an arm
        reach = max(REACH * abs(other.x - own.x), NARROWEST * own.size)
        if other.x < own.x:
            left = max(left, own.x - reach)
        else:
            right = min(right, own.x + reach)
    start = min(int(left), width - 1)
    return start, max(math.ceil(right), start + 1)


def in_line(one: Stand, other: Stand) -> bool:
    """Return whether two of much the same size stand in one place, so that no lane parts them."""
    small, large = sorted((one.size, other.size))
    return large < IN_FRONT * small and abs(one.x - other.x) < HEAD * small


def gaps(stands: Iterable[Stand], width: int) -> list[Columns]:
    """Return the columns beside and between people, where a search sees only somebody new."""
    found, left, least = [], 0, 1.0
    for one in sorted(stands):
        least = max(ROOM * one.size, 1.0)
        right = min(int(one.x - HEAD * one.size), width)
        if right - left >= least:
            found.append((left, right))
        left = max(left, int(one.x + HEAD * one.size))
    return [*found, (left, width)] if width - left >= least else found
