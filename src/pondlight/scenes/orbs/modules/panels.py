"""The flat modules: what turns an orb back, lets it by, or burns it."""

from dataclasses import dataclass
from typing import ClassVar

from pondlight.game.vectors import Vec
from pondlight.scenes.orbs.modules.base import Hue, Panel, Space
from pondlight.scenes.orbs.orb import Orb
from pondlight.scenes.orbs.sketch import (
    COLORS,
    EMBER,
    GLASS,
    PEACH,
    VIOLET,
    Disc,
    Pane,
    Sign,
    Sketch,
)


@dataclass(kw_only=True, eq=False)
class Wall(Panel):
    def touch(self, orb: Orb, space: Space) -> bool:
        return True

    def draw(self, sketch: Sketch) -> None:
        self.draw_pane(sketch, Pane.GLASS, GLASS, self.presence(sketch))


@dataclass(kw_only=True, eq=False)
class Door(Wall):
    """A wall that looks as if a trigger will open it."""

    def draw(self, sketch: Sketch) -> None:
        self.draw_pane(sketch, Pane.BARS, VIOLET, self.presence(sketch, 0.12))


@dataclass(kw_only=True, eq=False)
class Mirror(Wall):
    """A wall that the player turns by its handles. It clicks round, so no steady hand is needed."""

    NOTCH: ClassVar[float] = 15.0

    @property
    def handles(self) -> tuple[Vec, Vec]:
        out = self.length / 2 + 0.14
        return self.place - self.axes[0] * out, self.place + self.axes[0] * out

    def draw(self, sketch: Sketch) -> None:
        self.draw_pane(sketch, Pane.SILVER, (0.92, 0.96, 1.0), self.presence(sketch))
        sketch.disc(Disc.CIRCLE, self.place, self.length / 2 + 0.14, PEACH, 0.3, self.place[2])
        for handle in self.handles:
            sketch.sign(Sign.KNOB, handle, 0.085, PEACH)


@dataclass(kw_only=True, eq=False)
class Gate(Panel):
    """Lets its own colour through, and is a wall to the rest."""

    color: Hue

    def touch(self, orb: Orb, space: Space) -> bool:
        if orb.color == self.color:
            space.tell("passed", orb.place, orb.color)
        return orb.color != self.color

    def draw(self, sketch: Sketch) -> None:
        self.draw_pane(sketch, Pane.VEIL, COLORS[self.color], self.presence(sketch), self.color)


@dataclass(kw_only=True, eq=False)
class Hazard(Panel):
    """A row of embers. Each faces the eye, so the row shows even from its end."""

    SPACING: ClassVar[float] = 0.21

    def touch(self, orb: Orb, space: Space) -> bool:
        space.lose(orb, "burnt")
        return False

    def draw(self, sketch: Sketch) -> None:
        middle, light = self.place_at(sketch.time), self.presence(sketch, 0.1)
        run, rise = self.axes[0] * self.half[0], self.axes[2] * self.half[2]
        foot, count = middle - rise, max(round(self.length / self.SPACING), 1)
        sketch.line(foot - run, foot + run, EMBER, 0.2 + 0.5 * light, 0.016)
        sketch.glow_under(middle, run, rise, EMBER, light)
        for number in range(count):
            at = middle + run * ((2 * number + 1) / count - 1)
            sketch.sign(Sign.FLAME, at, self.half[2], EMBER, light)
