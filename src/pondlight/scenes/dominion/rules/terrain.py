"""The island. One quarter is drawn here, and mirrored both ways, so no corner is better."""

from functools import cache
from itertools import product

import numpy as np

from pondlight.core.inputs import Point
from pondlight.scenes.dominion.rules import kernels
from pondlight.scenes.dominion.rules.kernels import DEPTH, WIDTH, Cells, Flags, Floats

# Digits are levels, and a dot is level 0. A compass letter is a ramp that rises that way, from
# level 0, or as a capital from level 1. L is a lab, t and T are trees, b a bush, and ~ water.
QUARTER = (
    "T11111.t..b.~~",
    "111111.......~",
    "11LL11w.......",
    "11LL11w.......",
    "111111........",
    "111111...t....",
    "....nn......ss",
    ".b........1111",
    "......b...1111",
    "t.........1122",
    "~~.......e1E22",
)
LEVEL = 0.95  # the height of a cliff
LEVELS = {"1": 1, "L": 1, "T": 1, "E": 1, "W": 1, "2": 2}
RISES = {"e": (1, 0), "w": (-1, 0), "s": (0, 1), "n": (0, -1)}
TALL = "LTt"
_NORTH = [row + row[::-1].translate(str.maketrans("ewEW", "weWE")) for row in QUARTER]
TILES = (*_NORTH, *(row.translate(str.maketrans("ns", "sn")) for row in reversed(_NORTH)))
MIDDLE = WIDTH / 2, DEPTH / 2


def mirrored(place: Point, corner: int) -> Point:
    """Return a place of the north-west quarter, as it lies in another: NW, NE, SW or SE."""
    x, z = place
    return WIDTH - x if corner % 2 else x, DEPTH - z if corner // 2 else z


def middles(kinds: str) -> list[Point]:
    cells = product(range(DEPTH), range(WIDTH))
    return [(x + 0.5, z + 0.5) for z, x in cells if TILES[z][x] in kinds]


def _plane(tile: str) -> tuple[float, float, float]:
    east, south = RISES.get(tile.lower(), (0, 0))
    return LEVEL * (LEVELS.get(tile, 0) + (east + south < 0)), LEVEL * east, LEVEL * south


LABS = tuple(mirrored((3.0, 3.0), corner) for corner in range(4))
BUSHES, FLAT, OPEN = middles("b"), middles(".12"), middles(".12bewnsEW")
_PLANES = [_plane(tile) for row in TILES for tile in row]
PLANES = np.array(_PLANES)
TOPS = PLANES + [(3.0 * (tile in TALL), 0, 0) for row in TILES for tile in row]


def cell(place: Point) -> int:
    return min(max(int(place[1]), 0), DEPTH - 1) * WIDTH + min(max(int(place[0]), 0), WIDTH - 1)


def tile(place: Point) -> str:
    row, column = divmod(cell(place), WIDTH)
    return TILES[row][column]


def height(place: Point) -> float:
    base, east, south = _PLANES[cell(place)]
    return base + east * (place[0] % 1) + south * (place[1] % 1)


def is_open(place: Point) -> bool:
    return 0 <= place[0] < WIDTH and 0 <= place[1] < DEPTH and tile(place) not in TALL + "~"


def nearest_open(place: Point) -> Point:
    if is_open(place):
        return place
    return min(OPEN, key=lambda at: (at[0] - place[0]) ** 2 + (at[1] - place[1]) ** 2)


def _joined(a: Point, b: Point) -> bool:
    """Whether two cells side by side meet at one height, all along their edge."""
    east, south = b[0] - a[0], b[1] - a[1]
    x, z = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    ends = [(x + side * south, z + side * east) for side in (-0.4, 0.4)]
    steps = (
        height((x - east / 99, z - south / 99)) - height((x + east / 99, z + south / 99))
        for x, z in ends
    )
    return is_open(a) and is_open(b) and all(abs(step) < 0.05 for step in steps)


@cache
def paths() -> tuple[Flags, Floats, Cells]:
    """Return which cells adjoin, how far apart every two are on foot, and the first hop."""
    links = np.zeros((WIDTH * DEPTH,) * 2, bool)
    for (x, z), east, south in product(OPEN, (-1, 0, 1), (-1, 0, 1)):
        start, end = (x, z), (x + east, z + south)
        bends = (x + east, z), (x, z + south)
        if all(_joined(start, bend) and _joined(bend, end) for bend in bends):
            links[cell(start), cell(end)] = True
    return links, *kernels.all_paths(links)


def walking_distance(start: Point, end: Point) -> float:
    return float(paths()[1][cell(start), cell(end)])
