"""Droplets, flashes and stars that play out by themselves once started. Places are the arena's."""

import numpy as np
from numpy.typing import ArrayLike

from pondlight.core.inputs import Point
from pondlight.gfx.color import Rgb, rgb
from pondlight.gfx.gpu import Gpu
from pondlight.scenes.frenzy.arena import SURFACE, Floats
from pondlight.scenes.frenzy.seaside import SHADERS

DROPLET, FLASH, STAR = range(3)
SEAWATER, GOLD = rgb("a8ecf4"), rgb("ffd040")


class Spray:
    def __init__(self, gpu: Gpu) -> None:
        self._strips, self._rng = gpu.strips(SHADERS / "spray"), np.random.default_rng(0)
        self._rows = np.zeros((0, 12))  # as spray.vert reads them, but birth for age

    def splash(self, time: float, x: float, speed: float, count: int) -> None:
        """A crown of droplets, tallest in the middle."""
        sideways = self._rng.normal(0, 0.45, count)
        rise = speed * self._rng.uniform(0.35, 1, count) / (1 + sideways**2)
        velocities = np.column_stack([sideways * (1 + 0.35 * speed), -rise])
        places = np.column_stack([x + 0.3 * sideways, np.full(count, SURFACE)])
        self._start(time, places, velocities, 1.3, self._sizes(count, 0.018, 0.06), DROPLET)

    def drip(self, time: float, places: Floats, velocities: Floats) -> None:
        scattered, count = self._rng.normal(velocities, 0.7), len(places)
        self._start(time, places, scattered, 0.7, self._sizes(count, 0.015, 0.04), DROPLET)

    def flash(self, time: float, at: Point, radius: float, color: Rgb = GOLD) -> None:
        self._start(time, at, (0, 0), 0.26, np.array([radius]), FLASH, color)

    def stars(self, time: float, at: Point, count: int, color: Rgb, speed: float = 3.0) -> None:
        velocities = self._rng.normal(0, speed, (count, 2))
        self._start(time, at, velocities, 1.0, self._sizes(count, 0.1, 0.22), STAR, color)

    def _sizes(self, count: int, least: float, most: float) -> np.ndarray:
        return least + (most - least) * self._rng.random(count) ** 2

    def _start(
        self,
        time: float,
        at: ArrayLike,
        velocity: ArrayLike,
        life: float,
        radii: np.ndarray,
        kind: int,
        color: Rgb = SEAWATER,
    ) -> None:
        rows = np.empty((len(radii), 12))
        rows[:, 0:2], rows[:, 2:4], rows[:, 4:8] = at, velocity, (time, life, 0, kind)
        rows[:, 6], rows[:, 8:11], rows[:, 11] = radii, color, self._rng.random(len(radii))
        self._rows = np.concatenate([self._rows[self._rows[:, 4] + self._rows[:, 5] > time], rows])

    def draw(self, time: float) -> None:
        rows = self._rows.copy()
        rows[:, 4] = np.maximum(time - rows[:, 4], 0)
        self._strips.load(rows[rows[:, 4] < rows[:, 5]])
        self._strips.draw()
