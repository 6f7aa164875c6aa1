"""The mirror of space, and the places that parts from the tray can go."""

from dataclasses import dataclass
from itertools import product
from typing import ClassVar

from pyglm import glm

from pondlight.core.messages import _
from pondlight.game.vectors import UP, Axes, Vec, heading
from pondlight.scenes.orbs.draw_list import (
    COLORS,
    CORAL,
    GLASS,
    PEACH,
    SILVER,
    STEEL,
    DrawList,
    Rgb,
    Sign,
)
from pondlight.scenes.orbs.modules.base import Degrees, Hue, Module, Space
from pondlight.scenes.orbs.orb import Orb

ROUNDING, NUDGE = 1e-9, 1e-7  # seconds: an orb may start a step just past it, and must leave it
EDGE_ON = 0.15  # the sine of the flattest blow that it turns


@dataclass(kw_only=True, eq=False)
class Reflector(Module):
    """Turns an orb at its own middle plane, so that a path keeps to the stage's lines.

    An upright one turns a level orb to the side. A slope turns it up or down, and back again.
    """

    HALF: ClassVar[float] = 0.4

    turn: Degrees = 0.0
    slope: bool = False
    fixed: bool = False  # the player cannot turn it
    color: Hue | None = None  # which passes straight through

    def __post_init__(self) -> None:
        super().__post_init__()
        self.turn_to(self.turn)

    @property
    def label(self) -> str:
        return _("Slope") if self.slope else _("Mirror")

    @property
    def notch(self) -> float:
        return 90 if self.slope else 45

    @property
    def circle(self) -> float:
        """The degrees after which it stands as it did."""
        return 4 * self.notch

    def turn_to(self, degrees: float) -> None:
        run, rise = heading(degrees), heading(degrees + 90, 45) if self.slope else UP
        self.turn, self.axes = degrees, Axes(run, glm.cross(rise, run), rise)
        self.shape(Vec(self.HALF, 0, self.HALF), 0.0)

    def first_touch(self, orb: Orb, elapsed: float, span: float) -> float | None:
        if not self.active or orb.color == self.color:
            return None
        at, closing = self._local(orb, elapsed), self.axes.along(orb.velocity - self.velocity)
        if abs(closing.y) <= EDGE_ON * glm.length(closing):
            return None
        wait = -at.y / closing.y
        x, _, z = at + closing * wait
        hits = -ROUNDING <= wait <= span and max(abs(x), abs(z)) <= self.HALF
        return max(wait, 0.0) if hits else None

    def meet(self, orb: Orb, space: Space, elapsed: float) -> None:
        orb.velocity = self.velocity + glm.reflect(orb.velocity - self.velocity, self.axes.y)
        orb.place = orb.place + (orb.velocity - self.velocity) * NUDGE
        space.emit("rebounded", orb.place, orb.color)

    def draw(self, shapes: DrawList) -> None:
        at, light = self.place_at(shapes.time), self.presence(shapes)
        frame = STEEL if self.fixed else CORAL if self.slope else PEACH
        face = COLORS[self.color] if self.color else SILVER
        shapes.stand(at, 0.34, frame, light)
        shapes.plate(at, self.axes, 0.85 * self.HALF, face, frame, light)
        for across, up in product((-1, 1), repeat=2) if self.fixed else ():  # it is bolted down
            corner = at + (self.axes.x * across + self.axes.z * up) * (0.85 * self.HALF)
            shapes.gem(corner, self.axes.y, 0.085, SILVER, light)
        for side in (1, -1) if self.color else ():
            shapes.sign(Sign.MARK, at + self.axes.y * (0.2 * side), 0.3, face, light, self.color)
        if shapes.grounded and (self.slope or self.turn % 90):
            self._draw_elbows(shapes, at, frame, light)

    def _draw_elbows(self, shapes: DrawList, at: Vec, rgb: Rgb, light: float) -> None:
        """Each face shows the two lines that it joins, in a colour of its own."""
        along = self.axes.z if self.slope else self.axes.x
        for face, hue in (self.axes.y, rgb), (-self.axes.y, GLASS):
            for arm in face + along, face - along:
                shapes.line(at, at + arm * 0.45, hue, light, 0.02)


@dataclass(kw_only=True, eq=False)
class Socket(Module):
    """A place for a part from the tray. Orbs fly through it."""

    def draw(self, shapes: DrawList) -> None:
        at = self.place_at(shapes.time)
        shapes.stand(at, 0.16, PEACH, 0.6)
        shapes.sign(Sign.SOCKET, at, 0.19, PEACH)
