"""Where the stage is seen from: on a screen of some shape, and in the room round a headset."""

import math
from itertools import product

import numpy as np
from pyglm import glm

from pondlight.core.inputs import Point, Pose, Vector
from pondlight.game.camera import Camera, Edges, centred
from pondlight.game.vectors import UP, ZERO, Axes, Vec, heading, turned
from pondlight.scenes.orbs.layout import stage_area
from pondlight.scenes.orbs.orb import FAR, FLOOR, LEFT, NEAR, RIGHT
from pondlight.scenes.orbs.stage import Stage

DISTANCE, PITCH, STEEP_PITCH, LOW_PITCH = 8.5, 50.0, 62.0, 42.0

# In VR the stage is a table of light that starts at the hands, and slopes up so that all of it
# is in view, from a chair or standing.
METRES = 0.3  # a unit
ROOM_ORIGIN, SLOPE = Vec(0.0, -0.42, -0.42), math.radians(28)
_SIN, _COS = math.sin(SLOPE), math.cos(SLOPE)
ROOM_AXES = Axes(Vec(1, 0, 0), Vec(0, _SIN, -_COS), Vec(0, _COS, _SIN))
AHEAD = Vec(0, 0, -1)  # of a pose
BOARD_MIDDLE = Vec(0.0, 0.16, -1.8)  # the interface hangs behind it
BOARD_WIDTH, BOARD_HEIGHT = 2.4, 1.35


def on_level(camera: Camera, point: Point, level: float) -> Vec:
    """Return the place at some height that a point of the picture shows, or one far off."""
    x, y, _ = camera.unproject(point, (0, 0, 1), level, horizon=0.05) or ZERO
    return Vec(x, y, level)


def screen_camera(stage: Stage, aspect: float) -> Camera:
    """Frame the stage in the part of the screen that the interface leaves free."""
    pitch = LOW_PITCH if stage.raised else STEEP_PITCH if aspect < 1 else PITCH
    back, right = heading(-90, pitch), Vec(1.0, 0.0, 0.0)
    eye = np.array(Vec(0.0, 1.7, 0.0) + back * DISTANCE)
    axes = np.array([right, glm.cross(back, right), back])
    corners = [Vec(*corner) for corner in product((LEFT, RIGHT), (NEAR, FAR), (FLOOR, 0.3))]
    corners += [module.at + UP * 0.6 for module in stage.raised]
    xs, ys = Camera(eye, axes, centred(1, 1)).tangents(np.array(corners)).T.tolist()
    top, bottom = stage_area(aspect)
    tall = max((max(ys) - min(ys)) / (bottom - top), 2 * max(xs) / aspect)
    upper = (max(ys) + min(ys)) / 2 + tall * (top + bottom) / 2
    return Camera(eye, axes, (-tall * aspect / 2, tall * aspect / 2, upper - tall, upper))


def from_room(position: Vector | Vec) -> Vec:
    return ROOM_AXES.along(Vec(*position) - ROOM_ORIGIN) * (1 / METRES)


def facing(pose: Pose, way: Vec = AHEAD) -> Vec:
    """Return where a pose points, or another of its own directions, on the stage."""
    return ROOM_AXES.along(turned(pose.turn, way))


def eye_camera(pose: Pose, edges: Edges) -> Camera:
    axes = [facing(pose, Vec(*way)) for way in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
    return Camera(np.array(from_room(pose.position)), np.array(axes), edges)


def on_board(pose: Pose) -> Point | None:
    """Return the point of the interface that a controller points at."""
    ray, start = turned(pose.turn, AHEAD), Vec(*pose.position) - BOARD_MIDDLE
    if ray[2] > -0.1 or start[2] < 0:
        return None
    x, y, _ = start + ray * (-start[2] / ray[2])
    across, down = 0.5 + x / BOARD_WIDTH, 0.5 - y / BOARD_HEIGHT
    return (across, down) if 0 <= across <= 1 and 0 <= down <= 1 else None


def board_place(point: Point) -> Vec:
    offset = Vec((point[0] - 0.5) * BOARD_WIDTH, (0.5 - point[1]) * BOARD_HEIGHT, 0)
    return from_room(BOARD_MIDDLE + offset)
