"""Who is who: matching each frame's readings, in any order, to those who were there before."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from pondlight.inputs.vision.models.networks import Pixels, Points

# Distances are in sizes of the thing followed.
STRAY = 0.9  # how far a reading may lie from where it was expected
STRAY_A_SECOND = 2.0  # and how much further, for each second since it was seen
COAST = 0.6  # seconds for which someone unseen is expected to keep going
LOOK_WEIGHT = 4.0  # the cost of the greatest possible change of colour
STRANGER = 0.22  # someone who comes back with colours this different is someone else


class Reading(Protocol):
    centre: Points
    size: float
    look: Points  # a few colours, from 0 to 1


R = TypeVar("R", bound=Reading)


@dataclass(slots=True, eq=False)
class Identity(Generic[R]):
    id: int
    part: R  # as last seen
    seen: float  # when that was
    look: Points
    velocity: Points
    lost: bool = False

    def cost(self, reading: R, time: float) -> float:
        """Return how unlike this one a reading is; infinity if it cannot be."""
        gone, size = time - self.seen, max(reading.size, self.part.size)
        # Whoever is hidden may have kept going, or stopped anywhere on the way.
        way = [self.part.centre + self.velocity * min(gone, COAST) * n for n in (1, 0.5, 0)]
        stray = min(math.dist(reading.centre, at) / size + 0.15 * n for n, at in enumerate(way))
        grown = abs(math.log(reading.size / self.part.size))
        recoloured = float(np.abs(reading.look - self.look).mean())
        if stray > STRAY + STRAY_A_SECOND * gone or (self.lost and recoloured > STRANGER):
            return math.inf
        return stray + 1.5 * grown + LOOK_WEIGHT * recoloured + 0.1 * self.lost

    def take(self, reading: R, time: float) -> None:
        seconds = max(time - self.seen, 1e-3)
        velocity = (reading.centre - self.part.centre) / seconds
        self.velocity = self.velocity + (velocity - self.velocity) * min(seconds / 0.2, 1)
        # Slowly, so that someone who passes in front does not leave their colours behind.
        self.look = self.look + (reading.look - self.look) * min(seconds / 1.5, 0.2)
        self.part, self.seen = reading, time


class Identities(Generic[R]):
    def __init__(self, ids: Iterator[int], memory: float) -> None:
        """Someone who is lost may come back under their own id for `memory` seconds."""
        self.entries: list[Identity[R]] = []
        self._ids, self._memory = ids, memory

    def update(self, readings: Sequence[R], time: float) -> None:
        self.entries = [one for one in self.entries if not one.lost or self._remembers(one, time)]
        pairs = sorted(
            (entry.cost(reading, time), row, column)
            for row, entry in enumerate(self.entries)
            for column, reading in enumerate(readings)
        )
        matched: dict[int, int] = {}
        for cost, row, column in pairs:
            if cost < math.inf and row not in matched and column not in matched.values():
                matched[row] = column
        for row, entry in enumerate(self.entries):
            entry.lost = row not in matched
            if row in matched:
                entry.take(readings[matched[row]], time)
        new = (one for column, one in enumerate(readings) if column not in matched.values())
        for reading in sorted(new, key=lambda one: -one.centre[0]):  # left to right in the mirror
            self.entries.append(Identity(next(self._ids), reading, time, reading.look, np.zeros(2)))

    def _remembers(self, entry: Identity[R], time: float) -> bool:
        return time - entry.seen <= self._memory


def colours(rgb: Pixels, places: Sequence[Points], radius: float) -> Points:
    """Return the mean colour round each place, or at the nearest edge of the picture."""
    height, width = rgb.shape[:2]
    steps = np.linspace(-radius, radius, 5)
    spots = np.asarray(places)
    xs = (spots[:, 0, None] + steps).clip(0, width - 1).astype(int)
    ys = (spots[:, 1, None] + steps).clip(0, height - 1).astype(int)
    return np.asarray(rgb[ys[:, :, None], xs[:, None, :]].mean(axis=(1, 2)).ravel() / 255)
