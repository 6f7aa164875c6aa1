"""What an orb lights. Triggers listen to these."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from pondlight.scenes.orbs.draw_list import COLORS, VIOLET, DrawList, Sign
from pondlight.scenes.orbs.modules.base import Ball, Hue, Space
from pondlight.scenes.orbs.orb import Orb


@dataclass(kw_only=True, eq=False)
class Goal(Ball):
    """Keeps the first orb that suits it. One of the wrong colour fades."""

    SIGNALS: ClassVar[bool] = True

    size: Annotated[float, Field(ge=0.1, le=1)] = 0.36
    color: Hue | None = None

    def touch(self, orb: Orb, space: Space) -> bool:
        if self.lit:
            return False
        if self.color in (None, orb.color):
            orb.gone, self.lit, self.since = True, True, space.time
            space.emit("scored", self.place, self.color)
        else:
            space.lose(orb, "refused")
        return False

    def draw(self, shapes: DrawList) -> None:
        at, rgb = self.place_at(shapes.time), COLORS[self.color or "white"]
        full = shapes.eased(self.since) if self.lit else 0.0
        light = 1.0 if self.lit else self.presence(shapes)
        shapes.stand(at, self.size, rgb, light + full)
        shapes.sign(Sign.RING, at, self.size, rgb, light, self.color, full)


@dataclass(kw_only=True, eq=False)
class Switch(Ball):
    """Lit by an orb that passes through: for good, or for some seconds."""

    SIGNALS: ClassVar[bool] = True

    color: Hue | None = None
    seconds: Annotated[float, Field(gt=0, le=600)] | None = None

    def touch(self, orb: Orb, space: Space) -> bool:
        if self.color in (None, orb.color) and (self.seconds or not self.lit):
            self.lit, self.since, self.restless = True, space.time, True
            space.emit("switched", self.place, self.color)
        return False

    def tick(self, space: Space) -> None:
        super().tick(space)
        if self.lit and self.seconds and space.time >= self.since + self.seconds:
            self.lit = False
            space.emit("expired", self.place)

    def draw(self, shapes: DrawList) -> None:
        at, light = self.place_at(shapes.time), self.presence(shapes)
        rgb = COLORS[self.color] if self.color else VIOLET
        left = float(self.lit)
        if self.lit and self.seconds:
            left = min(max(1 - (shapes.time - self.since) / self.seconds, 0.0), 1.0)
        shapes.stand(at, self.size, rgb, light + self.lit)
        sign = Sign.CLOCK if self.seconds else Sign.HEXAGON
        shapes.sign(sign, at, self.size, rgb, light, self.color, left)
