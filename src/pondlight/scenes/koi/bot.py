"""A pretend visitor, who waits for the koi to gather and then strolls through them."""

import math

import numpy as np

from pondlight.core.inputs import Controls
from pondlight.game.bots import SeatBot
from pondlight.scenes.koi.world import KoiPond

ROUND, WAIT = 24.0, 12.0  # seconds: it stands for WAIT, then strolls out and back
STROLL, REACH = 6.0, 3.2  # seconds, metres


class KoiBot(SeatBot):
    def set_up(self) -> None:
        self._start = self.rng.uniform(0, math.tau)

    def play(self, world: KoiPond) -> Controls:
        rounds, seconds = divmod(world.time, ROUND)
        if not WAIT < seconds < WAIT + STROLL + 1:
            return Controls()
        done = min((seconds - WAIT) / STROLL, 1)
        bearing, out = self._start + 2.4 * rounds + 2.2 * done, REACH * math.sin(math.pi * done)
        way = out * np.array([math.cos(bearing), 0, math.sin(bearing)]) - world.figures.player.place
        shot = world.orbit.shot
        right, nearer = float(way @ shot.along_floor(1, 0)), float(way @ shot.along_floor(0, 1))
        full = max(math.hypot(right, nearer), 0.6)
        return Controls(axes={"walk": (right / full, nearer / full)})
