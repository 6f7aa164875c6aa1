"""Splashes, puffs, confetti and the taser's bolt."""

from itertools import pairwise

import numpy as np

from pondlight.gfx.particles import Burst, Bursts, fountain
from pondlight.gfx.toon.shapes import Floats, Model
from pondlight.scenes.cubed.view.palette import SPARK

SPLASH, PUFF = Burst(7, 1.2, 0.14, 0.45), Burst(6, 0.7, 0.17, 0.3)
ZAP, CONFETTI = Burst(16, 2.2, 0.18, 0.6), Burst(28, 5.0, 0.26, 1.6)
BOLT_SECONDS, BOLT_KINKS = 0.35, 7
WAYS = fountain(64, 0.6)


class CubeEffects(Bursts):
    _bolt: tuple[float, Floats, Floats] | None = None

    def burst(self, kind: Burst, place: Floats, color: str, time: float, delay: float = 0) -> None:
        self.start(time, kind, place, color, WAYS[round((time + delay) * 60) % 32 :], delay)

    def bolt(self, start: Floats, end: Floats, time: float) -> None:
        self._bolt = time, start, end
        self.burst(ZAP, end, SPARK, time)

    def blobs(self, time: float) -> Floats:
        model = Model()
        if self._bolt and time - self._bolt[0] < BOLT_SECONDS:
            kinks = np.linspace(*self._bolt[1:], BOLT_KINKS)
            kinks[1:-1] += 0.35 * (
                WAYS[int(self._bolt[0] * 30) % 32 :][: BOLT_KINKS - 2] - (0, 0.5, 0)
            )
            for first, second in pairwise(kinks):
                model.limb(SPARK, tuple(first), tuple(second), 0.09)
        return np.concatenate([super().blobs(time), model.blobs])
