"""Makes a picture larger, which with no GPU is done once or twice in every frame."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pondlight.flock.jit import helper, kernel

Pixels = NDArray[np.uint32]  # four bytes each


def warm_up() -> None:
    for side in 3, 4:
        enlarge(np.zeros((2, 2), np.uint32), np.zeros((side, side), np.uint32), False)


def enlarge(small: Pixels, large: Pixels, flips: bool) -> None:
    """Fill `large` as a GPU would, by blending the four nearest pixels."""
    if large.shape == (2 * small.shape[0], 2 * small.shape[1]):
        _double(small, large, flips)
    else:
        rows, columns = map(_blends, small.shape, large.shape)
        _resample(small, large, flips, rows, columns)


@lru_cache(maxsize=8)
def _blends(before: int, after: int) -> NDArray[np.uint32]:
    """For each new pixel, return the two old ones, and the second's share in 256ths."""
    at = np.clip((np.arange(after) + 0.5) * before / after - 0.5, 0, before - 1)
    first = np.floor(at)
    return np.array([first, np.ceil(at), np.round(256 * (at - first))], np.uint32)


@kernel
def _resample(
    small: Pixels, large: Pixels, flips: bool, rows: NDArray[np.uint32], columns: NDArray[np.uint32]
) -> None:
    """Each old row is widened once, since picking pixels costs more than blending them."""
    height, width = large.shape
    widened, held = np.empty((2, 4 * width), np.uint8), np.full(2, -1)
    left, right = np.empty(width, np.uint32), np.empty(width, np.uint32)
    firsts, seconds, shares = columns[0], columns[1], np.repeat(columns[2].astype(np.uint16), 4)
    lefts, rights = left.view(np.uint8), right.view(np.uint8)
    for y in range(height):
        for row in rows[0, y], rows[1, y]:
            if held[row % 2] != row:
                held[row % 2], old, wide = row, small[row], widened[row % 2]
                for x in range(width):
                    left[x], right[x] = old[firsts[x]], old[seconds[x]]
                for x in range(4 * width):
                    wide[x] = _blend(lefts[x], rights[x], shares[x])
        above, below, share = widened[rows[0, y] % 2], widened[rows[1, y] % 2], rows[2, y]
        out = large[height - 1 - y if flips else y].view(np.uint8)
        for x in range(4 * width):
            out[x] = _blend(above[x], below[x], np.uint16(share))


@helper
def _blend(a: np.uint8, b: np.uint8, share: np.uint16) -> np.uint8:
    """In 16 bits, so that the processor does eight bytes at once."""
    mixed = np.uint16(np.uint16(a) * np.uint16(256 - share) + np.uint16(b) * share + np.uint16(128))
    return np.uint8(mixed >> np.uint16(8))


@kernel
def _double(small: Pixels, large: Pixels, flips: bool) -> None:
    """Each new pixel is three parts its own and one part its neighbour's, as a GPU makes it."""
    height, width = small.shape
    line = np.empty(width + 2, np.uint32)
    for y in range(2 * height):
        own, other = small[y // 2], small[min(max(y // 2 + 2 * (y % 2) - 1, 0), height - 1)]
        inside, after, out = line[1:], line[2:], large[2 * height - 1 - y if flips else y]
        for x in range(width):
            inside[x] = _towards(own[x], other[x])
        line[0], line[width + 1] = line[1], line[width]
        for x in range(width):
            out[np.uintp(2 * x)] = _towards(inside[x], line[x])
            out[np.uintp(2 * x + 1)] = _towards(inside[x], after[x])


@helper
def _towards(a: np.uint32, b: np.uint32) -> np.uint32:
    """Go a quarter of the way, in all four bytes at once: half rounded down, then rounded up."""
    high, one = np.uint32(0xFEFEFEFE), np.uint32(1)
    half = np.uint32((a & b) + (((a ^ b) & high) >> one))
    return np.uint32((a | half) - (((a ^ half) & high) >> one))
