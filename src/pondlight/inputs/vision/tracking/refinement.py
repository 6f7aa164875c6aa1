"""Makes BodyPix's rough joints exact, by reading the players again with BlazePose.

There is time for two readings a frame. With more players they take turns, and between turns each
joint keeps its last correction for as long as it stays near where it was.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pondlight.inputs.vision.models.networks import Pixels, Region
from pondlight.inputs.vision.tracking.body import ELBOWS, HEAD, HIPS, SHOULDERS, TRUSTED, Body
from pondlight.inputs.vision.tracking.body_reader import BodyReader, Reading, region_around
from pondlight.inputs.vision.tracking.identity import Identity
from pondlight.inputs.vision.tracking.lanes import Stand, lane

EVERY_FRAME = 2  # so few players are all read in every frame
STALE = 0.6  # seconds after which a reading no longer counts
# In trunk lengths.
AGREEMENT = 0.2  # the two models' heads and shoulders must lie this near, or they read two people
DRIFT = 0.3  # a joint that has moved this far keeps a third of its correction


class Correction(NamedTuple):
    time: float
    rough: Body
    exact: Reading | None


class Refiner:
    def __init__(self, models: Path) -> None:
        self._reader = BodyReader(models)
        self._last: dict[int, Correction] = {}

    def refine(
        self,
        rgb: Pixels,
        time: float,
        players: Sequence[Identity[Body]],
        everyone: Sequence[Body],
        hurry: bool,
    ) -> None:
        """Replace each player's `part`. `everyone` holds the neighbours that must be hidden."""
        self._last = {n: it for n, it in self._last.items() if 0 <= time - it.time <= STALE}
        due = [it for it in players if it.part.trust[ELBOWS + HIPS].max() > 0.2]  # more than a head
        if len(due) > EVERY_FRAME:
            due = [min(due, key=lambda it: self._last[it.id].time if it.id in self._last else -1)]
        for entry in due:
            exact = self._read(rgb, entry, everyone, quick=hurry or len(players) > 1)
            self._last[entry.id] = Correction(time, entry.part, exact)
        for entry in players:
            self._correct(entry, rgb)

    def refine_fully(
        self, rgb: Pixels, time: float, players: Sequence[Identity[Body]], everyone: Sequence[Body]
    ) -> None:
        """Read everyone twice, for a first frame that may be the only one."""
        self._last = {}
        for entry in players:
            for _reading in range(2):
                exact = self._read(rgb, entry, everyone, quick=False)
                self._last[entry.id] = Correction(time, entry.part, exact)
            self._correct(entry, rgb)

    def _read(
        self, rgb: Pixels, entry: Identity[Body], everyone: Sequence[Body], quick: bool
    ) -> Reading | None:
        rough, last = entry.part, self._last.get(entry.id)
        region = region_around(rough)
        if last and last.exact:
            (x, y), before = rough.neck - last.rough.neck, last.exact.region
            region = Region(before.x + x, before.y + y, before.side, before.angle)
        others = [_stand(it) for it in everyone if it is not rough and _level(it, rough)]
        exact = self._reader.read(rgb, region, lane(_stand(rough), others, rgb.shape[1]), quick)
        return exact if exact and _agree(rough, exact) else None

    def _correct(self, entry: Identity[Body], rgb: Pixels) -> None:
        rough, last = entry.part, self._last.get(entry.id)
        if not (last and (exact := last.exact)):
            return
        shift = rough.neck - last.rough.neck
        moved = np.linalg.norm(rough.points - last.rough.points - shift, axis=1) / rough.size
        weights = np.exp(-((moved / DRIFT) ** 2))
        weights[(exact.trust < TRUSTED) & (rough.trust >= TRUSTED)] = 0
        points = rough.points + weights[:, None] * (exact.points - last.rough.points)
        trust = np.maximum(rough.trust, weights * exact.trust)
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
