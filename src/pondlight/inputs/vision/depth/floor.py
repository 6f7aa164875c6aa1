"""Finding the floor in a cloud, so that no one need say how high the sensor is, or how tilted."""

import math
from typing import NamedTuple

import numpy as np

from pondlight.inputs.vision.depth.cloud import Cloud, Metres, noise

SAMPLES, TRIES = 1000, 400
MOST_TILT = math.radians(40)  # from level, or from straight down for a sensor overhead
LEAST_SHARE = 0.04  # of what is seen
LOWEST = 0.3  # metres from the floor to the sensor
BENEATH_COST = 4  # points on a plane that are cancelled by one beneath it, as beneath a table


class Floor(NamedTuple):
    up: Metres  # a unit vector
    distance: float  # from the sensor

    def heights(self, cloud: Cloud) -> Metres:
        return np.asarray(cloud.points @ self.up + self.distance)


def find_floor(cloud: Cloud, overhead: bool) -> Floor | None:
    """Try planes through three points each, and fit the one with most on it and least beneath."""
    rng, points = np.random.default_rng(0), cloud.points[cloud.z > 0]
    if len(points) < SAMPLES:
        return None
    points = points[rng.integers(len(points), size=SAMPLES)]
    usual = np.array((0, 0, -1) if overhead else (0, -1, 0), np.float32)
    low = points[np.argsort(points @ usual)[: SAMPLES // 3]]
    a, b, c = low[rng.integers(len(low), size=(3, TRIES))]
    ups = np.cross(b - a, c - a)
    ups /= np.linalg.norm(ups, axis=1, keepdims=True).clip(1e-9)
    ups *= np.sign(ups @ usual)[:, None]
    distances = -(ups * a).sum(axis=1)
    heights, slack = ups @ points.T + distances[:, None], noise(points[:, 2]) / 2
    on = np.abs(heights) < slack
    scores = on.sum(axis=1) - BENEATH_COST * (heights < -4 * slack).sum(axis=1)
    scores[(ups @ usual < math.cos(MOST_TILT)) | (distances < LOWEST)] = 0
    if scores.max() < LEAST_SHARE * SAMPLES:
        return None
    found = points[on[scores.argmax()]]
    middle = found.mean(axis=0)
    _, spreads, axes = np.linalg.svd(found - middle, full_matrices=False)
    up = axes[2] * np.sign(axes[2] @ usual)
    is_strip = spreads[1] < 0.1 * math.sqrt(len(found))  # such as a slice through a wall
    if is_strip or up @ usual < math.cos(MOST_TILT):
        return None
    return Floor(up, float(-middle @ up))
