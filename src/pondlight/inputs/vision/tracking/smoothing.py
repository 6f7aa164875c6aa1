"""The One Euro filter (Casiez, Roussel and Vogel, 2012): steady at rest, and quick in motion."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

SPEED_CUTOFF = 1.5  # Hz; how quickly the filter notices that movement has begun


class OneEuro:
    """Smooths a vector, or each row of several. Its parts share a speed, so moves stay straight."""

    def __init__(self, start: ArrayLike, cutoff: float, gain: float) -> None:
        """`cutoff` is in Hz at rest. It rises by `gain` for each unit a second of speed."""
        self.value: NDArray[np.float64] = np.array(start, dtype=float)
        self._velocity = np.zeros_like(self.value)
        self._cutoff, self._gain = cutoff, gain

    def update(self, measured: ArrayLike, seconds: float, unit: float = 1.0) -> None:
        """Take a measurement made `seconds` after the last. Speed is counted in `unit`s."""
        if seconds <= 0:
            return
        change = np.asarray(measured, dtype=float) - self.value
        self._velocity += _share(SPEED_CUTOFF, seconds) * (change / seconds - self._velocity)
        speed = (
            np.linalg.norm(self._velocity, axis=-1, keepdims=True)
            if change.ndim
            else abs(self._velocity)
        )
        self.value = self.value + _share(self._cutoff + self._gain * speed / unit, seconds) * change


def _share(cutoff: Any, seconds: float) -> Any:
    return 1 / (1 + 1 / (math.tau * cutoff * seconds))
