"""Rectangles, in points from the top left."""

from typing import NamedTuple

from pondlight.core.inputs import Point


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "Rect":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def across(self, count: int, width: float, gap: float) -> list["Rect"]:
        """Return cells side by side in the middle."""
        left = self.middle[0] - (count * (width + gap) - gap) / 2
        return [self._replace(x=left + n * (width + gap), width=width) for n in range(count)]

    def cut_top(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """Return a strip off the top, and what is left under it."""
        rest = Rect(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        rest = Rect(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest
