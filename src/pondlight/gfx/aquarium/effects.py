"""Bubbles, ripples and sparks that play out by themselves once started."""

import numpy as np

from pondlight.core.inputs import Point
from pondlight.gfx.color import Rgb
from pondlight.gfx.gpu import Gpu

BUBBLE, RIPPLE, SPARK = range(3)
FOAM = (0.82, 1.0, 0.96)
CAPACITY = 1024  # past this the oldest gives way


class Effects:
    """Places are on the stage. Sizes and speeds are in stage heights."""

    def __init__(self, gpu: Gpu) -> None:
        self._strips = gpu.strips("tank/effect")
        self._rows = np.zeros((CAPACITY, 12))  # as tank/effect.vert reads them, but birth for age
        self._started = 0
        self.rng = np.random.default_rng(0)

    def bubbles(self, time: float, at: Point, count: int, burst: float) -> None:
        for _ in range(count):
            radius, life = 0.003 + 0.009 * self.rng.random() ** 3, self.rng.uniform(1.5, 3)
            self._start(time, at, tuple(self.rng.normal(0, burst, 2)), life, radius, BUBBLE, FOAM)

    def ripple(self, time: float, at: Point, radius: float, color: Rgb = FOAM) -> None:
        self._start(time, at, (0, 0), 0.9, radius, RIPPLE, color)

    def spark(self, time: float, at: Point, velocity: Point, color: Rgb) -> None:
        scattered = tuple(self.rng.normal(velocity, 0.1))
        life, radius = self.rng.uniform((0.7, 0.006), (1.5, 0.014))
        self._start(time, at, scattered, life, radius, SPARK, color)

    def sparkle(self, time: float, at: Point, count: int, color: Rgb) -> None:
        for _ in range(count):
            self.spark(time, at, (0, -0.03), color)

    def _start(
        self,
        time: float,
        at: Point,
        velocity: tuple[float, ...],
        life: float,
        radius: float,
        kind: int,
        color: Rgb,
    ) -> None:
        row = *at, *velocity, time, life, radius, kind, *color, self.rng.random()
        self._rows[self._started % CAPACITY] = row
        self._started += 1

    def draw(self, time: float) -> None:
        ages = time - self._rows[:, 4]
        playing = (ages >= 0) & (ages < self._rows[:, 5])
        rows = self._rows[playing]
        rows[:, 4] = ages[playing]
        self._strips.load(rows)
        self._strips.draw()
