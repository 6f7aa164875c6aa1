"""Paints each kind of coral once, into a sheet from which a habitat draws them many times."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pondlight.gfx.aquarium.coral_shapes import SHAPES, grown
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.shader import Shader, Strips

COLUMNS, ROWS = 6, 4  # as coral_sheet.glsl has them
VARIANTS = 2
SKIN = 7  # the column of a rod's row that holds it
NAMES = list(SHAPES)
SMALL_TARGET = 540  # pixels high; a taller one gets a sheet twice as fine


def cell_of(shape: str, variant: int) -> int:
    return NAMES.index(shape) * VARIANTS + variant


def rod_rows(cells: Iterable[int], seed: int) -> NDArray[np.float64]:
    """Return the strokes that paint these cells, as coral_rod.vert reads them."""
    rows = []
    for cell in cells:
        rng = np.random.default_rng([seed, cell])
        rods = np.array(grown(NAMES[cell // VARIANTS], rng))
        place = np.full(len(rods), cell), rng.random(len(rods)), np.zeros((len(rods), 2))
        rows.append(np.column_stack([rods, *place]))
    return np.concatenate(rows) if rows else np.zeros(0)


class CoralSheet:
    """Red is how much light a spot gets, and green its share of the coral's second colour."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu, self.layer = gpu, gpu.layer()
        self._rods: dict[int, Strips] = {}
        self._painted: tuple[object, ...] = ()
        self._side = 0

    def paint(self, cells: Iterable[int], seed: int, height: int) -> None:
        """Make sure that these cells are painted, finely enough for a picture of this height."""
        self._side = max(self._side, 256 if height <= SMALL_TARGET else 512)
        if (wanted := (cells, seed, self._side)) == self._painted:
            return
        self._painted = wanted
        self.layer.resize((COLUMNS * self._side, ROWS * self._side))
        self.layer.clear()
        for skin, rows in groupby(rod_rows(cells, seed), lambda row: int(row[SKIN])):
            rods = self._rods_with(skin)
            rods.load(list(rows))
            rods.draw()
        self.layer.make_mipmaps()

    def _rods_with(self, skin: int) -> Strips:
        """With no GPU every branch of a shader is run, so one for all skins is 4 times slower."""
        if skin not in self._rods:
            shader = Shader(
                "tank/coral_rod.vert", "tank/coral_rod.frag", self._gpu.shared, SKIN=skin
            )
            self._rods[skin] = self._gpu.own(Strips(self._gpu.own(shader)))
        return self._rods[skin]
