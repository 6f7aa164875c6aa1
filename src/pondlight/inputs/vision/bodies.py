"""Finding whole bodies, and reading them again in each frame. `Roster` says whose they are."""

import itertools
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pondlight.inputs.vision.following import IDLE_EVERY, IN_FRONT, MOST
from pondlight.inputs.vision.networks import Detector, Network, Pixels, Points, Region
from pondlight.inputs.vision.roster import colours

NOSE, SHOULDERS, HIPS = 0, [11, 12], [23, 24]
TRUNK = [NOSE, *SHOULDERS, *HIPS]
POINTS, MIDDLE, CROWN = 33, 33, 34  # after the body's points come two that frame it

CERTAINTY = 0.6  # a table scored 0.52 as a person, and people at least 0.66
KNOWN = 0.08  # a detection this near a body, in sides of its region, is that body
SAME = 0.05  # and two bodies whose trunks lie this near are one
SEARCH_EVERY = 0.3  # seconds between searches while somebody is tracked
RIVAL_EVERY = 2.0  # and while there is no room, in case somebody has stepped in front
EAGER = 2.0  # seconds after a loss for which it searches as if nobody were tracked
LANE_MARGIN = 0.35  # of a lane's width, so that an arm can reach out of it
NEIGHBOURS = np.array(list(itertools.product(range(-3, 4), repeat=2)))  # cells of a heat map


class Body:
    """One body in one frame, in pixels."""

    def __init__(self, points: Points, trust: Points, rgb: Pixels) -> None:
        self.points, self.trust = points[:POINTS], trust[:POINTS]
        self.region = _upright(points[MIDDLE], points[CROWN])
        self.size = self.region.side / 4  # about the length of the trunk
        neck, waist = points[SHOULDERS].mean(axis=0), points[HIPS].mean(axis=0)
        self.centre: Points = 0.7 * neck + 0.3 * waist  # at a laptop, the hips are a guess
        self.look = colours(rgb, [self.centre, 0.3 * neck + 0.7 * waist], 0.15 * self.size)

    def overlaps(self, other: "Body") -> bool:
        apart = np.linalg.norm(self.points[TRUNK] - other.points[TRUNK], axis=1).mean()
        return bool(apart < SAME * min(self.region.side, other.region.side))


class BodyFinder:
    def __init__(self, models: Path, certainty: float = CERTAINTY) -> None:
        network = Network(models / "pose_detection.tflite", black=-1.0)
        self._detector = Detector(network, [(8, 2), (16, 2), (32, 6)], certainty)
        # Never in 16-bit floats, which move its joints by pixels.
        self._landmarks = Network(models / "pose_landmark_full.tflite", outputs=(0, 1, 3))

    def search(self, rgb: Pixels, window: Region) -> list[Region]:
        return [_upright(*box.points[:2]) for box in self._detector.detect(rgb, window)]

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


class Lane:
    """A strip of the picture, from top to bottom, with room for `most` bodies."""

    def __init__(self, finder: BodyFinder, start: float, end: float, most: int) -> None:
        self.bodies: list[Body] = []
        self._finder, self._span, self._most = finder, (start, end), most
        self._sweeps = itertools.count()
        self.searched = self._lost_at = -math.inf

    def forget(self) -> None:
        self.bodies, self._lost_at = [], -math.inf

    @property
    def rest(self) -> float:
        """The seconds to leave between searches."""
        if len(self.bodies) >= self._most:
            return RIVAL_EVERY
        return SEARCH_EVERY if self.bodies and self.searched > self._lost_at + EAGER else IDLE_EVERY

    def follow(self, rgb: Pixels, time: float, others: Sequence[Body]) -> None:
        before, self.bodies = self.bodies, []
        for known in before:
            body = self._read(rgb, known.region)
            if body and not any(map(body.overlaps, (*self.bodies, *others))):
                self.bodies.append(body)
            else:
                self._lost_at = time

    def search(self, rgb: Pixels, time: float, others: Sequence[Body], thorough: bool) -> None:
        self.searched = time
        left, right = self._columns(rgb, 0.0)
        strip = rgb[:, left:right]
        windows = _windows(right - left, rgb.shape[0])
        for window in windows if thorough else [windows[next(self._sweeps) % len(windows)]]:
            found = self._finder.search(strip, window)
            for seen in sorted(found, key=lambda one: -one.side)[: 2 * self._most]:
                self._consider(rgb, Region(seen.x + left, seen.y, seen.side, seen.angle), others)

    def _consider(self, rgb: Pixels, region: Region, others: Sequence[Body]) -> None:
        smallest = min(self.bodies, key=lambda body: body.size, default=None)
        full = len(self.bodies) >= self._most
        if smallest and full and region.side < IN_FRONT * smallest.region.side:
            return
        known = [*self.bodies, *others]
        if any(_covers(body.region, region) for body in known):
            return
        # A detector's region is rough: the second reading is the one to trust.
        rough = self._read(rgb, region)
        body = rough and not any(map(rough.overlaps, known)) and self._read(rgb, rough.region)
        if not body or any(map(body.overlaps, known)):
            return
        if smallest and full:
            if body.size < IN_FRONT * smallest.size:
                return
            self.bodies.remove(smallest)
        self.bodies.append(body)

    def _read(self, rgb: Pixels, region: Region) -> Body | None:
        left, right = self._columns(rgb, LANE_MARGIN)
        body = self._finder.read(rgb, region, left, right)
        inside = body and left <= body.centre[0] <= right and 0 <= body.centre[1] <= rgb.shape[0]
        return body if inside else None

    def _columns(self, rgb: Pixels, margin: float) -> tuple[int, int]:
        (start, end), width = self._span, rgb.shape[1]
        spare = margin * (end - start)
        return int(max(start - spare, 0) * width), math.ceil(min(end + spare, 1) * width)


class BodyFollower:
    """With `lanes`, each has a tracker of its own, and holds one person."""

    def __init__(self, finder: BodyFinder, lanes: int) -> None:
        count, most = (lanes, 1) if lanes else (1, MOST)
        self._lanes = [Lane(finder, n / count, (n + 1) / count, most) for n in range(count)]
        self._started = False

    def forget(self) -> None:
        self._started = False
        for lane in self._lanes:
            lane.forget()

    def follow(self, rgb: Pixels, time: float) -> list[Body]:
        read: list[Body] = []
        for lane in self._lanes:
            lane.follow(rgb, time, read)
            read += lane.bodies
        # One search a frame, but all of them in the first frame, which may be the only one.
        due = min(self._lanes, key=lambda lane: lane.searched + lane.rest)
        for lane in self._lanes:
            if not self._started or (lane is due and time >= lane.searched + lane.rest):
                others = [body for one in self._lanes if one is not lane for body in one.bodies]
                lane.search(rgb, time, others, thorough=not self._started)
        self._started = True
        return [body for lane in self._lanes for body in lane.bodies]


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


def _covers(tracked: Region, detected: Region) -> bool:
    near = math.hypot(detected.x - tracked.x, detected.y - tracked.y) < KNOWN * tracked.side
    return near and detected.side < IN_FRONT * tracked.side


def _windows(width: int, height: int) -> list[Region]:
    """Return the whole strip, by turns with overlapping squares in which small people show."""
    whole, side = Region(width / 2, height / 2, max(width, height)), 0.75 * height
    count = min(math.ceil(max(width - side, 0) / (0.7 * side)) + 1, 8)
    xs = np.linspace(side / 2, width - side / 2, count) if count > 1 else [width / 2]
    return [whole, *(Region(float(x), 0.42 * height, side) for x in xs)]
