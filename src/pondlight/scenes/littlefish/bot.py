"""A pretend visitor, who lures the fish in and then scatters them."""

import math

from pondlight.core.inputs import Controls
from pondlight.game.bots import SeatBot
from pondlight.scenes.littlefish.world import Littlefish

ARRIVAL = 2.0  # seconds
ROUND, LURE, GAPE = 17.0, 12.0, 1.0  # seconds: it keeps calm for LURE, then gapes


class LittlefishBot(SeatBot):
    def set_up(self) -> None:
        self._start = self.rng.uniform(0, math.tau)

    def play(self, world: Littlefish) -> Controls:
        time = world.time - ARRIVAL
        if time < 0:
            return Controls()
        x = 0.5 + 0.17 * math.sin(0.22 * time + self._start)
        y = 0.45 + 0.1 * math.sin(0.31 * time + 2 * self._start)
        gaping = LURE < time % ROUND < LURE + GAPE
        return Controls(held=frozenset(["gape"] if gaping else []), pointers={"mouth": (x, y)})
