"""The space round the stage: a nebula in the chapter's colours, stars, a planet and the floor."""

from pathlib import Path

import numpy as np

from pondlight.gfx.color import rgb
from pondlight.gfx.gpu import Gpu
from pondlight.scenes.orbs.orb import FAR, FLOOR, LEFT, NEAR, RIGHT

SHADERS = Path(__file__).with_name("shaders")
COLUMNS, BANDS = 96, 54
STARS, MOTES, STAR_DISTANCE = 4000, 150, 400.0
PALETTES = (
    ("2a8cd8", "e8709c"),
    ("20a8b8", "8c78f0"),
    ("7860e8", "f09858"),
    ("3870e8", "48d8b8"),
    ("b050c8", "50a8f0"),
    ("28a890", "e8b060"),
    ("5878f0", "f07870"),
    ("6848d8", "f0c050"),
)
PLANETS = ((-118.0, 196.0, -132.0, 34.0), (190.0, 190.0, 70.0, 20.0))  # a place and a radius


class Sky:
    def __init__(self, gpu: Gpu, seed: int) -> None:
        self._nebula = gpu.strips(SHADERS / "sky", segments=COLUMNS)
        edges = np.linspace(0, 1, BANDS + 1)
        self._nebula.load(np.column_stack([edges[:-1], edges[1:], np.zeros((BANDS, 2))]))
        self._stars, self._planets = gpu.strips(SHADERS / "star"), gpu.strips(SHADERS / "planet")
        self._stars.load(_stars(np.random.default_rng(seed)))
        self._planets.load(PLANETS)
        self._floor = gpu.strips(SHADERS / "floor")

    def draw(self, chapter: int) -> None:
        near, far = map(rgb, PALETTES[chapter % len(PALETTES)])
        self._nebula.draw(uNear=near, uFar=far)
        self._stars.draw()
        self._planets.draw(uNear=near, uFar=far)

    def draw_floor(self, chapter: int, wave: tuple[float, float, float]) -> None:
        """`wave` is where a ring of light spreads from, and how far it has got."""
        near = rgb(PALETTES[chapter % len(PALETTES)][0])
        plate = (LEFT + RIGHT) / 2, (NEAR + FAR) / 2, (RIGHT - LEFT) / 2, (FAR - NEAR) / 2
        self._floor.draw(uNear=near, uPlate=plate, uLevel=FLOOR, uWave=wave)


def _stars(rng: np.random.Generator) -> np.ndarray:
    count = STARS + MOTES
    places = rng.normal(size=(count, 3))
    places *= STAR_DISTANCE / np.linalg.norm(places, axis=1, keepdims=True)
    places[:MOTES] = rng.uniform((-7, -2, -3), (7, 8, 2.5), (MOTES, 3))
    radii = 0.0009 + 0.0022 * rng.random(count) ** 6
    warmth = rng.random((count, 1))
    light = (warmth * (1.0, 0.86, 0.74) + (1 - warmth) * (0.66, 0.82, 1.0)) * 1.2
    radii[:MOTES], light[:MOTES] = 0.003, 0.22 * light[:MOTES]
    return np.column_stack([places, radii, light, rng.random(count)])
