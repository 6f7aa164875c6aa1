"""The set: boards, steps, footlights, trees and bunting, as wide as the screen."""

import math

from pondlight.gfx.toon.shapes import Model
from pondlight.scenes.odd_one_out.layout import DEPTH, RISER, Layout

PAINTS = ("ff8674", "ffd466", "7cdcb0", "6cc4ec", "b8a0ec", "ffa8b0")
STEPS = ("4cb0b4", "48a4b0"), ("7c8cd8", "7480d0")
FRONT, PLANK = 1.3, 0.9


def build(layout: Layout) -> Model:
    model = Model()
    half = layout.half_height * layout.aspect * 1.2 + 0.5
    _boards(model, half)
    for row in range(1, len(layout.rows)):
        _step(model, row, min(half, 8.4))
    _garden(model, len(layout.rows) - 1, half)
    _audience(model, half, layout.half_height)
    return model


def _across(half: float, gap: float) -> list[tuple[int, float]]:
    most = math.ceil(half / gap)
    return [(n, n * gap) for n in range(-most, most + 1)]


def _boards(model: Model, half: float) -> None:
    for n, x in _across(half, PLANK):
        color = ("f8cc98", "f2c08c", "f6c690")[n % 3]
        model.block(color, (x, -0.1, FRONT - 3.5), (PLANK / 2, 0.1, 3.5), 0.035, ink=False)
    model.block("e89868", (0, -0.12, FRONT), (half, 0.14, 0.14), 0.1)
    model.block("9c5c9c", (0, -0.8, FRONT - 0.1), (half, 0.6, 0.1), ink=False)
    for _, x in _across(half, 1.15):
        model.ball("ffd466", (x, -0.52, FRONT), (0.17, 0.17, 0.08))
        model.ball("fffce0", (x, -0.52, FRONT + 0.08), 0.11, ink=False, glow=1)


def _step(model: Model, row: int, half: float) -> None:
    top, front = RISER * row, -DEPTH * row + 1.05
    for n, x in _across(half, 1.15):
        at = (x, top - RISER / 2 - 0.1, front - 0.2)
        model.block(STEPS[row - 1][n % 2], at, (0.575, RISER / 2, 0.1), 0.05, ink=False)
    wide = (math.ceil(half / 1.15) + 0.6) * 1.15
    model.block("fce0b4", (0, top - 0.1, front - 1.4), (wide, 0.1, 1.4), 0.08, ink=False)
    model.block("e89868", (0, top - 0.12, front), (wide, 0.12, 0.08), 0.07)
    for n, x in _across(half, 0.46):
        y = top - 0.36 - 0.1 * math.sin(math.pi * (n % 5) / 5)
        flag = (x, y, front), (x, y - 0.24, front)
        model.limb(PAINTS[n % len(PAINTS)], *flag, 0.13, 0.02, flat=0.25, ink=False)


def _garden(model: Model, row: int, half: float) -> None:
    y, z = RISER * row, -DEPTH * row - 2.6
    for n, x in _across(half, 1.25):
        size = 0.62 + 0.14 * math.sin(n * 2.4)
        ground = y if abs(x) < 9.5 else 0.0
        at = (x, ground - 0.1, z - 0.3 * (n % 2))
        model.ball(("8cd8a0", "78cc9c")[n % 2], at, (0.85, size, 0.4), ink=False)
    for side in (-1, 1):
        for n in range(math.ceil((half - 10.5) / 3.2)):
            _tree(model, side * (11.4 + 3.2 * n), -3.5, ("ffbcd0", "7cdcb0")[(n + (side > 0)) % 2])


def _tree(model: Model, x: float, z: float, color: str) -> None:
    model.limb("b88470", (x, 0, z), (x, 2, z), 0.2, 0.15)
    model.ball(color, (x, 3, z), 1.05)
    for n in range(5):
        angle = math.pi * n / 4
        model.ball(color, (x + 0.9 * math.cos(angle), 2.4, z + 0.8 * math.sin(angle)), 0.6)


def _audience(model: Model, half: float, half_height: float) -> None:
    """A tall screen has room for the backs of their heads."""
    model.block("54407c", (0, -1.3 - half_height, FRONT), (half, half_height, 0.1), ink=False)
    for row in range(math.ceil((half_height - 5) / 1.3)):
        for n, x in _across(half, 1.5):
            x, y, z = x + 0.75 * (row % 2), -1.9 - 1.15 * row, FRONT + 1 + 0.5 * row
            color = ("8870b8", "7c68b0", "9878bc")[(n + row) % 3]
            model.ball(color, (x, y - 0.85, z), (0.62, 0.6, 0.35))
            model.ball(color, (x, y, z), (0.5, 0.45, 0.4))
            tall = (0.16, 0.34, 0.2)[(2 * n + row) % 3]
            for side in (-1, 1):
                model.ball(color, (x + side * 0.3, y + 0.25 + tall, z), (0.15, tall, 0.1))
