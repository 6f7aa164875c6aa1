"""Finds room for labels, so that none hides another or a lab, and few hide a minion."""

import math
from collections.abc import Hashable, Iterable

import numpy as np

from pondlight.core.inputs import Point
from pondlight.ui.layout import Rect

GLIDE_SECONDS, REVIEW_SECONDS = 0.1, 0.4
# Where a label may go: in its own widths across, and in points down from just over a head.
OFFSETS = [(a, d) for a in (0, -0.35, 0.35, -0.65, 0.65) for d in (0, -26, -52, 30, 78, 104)]
# Costs, against that of hiding one square point of a minion.
SOLID, STRAYING, MOVING, CROWDED, HOPELESS = 30.0, 7.0, 120.0, 750.0, 7000.0


def overlaps(a: Rect, b: Rect) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


class Space:
    """It remembers the last frame, so that a label keeps its side and glides when it must move."""

    def __init__(self) -> None:
        self._now: dict[Hashable, tuple[int, Point]] = {}  # its offset, and where it is shown
        self._left_out: set[Hashable] = set()
        self._time = -math.inf

    def begin(self, bounds: Rect, time: float, minions: Iterable[Rect]) -> None:
        self._bounds, self._before, self._now = bounds, self._now, {}
        self._reviewing = time // REVIEW_SECONDS != self._time // REVIEW_SECONDS
        if self._reviewing:
            self._left_out.clear()
        self._share, self._time = min((time - self._time) / GLIDE_SECONDS, 1), time
        self._taken = [(*rect, 1.0) for rect in minions]
        self._solid: list[tuple[float, float, float, float]] = []  # left, top, right and bottom

    def take(self, rect: Rect) -> None:
        rect = rect.inset(-3, -3)
        self._taken.append((*rect, SOLID))
        self._solid.append((rect.x, rect.y, rect.right, rect.bottom))

    def _is_free(self, corner: Point, size: Point) -> bool:
        (x, y), right, bottom = corner, corner[0] + size[0], corner[1] + size[1]
        return not any(
            x < r and left < right and y < b and t < bottom for left, t, r, b in self._solid
        )

    def _corner(self, choice: int, at: Point, size: Point) -> Point:
        (across, down), (width, height), bounds = OFFSETS[choice], size, self._bounds
        x, y = across * width + (at[0] - width / 2), down + (at[1] - height / 2)
        return min(max(x, bounds.x), bounds.right - width), min(
            max(y, bounds.y), bounds.bottom - height
        )

    def place(self, key: Hashable, at: Point, size: Point, urgent: bool) -> Rect | None:
        """Return a place near a point, or None in a crowd. An urgent label is the last to go."""
        known = self._before.get(key)
        if known and not self._reviewing and self._is_free(self._corner(known[0], at, size), size):
            choice = known[0]
        elif key in self._left_out and not self._reviewing:
            return None
        else:
            taken, moves = np.array(self._taken), np.multiply(OFFSETS, (size[0], 1))
            corners = np.array([self._corner(it, at, size) for it in range(len(OFFSETS))])
            ends = np.minimum(corners[:, None] + size, taken[:, :2] + taken[:, 2:4])
            hidden = np.maximum(ends - np.maximum(corners[:, None], taken[:, :2]), 0).prod(axis=2)
            costs = hidden @ taken[:, 4] + STRAYING * np.hypot(*moves.T)
            costs[known[0] if known else 0] -= MOVING
            choice = int(costs.argmin())
            if costs[choice] > (HOPELESS if urgent else CROWDED):
                self._left_out.add(key)
                return None
        to_x, to_y = self._corner(choice, at, size)
        self.take(Rect(to_x, to_y, *size))
        x, y = known[1] if known else (to_x, to_y)
        shown = x + (to_x - x) * self._share, y + (to_y - y) * self._share
        self._now[key] = choice, shown
        return Rect(*shown, *size)
