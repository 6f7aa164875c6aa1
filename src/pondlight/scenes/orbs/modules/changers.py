"""What changes an orb in flight: its colour, its place, its course or its number."""

import math
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field
from pyglm import glm

from pondlight.core.errors import UserError, suggestion
from pondlight.core.messages import _
from pondlight.core.world import DT
from pondlight.game.vectors import Vec, heading, resized
from pondlight.scenes.orbs.draw_list import COLORS, GLASS, PEACH, ROSE, Disc, DrawList, Sign
from pondlight.scenes.orbs.modules.base import Ball, Degrees, Hue, Module, Name, Space
from pondlight.scenes.orbs.orb import Orb


@dataclass(kw_only=True, eq=False)
class Mist(Ball):
    """Gives its colour to an orb that passes through."""

    color: Hue

    def touch(self, orb: Orb, space: Space) -> bool:
        if orb.color != self.color:
            orb.color = self.color
            space.emit("dyed", orb.place, orb.color)
        return False

    def draw(self, shapes: DrawList) -> None:
        at, rgb, light = self.place_at(shapes.time), COLORS[self.color], self.presence(shapes)
        shapes.stand(at, self.size, rgb, light)
        shapes.sign(Sign.MIST, at, self.size, rgb, light, self.color)


@dataclass(kw_only=True, eq=False)
class Portal(Ball):
    """Sends an orb to another portal. It leaves the way that one faces, or else as it came."""

    size: Annotated[float, Field(ge=0.1, le=1)] = 0.32
    to: Name = ""  # with none, it is only a way out
    facing: Degrees | None = None
    rise: Annotated[float, Field(ge=-80, le=80)] = 0.0

    def link(self, named: dict[str, Module]) -> None:
        portals = {name: it for name, it in named.items() if isinstance(it, Portal)}
        portals.pop(self.name, None)
        if self.to and self.to not in portals:
            cure = suggestion(self.to, portals) if portals else _("Give another portal that name.")
            unknown = _('there is no other portal named "{name}".').format(name=self.to)
            raise UserError(f"{unknown} {cure}")
        self._exit = portals.get(self.to)

    def touch(self, orb: Orb, space: Space) -> bool:
        if self._exit and (out := space.modules[self._exit.number]).active:
            space.emit("entered", orb.place, orb.color)
            orb.place, orb.within = out.place, frozenset({out.number})
            if self._exit.facing is not None:
                way = heading(self._exit.facing, self._exit.rise)
                orb.velocity = way * glm.length(orb.velocity)
            space.emit("emerged", orb.place, orb.color)
        return False

    def draw(self, shapes: DrawList) -> None:
        at, light = self.place_at(shapes.time), self.presence(shapes)
        shapes.stand(at, self.size, ROSE, light)
        shapes.sign(Sign.SWIRL, at, self.size * (1 if self.to else 0.75), ROSE, light)
        if self._exit:
            shapes.arch(at, self._exit.place_at(shapes.time), ROSE, 0.5 * light)
        if self.facing is not None:
            way = heading(self.facing, self.rise)
            shapes.arrow(at + way * self.size, way, 0.42, ROSE, light)


@dataclass(kw_only=True, eq=False)
class Attractor(Ball):
    """Bends paths as a lens bends light: alike at any speed. Its core burns what falls in."""

    size: Annotated[float, Field(ge=0.1, le=1)] = 0.16
    reach: Annotated[float, Field(ge=0.3, le=4)] = 1.5
    pull: Annotated[float, Field(ge=-5, le=5)] = 1.0  # radians a unit, at most; below 0 it repels

    def begin(self, space: Space) -> None:
        self.restless = True

    def tick(self, space: Space) -> None:
        super().tick(space)
        for orb in space.orbs if self.active else ():
            if (distance := math.dist(self.place, orb.place)) < self.reach:
                speed, depth = glm.length(orb.velocity), 1 - (distance / self.reach) ** 4
                bend = resized(self.place - orb.place, self.pull * depth * speed * speed * DT)
                orb.velocity = resized(orb.velocity + bend, speed)

    def touch(self, orb: Orb, space: Space) -> bool:
        space.lose(orb, "burnt")
        return False

    def draw(self, shapes: DrawList) -> None:
        at, light = self.place_at(shapes.time), self.presence(shapes)
        rgb, field = (PEACH, Disc.WELL) if self.pull >= 0 else (GLASS, Disc.SPRING)
        shapes.stand(at, self.size, rgb, light)
        shapes.disc(field, at, self.reach, rgb, light, at[2])
        shapes.sign(Sign.SUN, at, self.size, rgb, light)


@dataclass(kw_only=True, eq=False)
class Splitter(Ball):
    """Makes two orbs of one, and sends them along its two arrows."""

    facing: Degrees = 90.0
    spread: Annotated[float, Field(ge=10, le=90)] = 45.0  # degrees to each side

    @property
    def ways(self) -> tuple[Vec, Vec]:
        return heading(self.facing + self.spread), heading(self.facing - self.spread)

    def touch(self, orb: Orb, space: Space) -> bool:
        orb.gone = True
        orb.age = max(orb.age, DT)  # the halves of a moon at rest must fade, or they pile up
        for way in self.ways:
            velocity, within = way * glm.length(orb.velocity), frozenset({self.number})
            space.launch(
                replace(orb, place=self.place, velocity=velocity, within=within, gone=False)
            )
        space.emit("split", self.place, orb.color)
        return False

    def draw(self, shapes: DrawList) -> None:
        at, rgb, light = self.place_at(shapes.time), COLORS["white"], self.presence(shapes)
        shapes.stand(at, self.size, rgb, light)
        shapes.sign(Sign.PRISM, at, self.size, rgb, light)
        for way in self.ways:
            shapes.arrow(at + way * self.size, way, 0.42, rgb, 0.8 * light)
