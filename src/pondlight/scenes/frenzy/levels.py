"""Choosing the bot's level: by a button, or by resting a glove on one of three buoys."""

import math
from collections.abc import Sequence

from pondlight.core.inputs import Inputs
from pondlight.core.world import DT
from pondlight.scenes.frenzy.arena import SEATS
from pondlight.scenes.frenzy.gloves import Glove
from pondlight.scenes.frenzy.settings import LEVELS

# In the middle, where neither a raised hand nor a hanging one comes to rest.
BUOYS = dict(zip(LEVELS, ((5.4, 6.9), (8.0, 6.9), (10.6, 6.9)), strict=True))
BUOY_RADIUS, REST_SECONDS = 0.8, 0.8


class LevelPicker:
    def __init__(self) -> None:
        self.rested = dict.fromkeys(LEVELS, 0.0)
        self.busy = False  # someone is choosing

    def pick(self, level: str, inputs: Inputs, gloves: Sequence[Glove]) -> str:
        """Return the level that is wanted now."""
        for other, buoy in BUOYS.items():
            touched = other != level and any(
                glove.present and glove.speed < 3 and math.dist(glove.at, buoy) < BUOY_RADIUS
                for glove in gloves
            )
            self.rested[other] = self.rested[other] + DT if touched else 0.0
        pressed = any("level" in inputs.seat(seat).pressed for seat in SEATS)
        self.busy = pressed or any(self.rested.values())
        if pressed:
            return LEVELS[(LEVELS.index(level) + 1) % len(LEVELS)]
        return next((other for other in LEVELS if self.rested[other] >= REST_SECONDS), level)
