"""The ten kinds of tile. Their blocks are cover on the top face, and platforms on a side.

Plans are in sixteenths of a tile. Three rules hold for all, and the tests keep them:
blocks stay three sixteenths from the edge, so every seam is a free lane however the cube is turned;
none is thinner than that; and each tall block has a low one beside it as a step.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

GRID = 16
LOW, TALL = 0.95, 1.75
EAST, WEST, NORTH, SOUTH, LID = range(5)  # a block's faces; its underside can never be reached


class BlockPlan(NamedTuple):
    west: int
    south: int
    east: int
    north: int
    height: float = LOW


KINDS: dict[str, tuple[BlockPlan, ...]] = {
    "crate": (BlockPlan(5, 5, 11, 11),),
    "wall": (BlockPlan(3, 6, 13, 10),),
    "steps": (BlockPlan(3, 5, 8, 11), BlockPlan(8, 5, 13, 11, TALL)),
    "corner": (BlockPlan(3, 3, 13, 6), BlockPlan(3, 6, 6, 13)),
    "twins": (BlockPlan(3, 3, 7, 7), BlockPlan(9, 9, 13, 13)),
    "alley": (BlockPlan(3, 3, 11, 6), BlockPlan(5, 10, 13, 13)),
    "tower": (BlockPlan(5, 7, 11, 13, TALL), BlockPlan(6, 3, 10, 7)),
    "tee": (BlockPlan(3, 10, 13, 13), BlockPlan(6, 3, 10, 10)),
    "posts": (BlockPlan(3, 3, 6, 6), BlockPlan(10, 5, 13, 8), BlockPlan(5, 10, 8, 13)),
    "nook": (BlockPlan(3, 10, 13, 13, TALL), BlockPlan(3, 5, 6, 10), BlockPlan(10, 5, 13, 10)),
}


def deal(rng: np.random.Generator) -> Iterator[str]:
    """Yield kinds from a shuffled set that holds each once, and reshuffle when it runs out."""
    while True:
        yield from rng.permutation(list(KINDS)).tolist()


def open_faces(block: BlockPlan, tile: tuple[BlockPlan, ...]) -> list[bool]:
    """Return whether each face can be touched: not if another block covers the whole of it."""
    high = [other for other in tile if other.height >= block.height]
    beside = [it for it in high if it.south <= block.south and it.north >= block.north]
    behind = [it for it in high if it.west <= block.west and it.east >= block.east]
    return [
        all(other.west != block.east for other in beside),
        all(other.east != block.west for other in beside),
        all(other.south != block.north for other in behind),
        all(other.north != block.south for other in behind),
        True,
    ]
