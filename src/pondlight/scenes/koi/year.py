"""The seasons, which fade into one another."""

import numpy as np

from pondlight.core.world import DT
from pondlight.scenes.koi.settings import SEASONS

FADE_SECONDS = 4.0


class Year:
    def __init__(self, season: str) -> None:
        self.season = season
        self.seconds = 0.0  # into this season
        self.shares = self._from = np.eye(len(SEASONS))[SEASONS.index(season)]

    @property
    def next_season(self) -> str:
        return SEASONS[(SEASONS.index(self.season) + 1) % len(SEASONS)]

    def turn_to(self, season: str) -> None:
        self.season, self.seconds, self._from = season, 0.0, self.shares

    def pass_time(self) -> None:
        self.seconds += DT
        done = 1 - (1 - min(self.seconds / FADE_SECONDS, 1.0)) ** 2
        whole = np.eye(len(SEASONS))[SEASONS.index(self.season)]
        self.shares = self._from + (whole - self._from) * done
