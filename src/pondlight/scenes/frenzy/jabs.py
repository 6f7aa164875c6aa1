"""Punches towards the screen, from a sensor that tells each hand's depth."""

import math
from collections import deque

from pondlight.core.inputs import Hand, Person
from pondlight.core.world import DT

UPPERCUT, RISE_SECONDS, UPPERCUT_SECONDS = 2.6, 0.14, 0.42  # metres, the way up, and all of it
# In metres from the body towards the sensor, so that a step forward is no punch.
THRUST, THRUST_SECONDS = 0.18, 0.2  # a child's arm manages this, and a slow reach does not
OUT, DRAWN_BACK = 0.28, 0.1  # where a punch must get to, and how far it returns before the next


def uppercut(seconds: float) -> float:
    """Return how far a glove has risen, this long after a button's punch or a jab."""
    back = (UPPERCUT_SECONDS - seconds) / (UPPERCUT_SECONDS - RISE_SECONDS)
    return UPPERCUT * max(min(seconds / RISE_SECONDS, back), 0)


class Jab:
    """Follows one hand. The water is flat, so a jab throws the glove upwards."""

    def __init__(self) -> None:
        self._lately: deque[float] = deque(maxlen=round(THRUST_SECONDS / DT) + 1)
        self._since = math.inf
        self._farthest: float | None = None  # since the last jab, until the hand is drawn back

    def rise(self, person: Person, hand: Hand) -> float:
        """Take one step, and return how far above the hand its glove should be."""
        self._since += DT
        if person.depth is not None and hand.depth is not None:
            self._follow(person.depth - hand.depth)
        elif self._lately:
            self._lately.popleft()
        return uppercut(self._since)

    def _follow(self, out: float) -> None:
        self._lately.append(out)
        if self._farthest is not None:
            self._farthest = max(self._farthest, out) if out > self._farthest - DRAWN_BACK else None
            self._lately.clear()
        elif out >= max(OUT, min(self._lately) + THRUST) and self._since > 2 * RISE_SECONDS:
            self._since, self._farthest = DT, out
