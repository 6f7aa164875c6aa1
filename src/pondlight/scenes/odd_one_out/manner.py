"""How briskly a player moves and how noisily they are seen, for generated motion to match."""

from collections import deque

import numpy as np

from pondlight.scenes.odd_one_out.films import Acting
from pondlight.scenes.odd_one_out.pose import Floats

RECENT_TICKS, FEWEST_TICKS = 100, 10
BRISKNESS = 0.76  # how sharply arms turn, for their speed, at a tempo of 1; fitted by measuring
SLOWEST, FASTEST = 0.45, 1.6
SHAKE_PER_GRAIN, MOST_GRAIN = 14.0, 0.05


class Manner:
    def __init__(self, acting: Acting = "body") -> None:
        self.acting = acting
        self._arms: deque[Floats] = deque(maxlen=RECENT_TICKS)

    def note(self, pose: Floats) -> None:
        self._arms.append(pose[3:7].ravel())

    @property
    def tempo(self) -> float:
        """How many times its usual pace a move should go."""
        if len(self._arms) < FEWEST_TICKS:
            return 1.0
        speed, turn = (np.sqrt(np.mean(self._changes(order) ** 2)) for order in (1, 2))
        return float(np.clip(turn / (speed + 0.05) / BRISKNESS, SLOWEST, FASTEST))

    @property
    def grain(self) -> float:
        """The camera's noise, in bone lengths: what shake there is when they are stillest."""
        if len(self._arms) < FEWEST_TICKS:
            return 0.0
        return min(float(np.percentile(self._changes(3), 20)) / SHAKE_PER_GRAIN, MOST_GRAIN)

    def _changes(self, order: int) -> Floats:
        sizes: Floats = np.linalg.norm(np.diff(np.array(self._arms), order, axis=0), axis=1)
        return sizes
