"""Where orbs come from."""

from dataclasses import dataclass
from typing import ClassVar

from pondlight.scenes.orbs.draw_list import COLORS, Disc, DrawList
from pondlight.scenes.orbs.modules.base import Hue, Module, Space
from pondlight.scenes.orbs.orb import FLOOR, Orb


@dataclass(kw_only=True, eq=False)
class Dispenser(Module):
    """Always has another orb. A throw starts within REACH of it."""

    REACH: ClassVar[float] = 0.35

    color: Hue = "white"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.thrown = -1.0  # when its last orb left

    def draw(self, shapes: DrawList) -> None:
        at, rgb, light = self.place_at(shapes.time), COLORS[self.color], self.presence(shapes)
        shapes.disc(Disc.CIRCLE, at, self.REACH, rgb, 0.6 * light, at[2] + FLOOR)


@dataclass(kw_only=True, eq=False)
class Moon(Module):
    """A large orb that waits to be knocked, and comes back whenever it is lost."""

    RADIUS: ClassVar[float] = 0.26

    color: Hue = "white"

    def begin(self, space: Space) -> None:
        self.restless, self._orb = True, 0
        self.tick(space)

    def tick(self, space: Space) -> None:
        super().tick(space)
        if self.active and all(orb.id != self._orb for orb in space.orbs):
            self._orb = space.launch(Orb(self.place, color=self.color, radius=self.RADIUS)).id
            space.emit("returned", self.place, self.color)

    def draw(self, shapes: DrawList) -> None:
        shapes.disc(Disc.CIRCLE, self.place, 0.3, COLORS[self.color], 0.5 * self.presence(shapes))
