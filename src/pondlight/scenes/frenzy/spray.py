"""Droplets, flashes and stars that play out by themselves once started. Places are the arena's."""

import numpy as np

from pondlight.core.inputs import Point
from pondlight.core.world import DT
from pondlight.gfx.color import Rgb, rgb
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.particles import Sprites
from pondlight.scenes.frenzy.arena import SURFACE, Floats
from pondlight.scenes.frenzy.seaside import SHADERS

DROPLET, FLASH, STAR = range(3)
SEAWATER, GOLD = rgb("a8ecf4"), rgb("ffd040")


class Spray(Sprites):
    def __init__(self, gpu: Gpu) -> None:
        super().__init__(gpu.strips(SHADERS / "spray"), early=DT)

    def splash(self, time: float, x: float, speed: float, count: int) -> None:
        """A crown of droplets, tallest in the middle."""
        sideways = self.rng.normal(0, 0.45, count)
        rise = speed * self.rng.uniform(0.35, 1, count) / (1 + sideways**2)
        velocities = np.column_stack([sideways * (1 + 0.35 * speed), -rise])
        places = np.column_stack([x + 0.3 * sideways, np.full(count, SURFACE)])
        self.start(
            time, places, velocities, 1.3, self._sizes(count, 0.018, 0.06), DROPLET, SEAWATER
        )

    def drip(self, time: float, places: Floats, velocities: Floats) -> None:
        scattered, count = self.rng.normal(velocities, 0.7), len(places)
        self.start(time, places, scattered, 0.7, self._sizes(count, 0.015, 0.04), DROPLET, SEAWATER)

    def flash(self, time: float, at: Point, radius: float, color: Rgb = GOLD) -> None:
        self.start(time, at, (0, 0), 0.26, radius, FLASH, color)

    def stars(self, time: float, at: Point, count: int, color: Rgb, speed: float = 3.0) -> None:
        velocities = self.rng.normal(0, speed, (count, 2))
        self.start(time, at, velocities, 1.0, self._sizes(count, 0.1, 0.22), STAR, color)

    def _sizes(self, count: int, least: float, most: float) -> np.ndarray:
        return least + (most - least) * self.rng.random(count) ** 2
