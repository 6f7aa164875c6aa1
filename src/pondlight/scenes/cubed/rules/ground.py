"""One face as it lies now: what blocks the way, what blocks the view, and how to get across."""

import heapq
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pondlight.core.inputs import Point
from pondlight.scenes.cubed.rules.cube import FRAMES, Cube, Floats

BODY = 0.3  # half the width of the player or a guard
NODES_A_TILE = 4  # so close that no block, widened by a body, fits between two of them
WAYS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])  # east, west, north and south


class Block(NamedTuple):
    west: float
    south: float
    east: float
    north: float
    height: float
    solid: int
    faces: list[int]  # the solid's own faces that now look east, west, north and south

    def widened(self, axis: int) -> Point:
        """Return where a body's middle is when it touches either end along x or y."""
        low, high = (self.south, self.north) if axis else (self.west, self.east)
        return low - BODY, high + BODY

    def under(self, x: float, y: float, reach: float) -> bool:
        return (
            self.west - reach < x < self.east + reach
            and self.south - reach < y < self.north + reach
        )


@cache
def _lattice(pieces: int, half: float) -> tuple[Floats, Floats, list[Point]]:
    """Return the nodes' places along one axis, and all the nodes as an array and as points."""
    edge = half - 1.2 * BODY
    line = np.linspace(-half, half, pieces * NODES_A_TILE + 1).clip(-edge, edge)
    nodes = np.stack(np.meshgrid(line, line, indexing="ij"), axis=-1).reshape(-1, 2)
    return line, nodes, [(x, y) for x, y in nodes.tolist()]


class Ground:
    def __init__(self, cube: Cube, face: int) -> None:
        self.half, self._cube = cube.half, cube
        solids = np.flatnonzero(cube.faces()[cube.owners] == face)
        flat = FRAMES[face, :2].T
        middles, spins = cube.centres()[solids] @ flat, cube.frames[cube.owners[solids], :2] @ flat
        halves = np.einsum("si,sij->sj", cube.halves[solids, :2], np.abs(spins))
        faces = np.argmax(WAYS @ spins @ WAYS.T, axis=1)
        floors = cube.pieces**2
        self._floors = {
            self._cell(*at): int(solid)
            for at, solid in zip(middles[:floors].tolist(), solids, strict=False)
        }
        self._low, self._high = (middles - halves)[floors:], (middles + halves)[floors:]
        self._heights = 2 * cube.halves[solids[floors:], 2]
        table = np.column_stack([self._low, self._high, self._heights]).tolist()
        self.blocks = [
            Block(west, south, east, north, height, solid, looking)
            for (west, south, east, north, height), solid, looking in zip(
                table, solids[floors:].tolist(), faces[floors:].tolist(), strict=True
            )
        ]
        self._lay_nodes()

    def _lay_nodes(self) -> None:
        line, nodes, self._points = _lattice(self._cube.pieces, self.half)
        self._across = len(line)
        spans = (line[:, None, None] > self._low - BODY) & (line[:, None, None] < self._high + BODY)
        free = ~(spans[..., 0] @ spans[..., 1].T).ravel()
        self._free, self._numbers = free.tolist(), np.flatnonzero(free)
        self.spots: Floats = nodes[free]  # where a body can stand

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        size, last = self._cube.size, self._cube.pieces - 1
        column, row = (min(max(int((at + self.half) // size), 0), last) for at in (x, y))
        return column, row

    def floor(self, x: float, y: float) -> int:
        """Return the solid that is the floor at a point."""
        return self._floors[self._cell(x, y)]

    def near(self, x: float, y: float, reach: float) -> list[Block]:
        return [block for block in self.blocks if block.under(x, y, reach)]

    def clear_shares(
        self, start: ArrayLike, ends: ArrayLike, above: float = 0.0, width: float = 0.0
    ) -> Floats:
        """Return how much of each line runs before it meets a block that is higher than `above`."""
        start, tall = np.asarray(start)[..., None, :], self._heights > above
        run = np.asarray(ends)[..., None, :] - start
        run = np.where(run == 0, 1e-12, run)
        first = (self._low[tall] - width - start) / run
        second = (self._high[tall] + width - start) / run
        early, late = np.minimum(first, second), np.maximum(first, second)
        enters = np.maximum(np.maximum(early[..., 0], early[..., 1]), 0)
        meets = enters < np.minimum(late[..., 0], late[..., 1])
        return np.asarray(np.where(meets, enters, 1).min(axis=-1, initial=1))

    def hidden(self, eye: Point, places: ArrayLike, above: float = 0.0) -> NDArray[np.bool_]:
        return self.clear_shares(eye, places, above) < 1

    def nearest_spot(self, point: Point) -> Point:
        return self._points[self._nearest(point)]

    def _nearest(self, point: Point) -> int:
        return int(self._numbers[np.argmin(((self.spots - point) ** 2).sum(axis=1))])

    def route(self, start: Point, goal: Point) -> list[Point]:
        """Return the shortest walk between the spots that are nearest to two points."""
        first, last, points = self._nearest(start), self._nearest(goal), self._points
        came, costs, frontier = {first: first}, {first: 0.0}, [(0.0, first)]
        while (node := heapq.heappop(frontier)[1]) != last:
            for other in self._neighbours(node):
                cost = costs[node] + math.dist(points[node], points[other])
                if cost < costs.get(other, math.inf) - 1e-9:
                    came[other], costs[other] = node, cost
                    # A slight greed settles the many ties of a grid without trying them all.
                    rest = 1.2 * math.dist(points[other], points[last])
                    heapq.heappush(frontier, (cost + rest, other))
        walk = [last]
        while walk[-1] != first:
            walk.append(came[walk[-1]])
        route = [points[node] for node in reversed(walk)]
        straight = len(route) > 1 and self.clear_shares(start, route[1], width=BODY) == 1
        return route[1:] if straight else route

    def _neighbours(self, node: int) -> Iterator[int]:
        across, free = self._across, self._free
        column, row = divmod(node, across)
        sideways = [s * across for s in (-1, 1) if 0 <= column + s < across]
        sideways = [step for step in sideways if free[node + step]]
        upways = [step for step in (-1, 1) if 0 <= row + step < across and free[node + step]]
        yield from (node + step for step in sideways + upways)
        yield from (node + a + b for a in sideways for b in upways if free[node + a + b])


class Grounds(dict[int, Ground]):
    """Each face's ground, made when it is first asked for. Clear it after a turn."""

    def __init__(self, cube: Cube) -> None:
        self.cube = cube

    def __missing__(self, face: int) -> Ground:
        return self.setdefault(face, Ground(self.cube, face))
