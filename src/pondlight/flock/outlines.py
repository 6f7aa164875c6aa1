"""Outlines that fish keep out of, such as people's silhouettes."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from pondlight.flock.fast_math import clamp, hypot
from pondlight.flock.jit import helper

# Each outline is a row for its bounds (left, top, right, bottom, corners), then a row a corner.
Outlines = NDArray[np.float32]
NO_OUTLINES: Outlines = np.empty((0, 5), np.float32)


def pack(polygons: Iterable[Sequence[tuple[float, float]]]) -> Outlines:
    rows: list[tuple[float, ...]] = []
    for corners in polygons:
        xs, ys = zip(*corners, strict=True)
        rows += [(min(xs), min(ys), max(xs), max(ys), len(xs)), *((*at, 0, 0, 0) for at in corners)]
    return np.array(rows, np.float32) if rows else NO_OUTLINES


@helper
def way_out(outlines: Outlines, x: float, y: float, reach: float) -> tuple[float, float, float]:
    """Return the distance to the nearest outline, negative inside, and the way away from it.

    With none in `reach`, the distance is `reach` and there is no way.
    """
    best, out_x, out_y, row = reach, 0.0, 0.0, 0
    while row < len(outlines):
        first, end = row + 1, row + 1 + int(outlines[row, 4])
        beside = max(outlines[row, 0] - x, x - outlines[row, 2])
        over = max(outlines[row, 1] - y, y - outlines[row, 3])
        row = end
        if max(beside, over) > reach:
            continue
        nearest, from_x, from_y, side = math.inf, 0.0, 0.0, 1.0
        for corner in range(first, end):
            last = corner - 1 if corner > first else end - 1
            dx, dy = x - outlines[last, 0], y - outlines[last, 1]
            run = outlines[corner, 0] - outlines[last, 0]
            rise = outlines[corner, 1] - outlines[last, 1]
            if (dy < 0) != (dy < rise) and dx < run * dy / rise:
                side = -side
            along = clamp((dx * run + dy * rise) / (run * run + rise * rise + 1e-12), 0.0, 1.0)
            distance = hypot(dx - along * run, dy - along * rise)
            if distance < nearest:
                nearest, from_x, from_y = distance, dx - along * run, dy - along * rise
        if side * nearest < best:
            best = side * nearest
            out_x, out_y = side * from_x / (nearest + 1e-9), side * from_y / (nearest + 1e-9)
    return best, out_x, out_y
