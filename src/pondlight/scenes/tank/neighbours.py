"""Finding the fish that are close together, in time that grows only with their number."""

import numpy as np
from numpy.typing import NDArray

from pondlight.flock.body import Records
from pondlight.flock.fast_math import hypot
from pondlight.flock.jit import kernel
from pondlight.scenes.tank.common import alive

NEAR = 0.8  # adult lengths; more than any two fish's reach
MOST_PAIRS_EACH = 12  # a denser pile is only sampled

Pairs = NDArray[np.int32]


@kernel
def close_pairs(fish: Records, tank: Records) -> Pairs:
    """Return the rows of every two living fish that are NEAR each other, each pair once."""
    # Each fish looks among those already filed in the cells round it, and is then filed itself.
    columns, rows = int(tank[0].width / NEAR) + 4, int(tank[0].height / NEAR) + 4
    first, following = np.full((columns, rows), -1, np.int32), np.empty(len(fish), np.int32)
    pairs, count = np.empty((MOST_PAIRS_EACH * len(fish), 2), np.int32), 0
    for i in range(len(fish)):
        if not alive(fish, i):
            continue
        column, row, limit = int(fish[i].x / NEAR), int(fish[i].y / NEAR), count + MOST_PAIRS_EACH
        for near in range(9):
            j = first[column + near % 3, row + near // 3]
            while j >= 0 and count < limit:
                if hypot(fish[i].x - fish[j].x, fish[i].y - fish[j].y) < NEAR:
                    pairs[count, 0], pairs[count, 1] = i, j
                    count += 1
                j = following[j]
        following[i], first[column + 1, row + 1] = first[column + 1, row + 1], i
    return pairs[:count]
