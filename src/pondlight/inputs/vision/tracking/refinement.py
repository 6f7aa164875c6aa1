"""Makes BodyPix's rough joints exact, by reading the players again with BlazePose.

There is time for two readings a frame. With more players they take turns, and between turns optical
flow carries each exact joint along, for as long as BodyPix still agrees with it.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from pondlight.inputs.vision.models.networks import Pixels, Points, Region
from pondlight.inputs.vision.tracking.body import (
    ELBOWS,
    HEAD,
    HIPS,
    PALMS,
    SHOULDERS,
    TRUSTED,
    WRISTS,
    Body,
)
from pondlight.inputs.vision.tracking.body_reader import BodyReader, Reading, region_around
from pondlight.inputs.vision.tracking.identity import Identity
from pondlight.inputs.vision.tracking.lanes import Stand, lane

EVERY_FRAME = 2  # so few players are all read in every frame
STALE = 0.6  # seconds after which a reading no longer counts
# In trunk lengths.
AGREEMENT = 0.2  # the two models' heads and shoulders must lie this near, or they read two people
DRIFT = 0.25  # a joint that has slipped this far from BodyPix's keeps a third of its weight
FLOW_TRUNK = 70.0  # pixels that a trunk is reduced to for optical flow


class Correction(NamedTuple):
    time: float  # of the reading
    neck: Points  # the rough one, as it was then
    exact: Reading | None  # its points move on with the picture
    offsets: Points  # from the rough joints to the exact ones, as they were then


class Refiner:
    def __init__(self, models: Path) -> None:
        self._reader = BodyReader(models)
        self._last: dict[int, Correction] = {}
        self._grey: Pixels | None = None  # the last frame, reduced

    def refine(
        self,
        rgb: Pixels,
        time: float,
        players: Sequence[Identity[Body]],
        everyone: Sequence[Body],
        quick: bool,
        busy: bool,
    ) -> None:
        """Replace each player's `part`. `everyone` holds the neighbours that must be hidden.

        Nobody has a turn in a `busy` frame.
        """
        self._last = {n: it for n, it in self._last.items() if 0 <= time - it.time <= STALE}
        due = [it for it in players if it.part.trust[ELBOWS + HIPS].max() > 0.2]  # more than a head
        if len(due) > EVERY_FRAME:
            due = [min(due, key=lambda it: self._last[it.id].time if it.id in self._last else -1)]
            due = [] if busy else due
        self._flow(rgb, players, [it.id for it in players if it not in due])
        for entry in due:
            self._read(rgb, time, entry, everyone, quick)
        for entry in players:
            self._correct(entry, rgb)

    def refine_fully(
        self, rgb: Pixels, time: float, players: Sequence[Identity[Body]], everyone: Sequence[Body]
    ) -> None:
        """Read everyone twice, for a first frame that may be the only one."""
        self._last, self._grey = {}, None
        for entry in players:
            for _reading in range(2):
                self._read(rgb, time, entry, everyone, quick=False)
            self._correct(entry, rgb)

    def _read(
        self, rgb: Pixels, time: float, entry: Identity[Body], everyone: Sequence[Body], quick: bool
    ) -> None:
        rough, last = entry.part, self._last.get(entry.id)
        region = region_around(rough)
        if last and last.exact:
            (x, y), before = rough.neck - last.neck, last.exact.region
            region = Region(before.x + x, before.y + y, before.side, before.angle)
        others = [_stand(it) for it in everyone if it is not rough and _level(it, rough)]
        exact = self._reader.read(rgb, region, lane(_stand(rough), others, rgb.shape[1]), quick)
        exact = exact if exact and _agree(rough, exact) else None
        offsets = exact.points - rough.points if exact else np.zeros_like(rough.points)
        self._last[entry.id] = Correction(time, rough.neck, exact, offsets)

    def _flow(self, rgb: Pixels, players: Sequence[Identity[Body]], waiting: list[int]) -> None:
        """Move the exact joints of those who are `waiting` for their turn into this frame."""
        before, self._grey = self._grey, None
        if not waiting:
            return
        shrink = max(int(min(it.part.size for it in players) / FLOW_TRUNK), 1)
        grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        now = np.asarray(cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink), np.uint8)
        self._grey = now
        moving = [it.exact.points for n in waiting if (it := self._last.get(n)) and it.exact]
        if moving and before is not None and before.shape == now.shape:
            start = (np.vstack(moving) / shrink).astype(np.float32)
            flow = cv2.calcOpticalFlowPyrLK(before, now, start, start.copy(), winSize=(13, 13))
            end = np.asarray(flow[0], float)
            for points, moved in zip(moving, np.split(end, len(moving)), strict=True):
                points[:] = moved * shrink

    def _correct(self, entry: Identity[Body], rgb: Pixels) -> None:
        rough, last = entry.part, self._last.get(entry.id)
        if not (last and (exact := last.exact)):
            return
        slipped = np.linalg.norm(exact.points - rough.points - last.offsets, axis=1) / rough.size
        # Where BodyPix is unsure of a joint, it has no say.
        weights = np.exp(-((slipped * np.minimum(2 * rough.trust, 1) / DRIFT) ** 2))
        weights[(exact.trust < TRUSTED) & (rough.trust >= TRUSTED)] = 0
        points = rough.points + weights[:, None] * (exact.points - rough.points)
        trust = np.maximum(rough.trust, weights * exact.trust)
        # With its arms out of view, BlazePose can fold them up and find hands in a neckline.
        has_arm = np.maximum(rough.trust[ELBOWS], rough.trust[WRISTS]) >= TRUSTED
        for ends in WRISTS, PALMS:
            trust[ends] = np.where(has_arm, trust[ends], rough.trust[ends])
        entry.part = Body(points, trust, rgb, rough.size)


def _stand(body: Body) -> Stand:
    return Stand(float(body.neck[0]), body.size)


def _level(one: Body, other: Body) -> bool:
    """Someone far above or below, as in a raked hall, is not in the way."""
    return math.fabs(one.neck[1] - other.neck[1]) < 1.5 * other.size


def _agree(rough: Body, exact: Reading) -> bool:
    joints = [it for it in HEAD[:1] + SHOULDERS if rough.trust[it] >= TRUSTED]
    apart = np.linalg.norm(rough.points[joints] - exact.points[joints], axis=1)
    return bool(len(apart) and apart.mean() < AGREEMENT * rough.size)
