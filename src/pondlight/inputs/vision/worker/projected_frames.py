"""What the screen has lately shown, in memory that the tracking process shares."""

from multiprocessing.shared_memory import SharedMemory
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

SIZE = 160, 90
DELAY = 0.4  # seconds; the longest that a projector and camera take to hand a picture back
SLOTS = 16
SLOT = np.dtype([("time", "f8"), ("picture", "u1", (SIZE[1], SIZE[0], 3))])


class ProjectedFrames:
    """With no name it makes the memory, and with one it joins it."""

    def __init__(self, name: str | None = None) -> None:
        self._memory = SharedMemory(name, create=not name, size=SLOTS * SLOT.itemsize)
        self._own, self.name = not name, self._memory.name
        self._slots = np.ndarray(SLOTS, SLOT, self._memory.buf)

    @property
    def due(self) -> bool:
        """Whether to add a picture. Any sooner, and the slots would not span the delay."""
        return bool(perf_counter() - self._slots["time"].max() > DELAY / (SLOTS - 2))

    def add(self, picture: NDArray[np.uint8]) -> None:
        slot = self._slots[self._slots["time"].argmin()]
        slot["picture"] = picture
        slot["time"] = perf_counter()

    def recent(self) -> NDArray[np.uint8]:
        """Return every picture that a camera's present frame may have caught."""
        slots = self._slots[self._slots["time"].argsort()]
        first = np.searchsorted(slots["time"], perf_counter() - DELAY) - 1
        pictures: NDArray[np.uint8] = slots["picture"][max(first, 0) :]
        return pictures

    def close(self) -> None:
        del self._slots
        self._memory.close()
        if self._own:
            self._memory.unlink()
