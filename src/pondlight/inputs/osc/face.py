"""FaceOSC: one face, with no id, in the pixels of a picture whose size is never sent."""

import math
from collections.abc import Iterator
from statistics import fmean

from pondlight.core.inputs import Mouth, Person, Point
from pondlight.inputs.osc.packets import Message, clamp, numbers

SILENCE = 2.0  # seconds after which a sender has gone
HOLD, MEMORY = 0.11, 1.0  # seconds for which a lost face stays, and may come back as itself
LEAP = 0.25  # picture widths between two messages: another face was found, and nobody moved

# Lengths are in units of FaceOSC's face model, which is about 40 across.
MOUTH_BELOW_CENTRE = 10.0
RAW_POINTS, LIPS = 66, slice(48, 66)


class Face:
    def __init__(self, size: tuple[int, int], ids: Iterator[int]) -> None:
        self._size, self._ids, self._id = size, ids, 0
        self._heard = self._until = -math.inf
        self._centre: Point = size[0] / 2, size[1] / 2
        self._lips: Point | None = None  # from the centre, where /raw tells it
        self._placed = self._posed = False
        # Either group of messages can be switched off, so each starts as a face at a laptop.
        self._scale, self._roll = size[0] / 160, 0.0
        self._width, self._gap = 14.0, 0.0

    def hear(self, message: Message, now: float) -> None:
        address, values = message
        if address == "/found" and not numbers(values, 1)[0]:
            self._until = min(self._until, now + HOLD)
            return
        if address == "/pose/position":
            x, y = numbers(values, 2)
            self._move((x, y))
            self._posed = True
        elif address == "/pose/scale":
            self._scale = _length(message) or self._scale
        elif address == "/pose/orientation":
            self._roll = numbers(values, 3)[2]
        elif address == "/gesture/mouth/width":
            self._width = _length(message) or self._width
        elif address == "/gesture/mouth/height":
            self._gap = _length(message)
        elif address == "/raw":
            self._read_points(numbers(values, 2 * RAW_POINTS))
        if now > self._until and now - self._heard > MEMORY:
            self._id = next(self._ids)
        self._heard, self._until = now, now + SILENCE

    def people(self, now: float) -> list[Person]:
        """Return the face, if there is one, over its picture and mirrored."""
        if now > self._until:
            return []
        drop = MOUTH_BELOW_CENTRE * self._scale
        across, down = self._lips or (-drop * math.sin(self._roll), drop * math.cos(self._roll))
        width, height = self._size
        mouth = Mouth(
            clamp(1 - (self._centre[0] + across) / width),
            clamp((self._centre[1] + down) / height),
            clamp(self._width * self._scale / width),
            clamp(self._gap / max(self._width, 1e-3), high=2.0),
        )
        return [Person(self._id, mouth)]

    def _move(self, centre: Point) -> None:
        if math.dist(centre, self._centre) > LEAP * self._size[0] or not self._placed:
            self._id = next(self._ids)
        self._centre, self._placed = centre, True

    def _read_points(self, pairs: list[float]) -> None:
        xs, ys = pairs[0::2], pairs[1::2]
        middle, lips = (fmean(xs), fmean(ys)), (fmean(xs[LIPS]), fmean(ys[LIPS]))
        if math.hypot(*middle) < MOUTH_BELOW_CENTRE:  # FaceOSC's option to centre and scale them
            self._lips = lips[0] * self._scale, lips[1] * self._scale
            return
        if not self._posed:
            self._move(middle)
        self._lips = lips[0] - self._centre[0], lips[1] - self._centre[1]


def _length(message: Message) -> float:
    (length,) = numbers(message.values, 1)
    if length < 0:
        raise ValueError("a length cannot be negative")
    return length
