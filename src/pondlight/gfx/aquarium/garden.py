"""Lays out the tank's plants and stones, in tank space: y from -1 to 1, x within the aspect."""

import math
from typing import NamedTuple

import numpy as np

from pondlight.core.inputs import Point
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.gfx.color import Rgb, mix, rgb

GREEN, LIME, JADE = rgb("48b058"), rgb("b4dc58"), rgb("20a880")
PLUM, ROSE, AMBER = rgb("a04878"), rgb("ff8078"), rgb("ffc060")
INK, DUSK = rgb("062c38"), rgb("0b546a")
Shades = tuple[Rgb, Rgb]
Rows = list[list[float]]


class Bed:
    """The stones and leaves at one distance. Places and sizes are given as for a 16:9 tank."""

    def __init__(
        self, rng: np.random.Generator, aspect: float, depth: float, blur: float = 0.0
    ) -> None:
        self.rng, self.depth, self.blur = rng, depth, blur
        self.rocks: Rows = []
        self.ribbons: Rows = []
        self.leaves: Rows = []
        self._spread = aspect / DEFAULT_ASPECT
        self._bulk = min(self._spread, 1.0) ** 0.6

    def _across(self, x: float) -> float:
        """In a wider tank the near banks stay whole at the edges, and the far ones spread out."""
        if self._spread > 1 and self.depth < 0.5:
            return x + math.copysign(DEFAULT_ASPECT * (self._spread - 1), x)
        return x * self._spread

    def rock(
        self, x: float, y: float, width: float, height: float, lean: float = 0, moss: float = 0.5
    ) -> None:
        size = width * self._bulk, height * self._bulk
        self.rocks.append([self._across(x), y, *size, self.rng.random(), lean, moss, self.depth])

    def tape(
        self, x: float, y: float, height: float, count: int, width: float, fan: float, bed: float
    ) -> None:
        """A clump of long ribbons, `bed` wide at the root."""
        rng, height = self.rng, height * self._bulk**0.5
        for side in rng.normal(size=count):
            root = self._across(x) + side * bed * self._bulk, y + rng.normal(0, 0.008)
            length, curl = height * rng.uniform(0.5, 1), rng.normal(side * 0.3, 0.3) * self._bulk
            shape = side * fan * self._bulk, length, width * self._bulk**0.5, curl, 1.0
            self._leaf(root, root, shape, mix(JADE, LIME, rng.random()), height * 0.75)

    def sword(self, x: float, y: float, size: float, color: Rgb) -> None:
        """A rosette of broad leaves on stalks."""
        rng, root, size = self.rng, (self._across(x), y), size * self._bulk
        for fan in sorted(np.linspace(-1, 1, 13) + rng.normal(0, 0.08, 13), key=abs):
            length, angle = size * (1 - 0.3 * abs(fan)) * rng.uniform(0.6, 1.1), fan * 0.75
            tint = mix(color, LIME, rng.uniform(0, 0.7))
            self._leaf(root, root, (angle, length * 0.44, 0.004, 0, 1), tint, size * 0.7)
            blade = angle, length * 0.7, length * 0.085, fan * 1.1, 0
            self._leaf(root, _along(root, angle, 0.4 * length), blade, tint, size * 0.7)

    def stems(
        self, x: float, y: float, height: float, count: int, shades: Shades, size: float
    ) -> None:
        """A stand of stems whose leaves, `size` long, change colour towards the tip."""
        rng, height, size = self.rng, height * self._bulk, size * self._bulk**0.7
        for side in rng.permutation(np.linspace(-1, 1, count)):
            root = self._across(x) + side * 0.12 * self._bulk, y
            lean, curl = side * 0.16, rng.normal(side * 0.3, 0.15)
            length = height * rng.uniform(0.55, 1) * (1 - 0.2 * side**2)
            self._leaf(root, root, (lean, length, 0.003, curl, 0), shades[0], height * 0.8)
            for node, t in enumerate(np.linspace(0.1, 1, int(3.4 * length / size)) ** 0.65):
                chord, way = lean + 0.5 * curl * t * t, (-1) ** node
                angle = chord + way * (1.15 - 0.7 * t**8) * rng.uniform(0.4, 1.2)
                blade = size * (1.2 - 0.45 * t**4) * rng.uniform(0.75, 1.15)
                shape, color = (angle, blade, blade * 0.13, way * 0.5, 0), mix(*shades, t**2.5)
                self._leaf(root, _along(root, chord, length * t), shape, color, height * 0.8)

    def _leaf(
        self, root: Point, at: Point, shape: tuple[float, ...], color: Rgb, lit_height: float
    ) -> None:
        """`shape` is angle, length, half width, curl, and 1 for a ribbon or 0 for an oval."""
        depth = min(max(self.depth + self.rng.normal(0, 0.025), 0), 1)
        rows = self.ribbons if shape[1] > 0.2 else self.leaves
        rows.append([*at, *shape, depth, *root, self.rng.random(), self.blur, *color, lit_height])


class Garden(NamedTuple):
    horizon: Bed
    far: Bed
    back: Bed
    middle: Bed
    front: Bed
    glass: Bed


def plant(aspect: float) -> Garden:
    """Two planted banks that frame a valley of open sand."""
    rng = np.random.default_rng(4)
    distances = (0.8, 0.5), (0.56, 0.0), (0.32, 0.0), (0.12, 0.0), (0.06, 0.0), (0.0, 0.3)
    garden = Garden(*(Bed(rng, aspect, depth, blur) for depth, blur in distances))
    horizon, far, back, middle, front, glass = garden

    for x, height in (
        (-1.2, 1.3),
        (-0.6, 0.8),
        (-0.25, 0.35),
        (0.45, 0.3),
        (0.8, 0.65),
        (1.25, 1.15),
    ):
        horizon.tape(x, -0.48, height, 11, 0.012, 0.15, 0.07)
    horizon.rock(-0.3, -0.49, 0.16, 0.11)
    horizon.rock(0.6, -0.49, 0.14, 0.15, -0.2)
    horizon.stems(-0.05, -0.47, 0.22, 4, (JADE, GREEN), 0.05)

    for x, height in (-1.6, 1.6), (-0.95, 1.05), (1.05, 0.85), (1.6, 1.45):
        far.tape(x, -0.58, height, 12, 0.015, 0.13, 0.07)
    far.rock(-0.52, -0.6, 0.15, 0.13)
    far.rock(0.78, -0.6, 0.18, 0.13)
    far.stems(-0.62, -0.57, 0.42, 4, (JADE, LIME), 0.06)

    back.tape(-1.55, -0.72, 1.6, 20, 0.02, 0.1, 0.07)
    back.tape(1.62, -0.72, 1.4, 16, 0.02, 0.1, 0.07)
    back.stems(-0.78, -0.7, 0.55, 6, (JADE, LIME), 0.07)
    back.stems(1.02, -0.7, 0.5, 5, (GREEN, AMBER), 0.07)

    middle.stems(-1.28, -0.78, 0.98, 7, (PLUM, ROSE), 0.075)
    middle.stems(1.42, -0.8, 0.75, 6, (PLUM, ROSE), 0.075)
    middle.rock(-1.0, -0.8, 0.31, 0.44, 0.25, 0.75)
    middle.rock(-0.62, -0.82, 0.19, 0.19, 0.1)
    middle.rock(1.16, -0.83, 0.3, 0.33, -0.2, 0.75)
    middle.rock(0.8, -0.82, 0.12, 0.1)

    front.sword(-1.48, -0.95, 0.62, GREEN)
    front.sword(1.58, -0.95, 0.52, JADE)
    for x, y in (-1.2, -0.88), (-0.92, -0.87), (-0.52, -0.85), (0.95, -0.88), (1.28, -0.9):
        for offset in (-0.07, 0.0, 0.08):
            front.tape(x + offset, y - offset * 0.2, rng.uniform(0.1, 0.2), 15, 0.005, 0.36, 0.012)
    for x in rng.choice([-0.62, 0.78], 14) + rng.normal(0, 0.14, 14):
        size = 0.012 + 0.035 * rng.random() ** 2
        front.rock(x, rng.uniform(-0.95, -0.87), size * 1.5, size * 1.1, moss=0)
    front.rocks.sort(key=lambda row: -row[1])

    for x in (-1.76, 1.78):
        glass.stems(x, -1.15, 0.7, 3, (INK, DUSK), 0.17)
    return garden


def _along(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * math.sin(angle), start[1] + distance * math.cos(angle)
