"""The room's own depth, learnt with people in it: each pixel's farthest reading is the room."""

import numpy as np

from pondlight.inputs.vision.depth.cloud import Mask, Metres, noise

MARGIN = 0.06  # metres by which something must stand out, besides the noise
KEEP_SECONDS = 150.0  # for something that never moves, such as a chair, to become the room
BLANK_SECONDS = 0.3  # at the start; what gives no reading for this long is out of range
UPHEAVAL = 0.6  # of the picture; when this much has come nearer, the sensor was knocked


class Room:
    def __init__(self, z: Metres) -> None:
        self._farthest, self._age = z.copy(), 0.0
        self._resting = z.copy()  # where each pixel has been for as long as `_still` says
        self._still = np.zeros_like(z)
        self._fixtures = np.zeros_like(z)

    def compare(self, z: Metres, seconds: float, people: Mask) -> tuple[Mask, Mask]:
        """Return what has come in front of the room, and what has stood so long that it is room.

        The `people` are known to be people, however still they keep.
        """
        seen, margin = z > 0, MARGIN + noise(z)
        self._age += seconds
        stirred = people | (seen & (np.abs(z - self._resting) > margin))
        self._resting = np.where(stirred, z, self._resting)
        self._still = np.where(stirred, 0, self._still + seconds * seen)
        self._fixtures = np.where(self._still > KEEP_SECONDS, self._resting, self._fixtures)
        self._fixtures[people | (z > self._fixtures + margin)] = 0
        fixed = np.abs(z - self._fixtures) < margin

        learns = (self._farthest > 0) | (self._age <= BLANK_SECONDS)
        self._farthest = np.where(learns, np.maximum(self._farthest, z), 0)
        moved = seen & ~fixed & ((z < self._farthest - margin) | ~learns)
        if moved.mean() > UPHEAVAL:
            self._farthest, self._age = z.copy(), 0.0
            moved[:] = False
        return moved, fixed
