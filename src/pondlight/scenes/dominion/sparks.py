"""Bursts of sparks, dust and confetti."""

from typing import NamedTuple

import numpy as np

from pondlight.core.events import Event
from pondlight.core.world import SEAT_NAMES
from pondlight.gfx.color import rgb
from pondlight.gfx.toon.shapes import CENTRE, COLOR, X_AXIS, Floats
from pondlight.scenes.dominion.palette import CREAM, CRYSTAL, GOLD, ICE, TEAMS
from pondlight.scenes.dominion.props import ground
from pondlight.scenes.dominion.troops import NEARER


class Burst(NamedTuple):
    color: str | None  # None is the player's own
    pieces: int
    reach: float
    radius: float
    seconds: float


BURSTS = {
    "hit": Burst("ffffff", 5, 0.8, 0.11, 0.3),
    "battered": Burst("ffc878", 5, 1.9, 0.17, 0.45),
    "died": Burst(None, 12, 1.3, 0.2, 0.8),
    "spawned": Burst(CREAM, 9, 0.9, 0.2, 0.5),
    "changed_class": Burst(CREAM, 9, 0.9, 0.22, 0.5),
    "mined": Burst(CRYSTAL, 5, 0.8, 0.09, 0.45),
    "trained": Burst(GOLD, 7, 0.9, 0.1, 0.6),
    "built": Burst(None, 14, 1.7, 0.14, 0.9),
    "thawed": Burst(ICE, 18, 2.2, 0.2, 1.0),
    "star_home": Burst(GOLD, 22, 2.8, 0.16, 1.2),
    "razed": Burst("ff9c74", 26, 2.8, 0.45, 1.4),
}
MOST_BURSTS = 40
_TURNS = np.arange(32) * 2.4  # the golden angle spreads any number of pieces evenly
WAYS = np.column_stack([np.sin(_TURNS), 0.8 + 0.6 * np.sin(7 * _TURNS), np.cos(_TURNS)])
WAYS *= (0.75 + 0.25 * np.cos(3.3 * _TURNS))[:, None]


class Sparks:
    def __init__(self) -> None:
        self._bursts: list[tuple[float, Burst, Floats, str]] = []

    def hear(self, event: Event) -> None:
        if burst := BURSTS.get(event.name):
            at = ground((event.details["x"], event.details["z"]), 0.7) + 2 * NEARER
            color = burst.color or TEAMS[SEAT_NAMES.index(event.details["player"])]
            self._bursts = [*self._bursts[-MOST_BURSTS:], (event.time, burst, at, color)]

    def blobs(self, time: float) -> list[Floats]:
        shapes = []
        for began, burst, at, color in self._bursts:
            if 0 <= (age := (time - began) / burst.seconds) < 0.98:
                rows = np.zeros((burst.pieces, 5, 4))
                flown = WAYS[: burst.pieces] * (1 - (1 - age) ** 3) - (0, 0.6 * age**2, 0)
                rows[:, CENTRE, :3], rows[:, CENTRE, 3] = at + burst.reach * flown, 1
                rows[:, X_AXIS:COLOR, :3] = np.eye(3) * burst.radius * (1 - age**2)
                rows[:, COLOR] = *rgb(color), 0.6
                shapes.append(rows)
        return shapes
