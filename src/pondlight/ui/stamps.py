"""Icons that are drawn from a few strokes, and a batch that stamps them with other small shapes."""

import math
from collections.abc import Mapping

from PIL import Image, ImageDraw

from pondlight.core.inputs import Point
from pondlight.ui.canvas import CENTRE, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.theme import BOLD, Rgba

COLUMNS, CELL, FINENESS = 8, 128, 2
STAR = "fill " + " ".join(
    f"{10 + (4.3 if n % 2 else 9.4) * math.sin(n * math.pi / 5):.1f}"
    f" {10.7 - (4.3 if n % 2 else 9.4) * math.cos(n * math.pi / 5):.1f}"
    for n in range(10)
)
HEART = "dot 4.8 6 7.2; dot 4.8 14 7.2; fill 2.3 10.2 10 7 17.7 10.2 10 18.3"


class Icons:
    """Each icon is strokes on a grid of 20 by 20, parted by semicolons.

    A stroke is `fill` and a polygon, `line` with a width and then points, or `dot` with a radius
    and a middle. One that starts with a minus erases.
    """

    def __init__(self, strokes: Mapping[str, str]) -> None:
        self.strokes, self.numbers = strokes, {name: number for number, name in enumerate(strokes)}

    def sheet(self) -> Image.Image:
        side = CELL * FINENESS
        picture, unit = Image.new("L", (COLUMNS * side,) * 2), side / 21
        pen = ImageDraw.Draw(picture)
        for number, strokes in enumerate(self.strokes.values()):
            left, top = (index * side + unit / 2 for index in divmod(number, COLUMNS)[::-1])
            for kind, *words in map(str.split, strokes.split(";")):
                sizes, ink = [float(word) * unit for word in words], 0 if kind[0] == "-" else 255
                width = 0.0 if kind == "fill" else sizes.pop(0)
                points = [(left + x, top + y) for x, y in zip(sizes[::2], sizes[1::2], strict=True)]
                if kind == "fill":
                    pen.polygon(points, ink)
                elif kind.endswith("line"):
                    pen.line(points, ink, round(width))
                for point in points * (kind != "fill"):
                    pen.circle(point, width if kind.endswith("dot") else width / 2, ink)
        return picture.reduce(FINENESS)


class Stamps:
    """Collects small shapes, to draw them all in one go."""

    def __init__(self, canvas: Canvas, icons: Icons) -> None:
        self._canvas, self._icons = canvas, icons
        self._rows: list[tuple[float, ...]] = []
        self._texts: list[tuple[str, Rect, float, Rgba, float, int]] = []

    def icon(self, name: str, at: Point, size: float, color: Rgba, turn: float = 0) -> None:
        self._rows.append((*at, size, size, *color, self._icons.numbers[name], 0, turn, 0))

    def tile(self, at: Point, size: float, color: Rgba, radius: float = math.inf) -> None:
        """Add a square with rounded corners, which is a disc unless `radius` is less."""
        self._rows.append((*at, size, size, *color, -1, min(radius, size), 0, 0))

    def box(self, rect: Rect, color: Rgba, radius: float = 99) -> None:
        self._rows.append((*rect.middle, rect.width, rect.height, *color, -1, radius, 0, 0))

    def meter(self, rect: Rect, share: float, color: Rgba, track: Rgba, rim: float = 0) -> None:
        self.box(rect.inset(-rim, -rim), track)
        if share > 0:
            self.box(rect._replace(width=max(rect.width * min(share, 1), rect.height)), color)

    def line(self, start: Point, end: Point, width: float, color: Rgba) -> None:
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        turn = math.atan2(end[1] - start[1], end[0] - start[0])
        self._rows.append(
            (*middle, math.dist(start, end) + width, width, *color, -1, width, turn, 0)
        )

    def text(
        self,
        text: str,
        rect: Rect,
        size: float,
        color: Rgba,
        align: float = CENTRE,
        weight: int = BOLD,
    ) -> None:
        """Add a line of text, which is drawn over all the shapes."""
        self._texts.append((text, rect, size, color, align, weight))

    def tag(self, text: str, at: Point, size: float, fill: Rgba, ink: Rgba) -> None:
        """Add a small label, moved sideways if it would leave the screen."""
        width = self._canvas.width(text, size, BOLD) + 14
        x = min(max(at[0], width / 2), self._canvas.screen.width - width / 2)
        rect = Rect(x, at[1], 0, 0).centred(width, size + 6)
        self.box(rect, fill)
        self.text(text, rect, size, ink)

    def flush(self) -> None:
        self._canvas.stamps(self._icons.sheet, COLUMNS, self._rows)
        for text in self._texts:
            self._canvas.text(*text)
        self._rows, self._texts = [], []
