"""The cast of the gesture pictures: a child, a hand, fish and a few signs.

A place is x + iy on a square of 100 by 100, from its top left.
"""

import cmath
import math
from itertools import pairwise

from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.stamps import Icons, Stamps
from pondlight.ui.theme import ACCENT, INK, TEXT, Rgba

SKIN, HAIR, WATER, ROSE = map(theme.rgba, ("fff0d8", "8c6cd8", "78d8f0", "ff9cac"))
GREEN = theme.rgba("70e898")
HALF_ARM = 17.0
FINGERS = (-0.33, 0.52), (-0.11, 0.66), (0.11, 0.62), (0.33, 0.46)  # across the palm, and length
ICONS = Icons(
    {
        "fish": "dot 4.7 13.5 10; dot 4 10.5 10; fill 10 6 3.5 10 10 14; fill 6 10 0.5 5 0.5 15;"
        " -dot 1.1 15.2 9",
        "tick": "line 3.4 4 10.5 8.3 15 16 5.5",
        "arrow": "line 3.2 2.5 10 16 10; line 3.2 11 4.5 17 10 11 15.5",
        "smile": "dot 8 10 8; -line 10 0 3.5 20 3.5",
    }
)


class Cartoon:
    """Collects a picture. Call `stamps.flush` to draw it."""

    def __init__(self, canvas: Canvas, rect: Rect, shirt: Rgba) -> None:
        self.stamps, self.shirt = Stamps(canvas, ICONS), shirt
        self._corner, self._unit = complex(rect.x, rect.y), rect.width / 100

    def _point(self, at: complex) -> tuple[float, float]:
        point = self._corner + self._unit * at
        return point.real, point.imag

    def disc(self, at: complex, radius: float, color: Rgba) -> None:
        if radius > 0:
            self.stamps.tile(self._point(at), 2 * radius * self._unit, color)

    def box(self, at: complex, size: complex, color: Rgba, radius: float) -> None:
        rect = Rect(*self._point(at), 0, 0).centred(size.real * self._unit, size.imag * self._unit)
        self.stamps.box(rect, color, radius * self._unit)

    def stroke(self, width: float, color: Rgba, *places: complex) -> None:
        for start, end in pairwise(places):
            self.stamps.line(self._point(start), self._point(end), width * self._unit, color)

    def arc(self, at: complex, radius: float, turns: complex, width: float, color: Rgba) -> None:
        """`turns` is where it starts, plus i times where it ends, clockwise from the top."""
        steps = math.ceil(28 * abs(turns.imag - turns.real))
        shares = (turns.real + (turns.imag - turns.real) * n / steps for n in range(steps + 1))
        if steps:
            self.stroke(
                width, color, *(at - 1j * cmath.rect(radius, math.tau * it) for it in shares)
            )

    def icon(self, name: str, at: complex, size: float, color: Rgba, way: complex = 1) -> None:
        if size > 0:
            self.stamps.icon(name, self._point(at), size * self._unit, color, cmath.phase(way))

    def tick(self, at: complex, radius: float) -> None:
        self.disc(at, radius, GREEN)
        self.icon("tick", at, 1.35 * radius, INK)

    def hand(self, at: complex, size: float, closed: float = 0, up: complex = -1j) -> None:
        """Draw a palm `size` across that faces us, with its thumb on the left."""

        def on(across: float, along: float) -> complex:
            return at + size * up / abs(up) * complex(along, across)

        def outlined(width: float, *places: complex) -> None:
            self.stroke(size * (width + 0.11), INK, *places)
            self.stroke(size * width, SKIN, *places)

        self.disc(at, 0.57 * size, INK)
        for across, length in FINGERS:
            tip = on(across * (2 - 0.85 * closed), 0.36 + length * (1 - 0.92 * closed))
            outlined(0.22, on(1.1 * across, 0.15), tip)
        self.disc(at, 0.5 * size, SKIN)
        if closed > 0.6:  # the fingers have curled down over the palm
            for across, _length in FINGERS:
                outlined(
                    0.21, on(1.15 * across, 0.42), on(1.1 * across, 0.42 - 0.9 * (closed - 0.6))
                )
        thumb = on(-0.88 + 0.98 * closed, 0.16 - 0.34 * closed)
        outlined(0.24, on(-0.4, -0.2), thumb)
        self.disc(on(-0.22, -0.2), 0.25 * size * (closed < 0.6), SKIN)

    def face(self, at: complex, radius: float, agape: float = 0) -> None:
        self.disc(at - 0.14j * radius, 1.06 * radius, HAIR)
        self.disc(at + 0.1j * radius, 0.94 * radius, SKIN)
        for side in -1, 1:
            self.disc(at + radius * complex(0.36 * side, -0.06 - 0.14 * agape), 0.12 * radius, INK)
            self.disc(at + radius * complex(0.62 * side, 0.3), 0.13 * radius, ROSE)
        if agape > 0.1:
            mouth = at + 0.46j * radius
            self.box(mouth, radius * complex(0.5 + 0.26 * agape, 0.84 * agape), INK, radius)
            self.disc(mouth + 0.2j * radius * agape, 0.19 * radius * agape, theme.ALERT)
        else:
            self.icon("smile", at + 0.4j * radius, 0.66 * radius, INK)

    def child(
        self, neck: complex, left: complex, right: complex, size: float = 1, closed: float = 0
    ) -> None:
        """Draw a child from the waist up. The hands' places are from the neck, at a size of 1."""
        self.box(neck + 19j * size, size * (25 + 38j), self.shirt, 9 * size)
        self.face(neck - 13j * size, 13 * size)
        for side, hand in (-1, left), (1, right):
            shoulder = complex(11 * side, 5)
            reach = hand - shoulder
            bend = math.sqrt(max(HALF_ARM**2 - abs(reach / 2) ** 2, 0))
            elbow = shoulder + reach / 2 + 1j * side * bend * reach / abs(reach)
            joints = (neck + size * it for it in (shoulder, elbow, hand))
            self.stroke(7.5 * size, self.shirt, *joints)
            if hand.imag > 24:  # it hangs, and should not catch the eye
                self.disc(neck + size * hand, 4.6 * size, SKIN)
            else:
                up = (hand - elbow) / abs(hand - elbow) - 1j
                self.hand(neck + size * hand, 13 * size, closed, up)

    def legs(self, neck: complex, size: float, stride: float = 0) -> None:
        """Add legs to a child. Call it first."""
        for side in -1, 1:
            hip = complex(6 * side, 34)
            foot = complex(side * (7 + 12 * abs(stride)), 66 - 7 * max(side * stride, 0))
            self.stroke(10 * size, WATER, neck + size * hip, neck + size * foot)
            self.stroke(8 * size, TEXT, neck + size * foot, neck + size * (foot + 5 * side))

    def fish(self, at: complex, way: complex, size: float = 17, color: Rgba = ACCENT) -> None:
        self.icon("fish", at, size, color, way)
