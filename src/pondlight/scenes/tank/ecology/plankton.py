"""The food supply: a grid of shares from 0 to 1, which is grazed and grows back."""

import numpy as np
from numpy.typing import NDArray

from pondlight.flock.body import Records
from pondlight.flock.fast_math import clamp
from pondlight.flock.jit import kernel
from pondlight.scenes.tank.common import alive
from pondlight.scenes.tank.records import ADULT, FLOOR, SURFACE, A, B

Plankton = NDArray[np.float64]

ROWS, COLUMNS = 10, 20  # from the surface to the sand
RICHNESS = 9.0  # seconds of food in a square adult length of full plankton
FRUGALITY = 3.0  # how much further plankton goes for a young A than for a B
YOUNG_STORE = 0.6  # the fullest that a young A gets, so that plankton never pays for an egg of A
HANDFUL = 0.09  # the reach of a click, in stage widths


@kernel
def regrow(plankton: Plankton, tank: Records, dt: float) -> None:
    for row in range(ROWS):
        for column in range(COLUMNS):
            plankton[row, column] += (1 - plankton[row, column]) * tank[0].regrowth * dt


@kernel
def graze(fish: Records, kinds: Records, plankton: Plankton, tank: Records, dt: float) -> None:
    """Every B and young A that is in the mood to feed takes from the water round it."""
    rules = tank[0]
    in_a_cell = RICHNESS * rules.width * rules.height / plankton.size
    for i in range(len(fish)):
        me, kind = fish[i], kinds[fish[i].kind]
        if not alive(fish, i) or me.whim >= kind.feeding or (me.kind == A and me.stage == ADULT):
            continue
        depth = (me.y / rules.height - SURFACE) / (FLOOR - SURFACE)
        row = int(clamp(depth * ROWS, 0.0, ROWS - 1.0))
        column = int(clamp(me.x / rules.width * COLUMNS, 0.0, COLUMNS - 1.0))
        worth, most = (1.0, 1.0) if me.kind == B else (FRUGALITY, YOUNG_STORE)
        room = most * kind.stomach - me.food
        meal = min(rules.grazing * plankton[row, column] * dt * worth, room)
        if meal > 0:
            me.food += meal
            plankton[row, column] = max(plankton[row, column] - meal / worth / in_a_cell, 0.0)


def places() -> tuple[Plankton, Plankton]:
    """Return the middle of each cell on the stage: its x, and its y."""
    rows, columns = np.indices((ROWS, COLUMNS)) + 0.5
    return columns / COLUMNS, SURFACE + (FLOOR - SURFACE) * rows / ROWS


def scatter(plankton: Plankton, x: float, y: float, aspect: float) -> None:
    """Fill the water round a place on the stage."""
    across, down = places()
    plankton[np.hypot(across - x, (down - min(max(y, SURFACE), FLOOR)) / aspect) < HANDFUL] = 1
