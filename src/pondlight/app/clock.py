"""Turns the uneven time between frames into fixed steps."""

from pondlight.core.world import DT

# After a stall the world slows down rather than freezing the window to catch up.
MAX_STEPS_PER_FRAME = 12


class StepClock:
    def __init__(self) -> None:
        self._owed = 0.0

    def steps(self, elapsed: float) -> int:
        """Return how many steps are due after `elapsed` more seconds."""
        self._owed += min(elapsed / DT, MAX_STEPS_PER_FRAME)
        due = int(self._owed)
        self._owed -= due
        return due

    @property
    def blend(self) -> float:
        """How far to draw between the last two steps, from 0 to 1."""
        return self._owed
