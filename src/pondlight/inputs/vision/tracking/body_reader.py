"""Reads one body's joints exactly, with BlazePose, once it is known where the body is."""

import itertools
import math
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pondlight.inputs.vision.models.networks import Network, Pixels, Points, Region
from pondlight.inputs.vision.tracking.body import TRUSTED, Body
from pondlight.inputs.vision.tracking.lanes import Columns

POINTS, MIDDLE, CROWN = 33, 33, 34  # after the model's points come two that frame the body
COCO = [0, 2, 5, 7, 8, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28]
HANDS = [[15, 17, 19], [16, 18, 20]]  # each wrist, and the knuckles at either side of its hand
NEIGHBOURS = np.array(list(itertools.product(range(-3, 4), repeat=2)))  # cells of a heat map


class Reading(NamedTuple):
    points: Points  # as a Body has them
    trust: Points
    region: Region  # where to read it next


class BodyReader:
    def __init__(self, models: Path) -> None:
        self._path = models / "pose_landmark_full.tflite"
        self._exact = Network(self._path, outputs=(0, 1, 3))

    @cached_property
    def _quick(self) -> Network:
        return Network(self._path, outputs=(0, 1, 3), half=True)

    def read(
        self, rgb: Pixels, region: Region, columns: Columns, quick: bool = False
    ) -> Reading | None:
        """See only these columns. `quick` takes half the time, and moves joints by a few pixels."""
        (left, right), network = columns, self._quick if quick else self._exact
        shifted = Region(region.x - left, region.y, region.side, region.angle)
        rows, presence, heat = network.run(rgb[:, left:right], shifted)
        if presence.item() < 0.5:
            return None
        rows = rows.reshape(-1, 5).astype(float)
        trust = 1 / (1 + np.exp(-rows[:, 3:].min(axis=1).clip(-30, 30)))
        places = rows[:, :2] / network.size
        places[:POINTS] = _sharpened(places[:POINTS], heat)
        points = region.place(places)
        joints = np.vstack([points[COCO], points[HANDS].mean(axis=1)])
        return Reading(joints, trust[[*COCO, 15, 16]], upright(points[MIDDLE], points[CROWN]))


def region_around(body: Body) -> Region:
    """Return the square in which the model expects a body: centred on the hips, and upright."""
    up = (body.neck - body.waist) / max(math.dist(body.neck, body.waist), 1e-6)
    reach = np.linalg.norm(body.points[body.trust >= TRUSTED] - body.waist, axis=1)
    return upright(body.waist, body.waist + up * max(1.55 * body.size, reach.max(initial=0)))


def upright(middle: Points, crown: Points) -> Region:
    across, down = crown - middle
    side = max(2.5 * math.hypot(across, down), 1.0)
    return Region(float(middle[0]), float(middle[1]), side, math.atan2(down, across) + math.pi / 2)


def _sharpened(places: Points, heat: Points) -> Points:
    """Move each point to the middle of the heat near it in its own map, where there is any."""
    side = len(heat)
    cells = (places * side).astype(int)[:, None] + NEIGHBOURS
    xs, ys = cells.clip(0, side - 1).transpose(2, 0, 1)
    logits = heat[ys, xs, np.arange(len(places))[:, None]].astype(float).clip(-30, 30)
    weights = ((cells >= 0) & (cells < side)).all(axis=2) / (1 + np.exp(-logits))
    middles = (cells * weights[..., None]).sum(axis=1) / weights.sum(axis=1)[:, None].clip(1e-9)
    return np.where(weights.max(axis=1)[:, None] > 0.5, middles / side, places)
