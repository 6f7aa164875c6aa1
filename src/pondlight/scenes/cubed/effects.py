"""Splashes, puffs, confetti and the taser's bolt."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pondlight.gfx.toon.shapes import Floats, Model
from pondlight.scenes.cubed.figures import balls
from pondlight.scenes.cubed.palette import SPARK


class Burst(NamedTuple):
    pieces: int
    reach: float
    radius: float
    seconds: float


SPLASH, PUFF = Burst(7, 1.2, 0.14, 0.45), Burst(6, 0.7, 0.17, 0.3)
ZAP, CONFETTI = Burst(16, 2.2, 0.18, 0.6), Burst(28, 5.0, 0.26, 1.6)
BOLT_SECONDS, BOLT_KINKS = 0.35, 7
_TURNS = np.arange(64) * 2.4  # the golden angle spreads any number of pieces evenly
WAYS = np.column_stack([np.sin(_TURNS), 0.6 + 0.6 * np.sin(7 * _TURNS), np.cos(_TURNS)])


class Effects:
    def __init__(self) -> None:
        self._bursts: list[tuple[float, Burst, Floats, str]] = []
        self._bolt: tuple[float, Floats, Floats] | None = None

    def burst(self, kind: Burst, place: Floats, color: str, time: float) -> None:
        self._bursts = [it for it in self._bursts if time - it[0] < it[1].seconds]
        self._bursts.append((time, kind, place, color))

    def bolt(self, start: Floats, end: Floats, time: float) -> None:
        self._bolt = time, start, end
        self.burst(ZAP, end, SPARK, time)

    def blobs(self, time: float) -> Iterator[Floats]:
        for began, kind, place, color in self._bursts:
            if 0 <= (age := (time - began) / kind.seconds) < 1:
                ways = WAYS[round(began * 60) % 32 :][: kind.pieces]
                flown = ways * (1 - (1 - age) ** 3) - (0, 0.6 * age**2, 0)
                yield balls(place + kind.reach * flown, kind.radius * (1 - age**2), color)
        if self._bolt and time - self._bolt[0] < BOLT_SECONDS:
            _, start, end = self._bolt
            kinks, model = np.linspace(start, end, BOLT_KINKS), Model()
            kinks[1:-1] += 0.35 * (WAYS[int(time * 30) % 32 :][: BOLT_KINKS - 2] - (0, 0.5, 0))
            for first, second in pairwise(kinks):
                model.limb(SPARK, tuple(first), tuple(second), 0.09)
            yield model.blobs
