"""A shape for each seat, so that colour is never the only way to tell players apart."""

from pondlight.core.inputs import Point
from pondlight.ui.canvas import Canvas
from pondlight.ui.stamps import Icons, Stamps
from pondlight.ui.theme import Rgba

MARKS = {
    "circle": "dot 8.5 10 10",
    "triangle": "fill 10 1 19.5 18 0.5 18",
    "square": "fill 2.2 2.2 17.8 2.2 17.8 17.8 2.2 17.8",
    "moon": "dot 9.2 10 10; -dot 7.4 15 7.5",
}
NAMES, ICONS = tuple(MARKS), Icons(MARKS)


def draw_seat_mark(canvas: Canvas, seat: int, at: Point, size: float, color: Rgba) -> None:
    stamps = Stamps(canvas, ICONS)
    stamps.icon(NAMES[seat], at, size, color)
    stamps.flush()
