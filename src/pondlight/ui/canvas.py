"""Draws the interface into any target, sharp at any size."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from pondlight.core.inputs import Point
from pondlight.core.parts import Part
from pondlight.core.stage import SHORT_SIDE
from pondlight.game.camera import Camera
from pondlight.game.maths import Floats
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target, Texture
from pondlight.ui import theme, typeface
from pondlight.ui.layout import Rect
from pondlight.ui.theme import Rgba

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LARGE_ENOUGH = 30  # points


class Canvas:
    def __init__(self, gpu: Gpu) -> None:
        self._box, self._text = gpu.strips("ui/box"), gpu.strips("ui/text", "ui/box")
        self._area, self._picture = gpu.strips("ui/area"), gpu.strips("ui/card", "ui/box")
        self._strokes = gpu.strips("ui/stroke")
        self._lines: dict[tuple[str, int, int], Texture] = {}
        self._stale: dict[tuple[str, int, int], Texture] = {}
        self._stamps, self._gpu = gpu.strips("ui/stamp"), gpu
        self._sheets: dict[Callable[[], Image], Texture] = {}
        self._target, self._size, self._scale = Target((1, 1)), (1, 1), 1.0
        self.screen = Rect(0, 0, SHORT_SIDE, SHORT_SIDE)
        self.opacity = 1.0
        self.text_size = 1.0  # enlarges small text, as far as the space between lines allows
        self.reduced_motion = False  # whether words and cards must keep still
        gpu.own(self)

    @property
    def aspect(self) -> float:
        return self.screen.width / self.screen.height

    def begin(self, target: Target) -> None:
        """Start a frame. Text that the last frame did not draw is forgotten."""
        for texture in self._stale.values():
            texture.release()
        self._stale, self._lines = self._lines, {}
        self._target, self.opacity = target, 1.0
        self._measure(target.size)
        target.use()

    @contextmanager
    def within(self, part: Part) -> Iterator[None]:
        """Draw as if a part of the target were the whole screen."""
        self._measure(self._target.use_part(part))
        try:
            yield
        finally:
            self._measure(self._target.size)
            self._target.use()

    def _measure(self, size: tuple[int, int]) -> None:
        self._size, self._scale = size, min(size) / SHORT_SIDE
        self.screen = Rect(0, 0, size[0] / self._scale, size[1] / self._scale)

    def lively(self, movement: float) -> float:
        """Return a bob, a shake or a slide as it is, or 0 for someone who wants less motion."""
        return 0.0 if self.reduced_motion else movement

    def at(self, place: Point) -> Point:
        """Return the point for a place on the stage."""
        return place[0] * self.screen.width, place[1] * self.screen.height

    def seen(self, camera: Camera, place: Floats) -> Point:
        """Return the point at which a camera shows a place."""
        return self.at(camera.point(place))

    def box(self, rect: Rect, color: Rgba, radius: float = 0, rim: Rgba = theme.CLEAR) -> None:
        radius = min(radius, rect.width / 2, rect.height / 2)
        self._box.draw(
            uRect=[side * self._scale for side in rect],
            uScreen=self._size,
            uMargin=1.0,
            uColor=self._premultiplied(color),
            uRim=self._premultiplied(rim),
            uShape=(radius * self._scale, 1.5 * self._scale),
        )

    def dot(self, at: Point, radius: float, color: Rgba, rim: Rgba = theme.CLEAR) -> None:
        self.box(Rect(*at, 0, 0).inset(-radius, -radius), color, radius, rim)

    def picture(self, texture: Texture, rect: Rect, radius: float = 0, clear: bool = False) -> None:
        """Draw a picture whose first row is its top. A `clear` one has premultiplied alpha."""
        self._picture.draw(
            uRect=[side * self._scale for side in rect],
            uScreen=self._size,
            uMargin=1.0,
            uShape=(radius * self._scale, self.opacity, float(clear)),
            uPicture=texture,
        )

    def stamps(self, sheet: Callable[[], Image], columns: int, rows: ArrayLike) -> None:
        """Draw many small shapes at once. `sheet` makes a square grid of icons, as coverage.

        A row is a middle, a size, a colour, and an icon's number (or -1 for a box), a box's corner
        radius, a turn and a spare.
        """
        if sheet not in self._sheets:
            icons = sheet()
            self._sheets[sheet] = self._gpu.own(Texture(icons.size, "red", pixels=icons.tobytes()))
            self._sheets[sheet].make_mipmaps()
        self._stamps.load(rows)
        self._stamps.draw(
            uScreen=self._size,
            uScale=self._scale,
            uOpacity=float(self.opacity),
            uSheet=self._sheets[sheet],
            uColumns=columns,
        )

    def area(self, shares: ArrayLike, rect: Rect, color: Rgba) -> None:
        """Fill a chart up to heights from 0 to 1, spread evenly across `rect`."""
        points = np.column_stack([np.linspace(0, 1, np.size(shares)), shares])
        self._area.load(np.column_stack([points[:-1], points[1:]]))
        pixels = [side * self._scale for side in rect]
        self._area.draw(uRect=pixels, uScreen=self._size, uColor=self._premultiplied(color))

    def line(self, points: ArrayLike, width: float, color: Rgba, tail: float = 1.0) -> None:
        """Join points, with an opacity that rises from `tail` at the first to full at the last."""
        at = np.asarray(points, np.float32)
        colors = np.tile(color, (max(len(at) - 1, 0), 1))
        colors[:, 3] *= np.linspace(tail**0.25, 1, len(colors)) ** 4 * self.opacity
        self._strokes.load(np.column_stack([at[:-1], at[1:], colors]))
        size = self.screen.width, self.screen.height
        self._strokes.draw(uScreen=size, uRadius=width / 2, uShade=1.0, uClip=(0, 0, *size))

    def text(
        self,
        text: str,
        rect: Rect,
        size: float = theme.BODY,
        color: Rgba = theme.TEXT,
        align: float = CENTRE,
        weight: int = theme.REGULAR,
    ) -> None:
        """Draw one line, centred from top to bottom, and smaller if it would not fit across."""
        while self._pixels(size) > 1 and self.width(text, size, weight) > rect.width + 1:
            size *= 0.95
        key = text, self._pixels(size), weight
        texture = self._lines.get(key) or self._stale.pop(key, None)
        if not texture:
            picture = typeface.rasterise(*key)
            texture = Texture(picture.size, "red", pixels=picture.tobytes())
        self._lines[key] = texture
        width, height = texture.size
        x = (rect.x + rect.width * align) * self._scale - width * align
        y = rect.middle[1] * self._scale - height / 2
        self._text.draw(
            uRect=(round(x), round(y), width, height),
            uScreen=self._size,
            uMargin=0.0,
            uColor=self._premultiplied(color),
            uText=texture,
        )

    def lines(self, lines: list[str], rect: Rect, size: float, color: Rgba = theme.TEXT) -> None:
        """Draw a wrapped paragraph in the middle of `rect`."""
        step = size * typeface.LINE_HEIGHT
        rect = rect.centred(rect.width, step * len(lines))
        for line in lines:
            row, rect = rect.cut_top(step)
            self.text(line, row, size, color)

    def width(self, text: str, size: float = theme.BODY, weight: int = theme.REGULAR) -> float:
        return typeface.text_width(text, self._pixels(size), weight) / self._scale

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        return typeface.wrap(text, self._pixels(size), theme.REGULAR, width * self._scale)

    def _pixels(self, size: float) -> int:
        size = max(size, min(size * self.text_size, LARGE_ENOUGH))
        return max(1, int(size * self._scale))

    def _premultiplied(self, color: Rgba) -> Rgba:
        alpha = color[3] * self.opacity
        return color[0] * alpha, color[1] * alpha, color[2] * alpha, alpha

    def release(self) -> None:
        for texture in (*self._lines.values(), *self._stale.values()):
            texture.release()
        self._lines, self._stale = {}, {}
