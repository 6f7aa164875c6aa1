"""Children's drawings, swimming as guests.

They belong to the picture and to no world, so nothing can harm them and they change no run. Where
each one is depends only on its number and the time.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from pondlight.core import drawings
from pondlight.core.errors import UserError
from pondlight.core.world import STEPS_PER_SECOND
from pondlight.gfx.aquarium.effects import Effects
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target, Texture

PICTURE, LABEL, MARGIN, COLUMNS = (448, 320), (448, 56), 8, 6  # a cell of the atlas, in pixels
CELL = PICTURE[0], PICTURE[1] + LABEL[1]
LENGTH, ROOMY_FOR = 0.26, 6  # in stage heights; among more guests, each is smaller
ENTRANCE, ENTRANCE_SECONDS = (0.5, 0.42), 7.0
BLUNT = 0.985  # at 1 a lap is a zigzag, and lower it lingers at each end
SPREAD = np.array([0.618034, 0.754878, 0.569840, 0.414214])  # multiples of these never bunch

Lettering = Callable[[str, int, int], Image.Image]  # text, size and weight to coverage


@dataclass(frozen=True)
class Guest:
    number: int
    cell: Image.Image
    height: float  # of the drawing, in lengths of its cell
    arrived: float


class Guests:
    def __init__(self, gpu: Gpu, lettering: Lettering, effects: Effects) -> None:
        self._lettering, self._effects = lettering, effects
        self._bodies = gpu.strips("guests/body", segments=16)
        self._labels = gpu.strips("guests/label")
        self._known: dict[Path, Guest | None] = {}  # None for a damaged file
        self._atlas: Texture | None = None
        self._facts = np.zeros((0, 3))
        self._steps = 0
        gpu.own(self)
        self._look(-math.inf)

    def observe(self, time: float) -> None:
        """Call after each step, to welcome new drawings and let removed ones go."""
        self._steps += 1
        if self._steps % (STEPS_PER_SECOND // 2) == 0:
            self._look(time)

    def draw(self, target: Target, time: float) -> None:
        if self._atlas:
            self._bodies.load(_swim(self._facts, time, target.aspect))
            self._bodies.draw(**_cells_of(self._atlas))

    def draw_names(self, target: Target) -> None:
        if self._atlas:
            self._labels.borrow(self._bodies)
            target.use()
            self._labels.draw(**_cells_of(self._atlas))

    def release(self) -> None:
        if self._atlas:
            self._atlas.release()
        self._atlas = None

    def _look(self, time: float) -> None:
        files = list(drawings.files().items())[-drawings.MOST_SWIMMING :]
        if [path for _, path in files] == list(self._known):
            return
        self._known = {
            path: self._known[path] if path in self._known else self._welcome(number, path, time)
            for number, path in files
        }
        guests = [guest for guest in self._known.values() if guest]
        self._facts = np.array([(it.number, it.height, it.arrived) for it in guests])
        self.release()
        if guests:
            size = CELL[0] * min(len(guests), COLUMNS), CELL[1] * math.ceil(len(guests) / COLUMNS)
            atlas = Image.new("RGBa", size)
            for place, guest in enumerate(guests):
                atlas.paste(guest.cell, (place % COLUMNS * CELL[0], place // COLUMNS * CELL[1]))
            self._atlas = Texture(size, pixels=atlas.tobytes())
            self._atlas.make_mipmaps()

    def _welcome(self, number: int, path: Path, time: float) -> Guest | None:
        with suppress(UserError):  # `pondlight drawing list` names it
            drawing = drawings.FORMAT.read(path)
            picture = drawing.picture.convert("RGBa")
            scale = min(
                (room - 2 * MARGIN) / it for room, it in zip(PICTURE, picture.size, strict=True)
            )
            width, height = (max(round(side * scale), 1) for side in picture.size)
            cell = Image.new("RGBa", CELL)
            corner = (PICTURE[0] - width) // 2, (PICTURE[1] - height) // 2
            cell.paste(picture.resize((width, height), Image.Resampling.LANCZOS), corner)
            if drawing.name:
                cell.paste(self._label(drawing.name), (0, PICTURE[1]))
            if math.isfinite(time):
                self._effects.ripple(time, (ENTRANCE[0], 0.04), 0.3)
                self._effects.bubbles(time, (ENTRANCE[0], 0.25), 24, 0.2)
                self._effects.sparkle(time + 1, ENTRANCE, 40, (1.0, 0.88, 0.55))
            return Guest(number, cell, height / CELL[0], time)
        return None

    def _label(self, name: str) -> Image.Image:
        words = self._lettering(name, 32, 800)
        words.thumbnail((LABEL[0] - 56, LABEL[1]))
        label, (x, y), half = Image.new("RGBA", LABEL), np.divide(LABEL, 2), words.width / 2
        pen = ImageDraw.Draw(label)
        pen.rounded_rectangle((x - half - 18, 4, x + half + 18, LABEL[1] - 5), 24, "#042238b0")
        pen.bitmap((round(x - half), round(y - words.height / 2)), words, "#f4fffb")
        return label.convert("RGBa")


def _cells_of(atlas: Texture) -> dict[str, Any]:
    shape = PICTURE[1] / CELL[0], LABEL[1] / CELL[0], COLUMNS
    return {"uAtlas": atlas, "uCell": np.divide(CELL, atlas.size), "uShape": shape}


def _swim(facts: np.ndarray, time: float, aspect: float) -> np.ndarray:
    """Return a row for each guest, as guests/guest.glsl reads them. Each laps the tank."""
    number, height, arrived = facts.T
    start, level, haste, quirk = np.outer(SPREAD, number) % 1
    length = LENGTH * min(1, (ROOMY_FOR / len(facts)) ** 0.3) * min(1, 1.1 * aspect**0.5)
    reach = max(0.5 - 0.6 * length / aspect, 0.1) * (0.85 + 0.15 * quirk)
    laps = (0.018 + 0.012 * haste) * 1.8 / max(aspect, 0.9)  # in a second
    # A newcomer drops in near the middle, and shows itself large before it finds its depth.
    new, since = np.isfinite(arrived), np.clip(time - arrived, 0, ENTRANCE_SECONDS)
    fresh = np.clip((ENTRANCE_SECONDS - since) / 4, 0, 1)
    fresh *= fresh * (3 - 2 * fresh)
    lap = math.tau * (np.where(new, number / 2, start) + laps * (time - np.where(new, arrived, 0)))
    x = 0.5 + reach * np.arcsin(BLUNT * np.sin(lap)) / math.asin(BLUNT)
    heading = np.cos(lap) / np.sqrt(1 - (BLUNT * np.sin(lap)) ** 2)
    facing = np.tanh(3 * heading) / math.tanh(3)
    rise = math.tau * (quirk + time * (0.035 + 0.03 * start))
    y = 0.21 + 0.5 * level + 0.055 * np.sin(rise)
    y += (ENTRANCE[1] - 0.7 * np.exp(-2.5 * since) - y) * fresh
    side = np.sign(np.sin(lap))
    yaw, bend = side * np.arccos(np.clip(facing, -1, 1)), side * (1 - facing**2) * 0.9
    tail = math.tau * (time * (1.1 + 0.5 * haste) % 1)
    place = x, y, length * (1 + 0.7 * fresh), 0.06 * (1 - np.cos(lap)) * (1 - fresh)
    pose = yaw, 0.22 * np.cos(rise) * np.abs(facing), tail, bend
    return np.column_stack([*place, *pose, np.arange(len(facts)), height, 0 * x, 0 * x])
