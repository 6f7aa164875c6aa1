"""Finding whole bodies, and reading them again in each frame. `Identities` says whose they are."""

import itertools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pondlight.inputs.vision.models.networks import Detector, Network, Pixels, Points, Region
from pondlight.inputs.vision.tracking.following import IDLE_EVERY, IN_FRONT, MOST
from pondlight.inputs.vision.tracking.identity import colours
from pondlight.inputs.vision.tracking.lanes import Columns, Stand, gaps, in_line, lane

NOSE, SHOULDERS, HIPS = 0, [11, 12], [23, 24]
TRUNK = [NOSE, *SHOULDERS, *HIPS]
ARMS = [[11, 13, 19], [12, 14, 20]]  # shoulder, elbow and knuckle
POINTS, MIDDLE, CROWN = 33, 33, 34  # after the body's points come two that frame it

CERTAINTY = 0.6  # a table scored 0.52 as a person, and people at least 0.66
KNOWN = 0.08  # a detection this near a body, in sides of its region, is that body
ROUGH = 0.75  # a detection may be this much of the size that its body turns out to have
SAME = 0.05  # two bodies whose trunks lie this near are one
SAME_HEAD = 0.15  # trunk lengths; so are two whose heads do
LIMB = 0.5  # an arm that passed for a person was at most 0.45 of its owner's size
ON_LIMB = 0.3  # trunk lengths from the arm's bones
SEARCH_EVERY = 0.3  # seconds between searches while somebody is tracked
RIVAL_EVERY = 2.0  # and while there is no room, in case somebody has stepped in front
EAGER = 2.0  # seconds after a loss for which it searches as if nobody were tracked
NEIGHBOURS = np.array(list(itertools.product(range(-3, 4), repeat=2)))  # cells of a heat map


class BodyReading(NamedTuple):
    """What a search saw of someone, in pixels."""

    face: Points
    region: Region

    @property
    def stand(self) -> Stand:
        return Stand(float(self.face[0]), self.region.side / 4)


class Body:
    """One body in one frame, in pixels."""

    def __init__(self, points: Points, trust: Points, rgb: Pixels) -> None:
        self.points, self.trust = points[:POINTS], trust[:POINTS]
        self.region = _upright(points[MIDDLE], points[CROWN])
        self.size = self.region.side / 4  # about the length of the trunk
        neck, waist = points[SHOULDERS].mean(axis=0), points[HIPS].mean(axis=0)
        self.centre: Points = 0.7 * neck + 0.3 * waist  # at a laptop, the hips are a guess
        self.stand = Stand(float(neck[0]), self.size)
        self.look = colours(rgb, [self.centre, 0.3 * neck + 0.7 * waist], 0.15 * self.size)

    def overlaps(self, other: "Body") -> bool:
        apart = np.linalg.norm(self.points[TRUNK] - other.points[TRUNK], axis=1).mean()
        heads, size = math.dist(self.points[NOSE], other.points[NOSE]), min(self.size, other.size)
        return bool(apart < SAME * 4 * size or heads < SAME_HEAD * size)

    def is_arm_of(self, other: "Body") -> bool:
        """An arm that a strip has cut from its body can pass for a small person."""
        arms = other.points[ARMS]
        bones = np.linspace(arms[:, :-1], arms[:, 1:], 5)
        apart = np.linalg.norm(bones - self.centre, axis=-1).min()
        return bool(self.size < LIMB * other.size and apart < ON_LIMB * other.size)

    def explains(self, seen: BodyReading) -> bool:
        own, other = self.region, seen.region
        near = math.hypot(other.x - own.x, other.y - own.y) < KNOWN * own.side
        same_head = math.dist(self.points[NOSE], seen.face) < SAME_HEAD * self.size
        return (near or same_head) and other.side < IN_FRONT * own.side


class BodyFinder:
    def __init__(self, models: Path, certainty: float = CERTAINTY) -> None:
        network = Network(models / "pose_detection.tflite", black=-1.0)
        self._detector = Detector(network, [(8, 2), (16, 2), (32, 6)], certainty)
        # Never in 16-bit floats, which move its joints by pixels.
        self._landmarks = Network(models / "pose_landmark_full.tflite", outputs=(0, 1, 3))

    def search(self, rgb: Pixels, window: Region, left: int, right: int) -> list[BodyReading]:
        """Search a window of the columns from `left` to `right`."""
        boxes, shift = self._detector.detect(rgb[:, left:right], window), np.array([left, 0])
        return [BodyReading(box.centre + shift, _upright(*box.points[:2] + shift)) for box in boxes]

    def read(self, rgb: Pixels, region: Region, left: int, right: int) -> Body | None:
        """Read the body in a region, seeing only the columns from `left` to `right`."""
        shifted = Region(region.x - left, region.y, region.side, region.angle)
        rows, presence, heat = self._landmarks.run(rgb[:, left:right], shifted)
        if presence.item() < 0.5:
            return None
        rows = rows.reshape(-1, 5).astype(float)
        trust = 1 / (1 + np.exp(-rows[:, 3:].min(axis=1).clip(-30, 30)))
        places = rows[:, :2] / self._landmarks.size
        places[:POINTS] = _sharpened(places[:POINTS], heat)
        return Body(region.place(places), trust, rgb)


class BodyFollower:
    """Follows up to four bodies or, with `lanes`, that many, each read in a lane of its own."""

    def __init__(self, finder: BodyFinder, lanes: int) -> None:
        self._finder, self._in_lanes, self._most = finder, bool(lanes), lanes or MOST
        self.forget()

    def forget(self) -> None:
        self._bodies: list[Body] = []
        self._sweeps = itertools.count()
        self._searched = self._lost_at = -math.inf

    def follow(self, rgb: Pixels, time: float) -> list[Body]:
        before, self._bodies = self._bodies, []
        for n, known in enumerate(before):
            neighbours = [one.stand for one in (*self._bodies, *before[n + 1 :])]
            body = self._read(rgb, known.region, known.stand, neighbours)
            if body and not any(map(body.overlaps, self._bodies)):
                self._bodies.append(body)
            else:
                self._lost_at = time
        # One search a frame, but all of them in the first frame, which may be the only one.
        if self._searched == -math.inf:
            self._searched = time
            self._search_throughout(rgb)
        elif time >= self._searched + self._rest():
            self._searched, views = time, self._views(rgb)
            self._search(rgb, *views[next(self._sweeps) % len(views)])
        return list(self._bodies)

    def _rest(self) -> float:
        """Return the seconds to leave between searches."""
        if len(self._bodies) >= self._most:
            return RIVAL_EVERY
        settled = self._bodies and self._searched > self._lost_at + EAGER
        return SEARCH_EVERY if settled else IDLE_EVERY

    def _views(self, rgb: Pixels) -> list[tuple[Columns, Region]]:
        """Return the strips to search by turns, each with a window measured from its left."""
        height, width = rgb.shape[:2]
        whole = [((0, width), window) for window in _windows(width, height)]
        if not (self._in_lanes and 0 < len(self._bodies) < self._most):
            return whole
        strips = gaps((body.stand for body in self._bodies), width)
        beside = [
            (strip, window) for strip in strips for window in _windows(strip[1] - strip[0], height)
        ]
        return [whole[0], *beside]

    def _search_throughout(self, rgb: Pixels) -> None:
        views = self._views(rgb)
        for _ in range(self._most):  # everyone who is found opens new gaps
            for view in views:
                self._search(rgb, *view)
            done, views = views, self._views(rgb)
            views = [view for view in views if view not in done]

    def _search(self, rgb: Pixels, strip: Columns, window: Region) -> None:
        found = self._finder.search(rgb, window, *strip)
        found = sorted(found, key=lambda one: -one.region.side)[: 2 * self._most]
        for seen in found:
            self._consider(rgb, seen, [one for one in found if one is not seen])

    def _consider(self, rgb: Pixels, seen: BodyReading, beside: Sequence[BodyReading]) -> None:
        known = self._bodies
        smallest = min(known, key=lambda body: body.size) if len(known) >= self._most else None
        if smallest and seen.region.side < ROUGH * IN_FRONT * smallest.region.side:
            return
        if any(body.explains(seen) for body in known):
            return
        neighbours = [one.stand for one in known if one is not smallest]
        neighbours += [one.stand for one in beside]
        # A detector's region is rough: the second reading is the one to trust.
        rough = self._read(rgb, seen.region, seen.stand, neighbours)
        if not rough or any(map(rough.overlaps, known)):
            return
        body = self._read(rgb, rough.region, rough.stand, neighbours)
        if not body or any(map(body.overlaps, known)):
            return
        if smallest and body.size < IN_FRONT * smallest.size:
            return
        if self._in_lanes:  # a gap holds slices of its neighbours, which have no head of their own
            if body.trust[NOSE] < 0.5 or any(map(body.is_arm_of, known)):
                return
            if any(in_line(body.stand, one.stand) for one in known):
                return
            known = [one for one in known if not one.is_arm_of(body)]
        self._bodies = [*(one for one in known if one is not smallest), body]

    def _read(
        self, rgb: Pixels, region: Region, stand: Stand, neighbours: Sequence[Stand]
    ) -> Body | None:
        height, width = rgb.shape[:2]
        left, right = lane(stand, neighbours, width) if self._in_lanes else (0, width)
        body = self._finder.read(rgb, region, left, right)
        inside = body and left <= body.centre[0] <= right and 0 <= body.centre[1] <= height
        return body if inside else None


def _sharpened(places: Points, heat: Points) -> Points:
    """Move each point to the middle of the heat near it in its own map, where there is any."""
    side = len(heat)
    cells = (places * side).astype(int)[:, None] + NEIGHBOURS
    xs, ys = cells.clip(0, side - 1).transpose(2, 0, 1)
    logits = heat[ys, xs, np.arange(len(places))[:, None]].astype(float).clip(-30, 30)
    weights = ((cells >= 0) & (cells < side)).all(axis=2) / (1 + np.exp(-logits))
    middles = (cells * weights[..., None]).sum(axis=1) / weights.sum(axis=1)[:, None].clip(1e-9)
    return np.where(weights.max(axis=1)[:, None] > 0.5, middles / side, places)


def _upright(middle: Points, crown: Points) -> Region:
    across, down = crown - middle
    side = max(2.5 * math.hypot(across, down), 1.0)
    return Region(float(middle[0]), float(middle[1]), side, math.atan2(down, across) + math.pi / 2)


def _windows(width: int, height: int) -> list[Region]:
    """Return the whole strip, by turns with overlapping squares in which small people show."""
    whole, side = Region(width / 2, height / 2, max(width, height)), 0.75 * height
    count = min(math.ceil(max(width - side, 0) / (0.7 * side)) + 1, 8)
    xs = np.linspace(side / 2, width - side / 2, count) if count > 1 else [width / 2]
    return [whole, *(Region(float(x), 0.42 * height, side) for x in xs)]
