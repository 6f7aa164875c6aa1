"""The parts of a person that the models know: how each is found, and what is read from it."""

import math
from pathlib import Path
from typing import Protocol, Self

import numpy as np

from pondlight.inputs.vision.models.networks import Detector, Network, Pixels, Points, Region
from pondlight.inputs.vision.tracking.identity import colours

# Landmarks of the face.
UPPER_LIP, LOWER_LIP, MOUTH_CORNERS, EYE_CORNERS = 13, 14, (61, 291), (33, 263)

# Landmarks of the hand.
WRIST, MIDDLE_KNUCKLE = 0, 9
KNUCKLES = [5, 9, 13, 17]  # each is followed by the other three points of its finger
PALM = [WRIST, *KNUCKLES]
STEADY = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]  # these move little as the fingers curl

SETTLED = 0.03  # a face this near the middle of its region, in sides, was read well


class Landmarks(Protocol):
    """One part in one frame, in pixels."""

    region: Region  # where to look for it in the next frame
    centre: Points
    size: float  # about 15 cm of the real world

    def overlaps(self, other: Self) -> bool:
        """Say whether the two lie too close to be different parts."""


class Face:
    def __init__(self, points: Points, rgb: Pixels) -> None:
        self.points = points[:, :2]
        left, right = self.points[list(EYE_CORNERS)]
        self.region = _around(self.points, _heading(right - left), lift=0.0, scale=1.5)
        self.centre: Points = (self.points[UPPER_LIP] + self.points[LOWER_LIP]) / 2
        self.size = self.region.side / 1.8
        chest = self.centre + np.array([0, 1.2 * self.size])
        self.look = colours(rgb, [self.centre, chest], 0.3 * self.size)
        self.mouth_width = math.dist(*self.points[list(MOUTH_CORNERS)])
        # With depth, so that a turned head does not read as a wider gape.
        full_width = max(math.dist(*points[list(MOUTH_CORNERS)]), 1e-6)
        self.openness = math.dist(self.points[UPPER_LIP], self.points[LOWER_LIP]) / full_width

    def overlaps(self, other: Self) -> bool:
        # Anywhere inside a face counts: close up, one lens of a pair of glasses passes for a face.
        apart = math.hypot(self.region.x - other.region.x, self.region.y - other.region.y)
        return apart < 0.5 * max(self.size, other.size)


class Palm:
    def __init__(self, points: Points, presence: float) -> None:
        self.points, self.presence = points[:, :2], presence
        index, middle, ring, _ = self.points[KNUCKLES]
        up = ((index + ring) / 2 + middle) / 2 - self.points[WRIST]
        self.region = _around(self.points[STEADY], _heading(up) + math.pi / 2, lift=0.1, scale=2.0)
        self.centre: Points = self.points[PALM].mean(axis=0)
        self.size = self.region.side / 1.8
        # Knuckle to tip, over the length of the bones between: 1 when flat, and 0.4 in a fist. It
        # is taken in 3D, so fingers that point at the camera still count as straight.
        fingers = points[KNUCKLES[0] :].reshape(4, 4, 3)
        bones = np.linalg.norm(np.diff(fingers, axis=1), axis=2).sum(axis=1)
        spans = np.linalg.norm(fingers[:, -1] - fingers[:, 0], axis=1)
        self.straightness = float(np.mean(spans / bones.clip(1e-6)))

    def overlaps(self, other: Self) -> bool:
        return math.dist(self.centre, other.centre) < 0.35 * max(self.size, other.size)


class FaceFinder:
    def __init__(self, models: Path) -> None:
        network = Network(models / "face_detection_full_range_sparse.tflite", black=-1.0)
        self._detector = Detector(network, grids=[(4, 1)])
        self._landmarks = Network(models / "face_landmark.tflite")

    def search(self, rgb: Pixels, window: Region) -> list[Region]:
        regions = []
        for box in self._detector.detect(rgb, window):
            x, y = box.centre
            level = _heading(box.points[1] - box.points[0])
            regions.append(Region(x, y, 1.5 * max(box.width, box.height), level))
        return regions

    def read(self, rgb: Pixels, region: Region) -> Face | None:
        # The network leans towards the middle of its region, so a face that moved is read again.
        for _ in range(3):
            points, presence_logit = self._landmarks.run(rgb, region)
            if presence_logit.item() < 0:
                return None
            face = Face(_placed(points, region, self._landmarks.size), rgb)
            moved = math.hypot(face.region.x - region.x, face.region.y - region.y)
            if moved < SETTLED * region.side:
                break
            region = face.region
        return face


class HandFinder:
    def __init__(self, models: Path) -> None:
        # Not in 16-bit floats, which lose a faint hand in a dark room.
        network = Network(models / "palm_detection_lite.tflite")
        self._detector = Detector(network, grids=[(8, 2), (16, 6)])
        self._landmarks = Network(models / "hand_landmark_lite.tflite", half=True)

    def search(self, rgb: Pixels, window: Region) -> list[Region]:
        regions = []
        for box in self._detector.detect(rgb, window):
            angle = _heading(box.points[2] - box.points[0]) + math.pi / 2
            x, y = box.centre + 0.5 * box.height * np.array([math.sin(angle), -math.cos(angle)])
            regions.append(Region(x, y, 2.6 * max(box.width, box.height), angle))
        return regions

    def read(self, rgb: Pixels, region: Region) -> Palm | None:
        points, presence = self._landmarks.run(rgb, region)
        if presence.item() < 0.5:
            return None
        return Palm(_placed(points, region, self._landmarks.size), presence.item())


def _heading(direction: Points) -> float:
    return math.atan2(direction[1], direction[0])


def _placed(output: Points, region: Region, size: int) -> Points:
    """Turn a network's x, y and depth into the picture's pixels."""
    points = output.reshape(-1, 3).astype(float) / size
    return np.column_stack([region.place(points[:, :2]), points[:, 2] * region.side])


def _around(points: Points, angle: float, lift: float, scale: float) -> Region:
    """Return a square round the points, moved up by `lift` of their height."""
    axes = Region(0, 0, 1, angle).axes
    turned = points @ axes.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    width, height = high - low
    x, y = ((low + high) / 2 - (0, lift * height)) @ axes
    return Region(float(x), float(y), float(scale * max(width, height, 1.0)), angle)
