"""How much and how briskly a player moves, and how noisily they are seen, for clips to match."""

from collections import deque

import numpy as np

from pondlight.scenes.odd_one_out.films import Acting
from pondlight.scenes.odd_one_out.pose import Floats

RECENT_TICKS, SPELL_TICKS, FEWEST_TICKS = 100, 15, 10
# Fitted by measuring. The slope is gentle, as a brisk player also gets livelier moves.
SLOWEST, TEMPO_PER_BRISKNESS = 0.53, 0.45
SHAKE_PER_NOISE, MOST_NOISE = 14.0, 0.05
STILL = 0.05  # a stride, in bone lengths, that is as good as none


def changes(poses: Floats, order: int) -> Floats:
    """Return how far the arms go in each tick, or with a higher order, how that changes."""
    arms = poses[:, 3:7].reshape(len(poses), -1)
    sizes: Floats = np.linalg.norm(np.diff(arms, order, axis=0), axis=1)
    return sizes


def briskness(poses: Floats) -> float:
    """Return how sharply the arms turn for their speed, from 0 to 2."""
    steady = (poses[1:] + poses[:-1]) / 2  # or a camera's noise would pass for haste
    return float(changes(steady, 2).mean() / (changes(steady, 1).mean() + STILL))


def signature(poses: Floats) -> Floats:
    """Sum up some motion, on scales where a like difference shows about as much."""
    strides = np.percentile(changes(poses, 1), (25, 50))
    sums: Floats = np.append(np.log(strides + STILL), 4 * briskness(poses))
    return sums


class MotionStyle:
    def __init__(self, acting: Acting = "body") -> None:
        self.acting = acting
        self._poses: deque[Floats] = deque(maxlen=RECENT_TICKS)

    def note(self, pose: Floats) -> None:
        self._poses.append(pose)

    @property
    def known(self) -> bool:
        return len(self._poses) >= FEWEST_TICKS

    @property
    def recent(self) -> Floats:
        return np.array(self._poses)

    @property
    def tempo(self) -> float:
        """How many times its usual pace a move should go."""
        if not self.known:
            return 1.0
        return SLOWEST + TEMPO_PER_BRISKNESS * briskness(self.recent)

    @property
    def camera_noise(self) -> float:
        """The camera's noise, in bone lengths: what shake there is when they are stillest."""
        if not self.known:
            return 0.0
        return min(float(np.percentile(changes(self.recent, 3), 20)) / SHAKE_PER_NOISE, MOST_NOISE)

    def stride(self, rng: np.random.Generator) -> float:
        """Return how far their arms went in a tick, over some recent spell."""
        strides = changes(self.recent, 1)
        start = rng.integers(max(len(strides) - SPELL_TICKS, 0) + 1)
        return float(strides[start : start + SPELL_TICKS].mean())
