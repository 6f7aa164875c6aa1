"""Four corners that say where the stage lies in a picture or on a wall."""

import numpy as np
from numpy.typing import NDArray

from pondlight.core.errors import UserError
from pondlight.core.inputs import Corners, Point
from pondlight.core.messages import _

Matrix = NDArray[np.floating]

WHOLE: Corners = (0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)
LEAST_AREA = 0.02  # of the picture
LEAST_TURN = 0.17  # the sine of 10°; a flatter corner magnifies every tremor


def check_corners(corners: Corners, may_mirror: bool) -> Corners:
    """Refuse corners that no flat stage can have, seen from anywhere."""
    points = np.array([complex(*corner) for corner in corners])
    if not all(0 <= value <= 1 for corner in corners for value in corner):
        raise UserError(_("Every corner must lie inside the picture."))
    sides = np.roll(points, -1) - points
    turns = (sides.conj() * np.roll(sides, -1)).imag
    if not (all(turns > 0) or all(turns < 0)):
        raise UserError(_("The corners must go round in order, with no dent and no crossing."))
    if turns[0] < 0 and not may_mirror:
        raise UserError(_("The corners go round the wrong way. To mirror the picture, use flip."))
    if abs(turns.sum()) / 4 < LEAST_AREA:
        raise UserError(_("The corners are too close together. Move them apart."))
    if any(abs(turns) < LEAST_TURN * abs(sides * np.roll(sides, -1))):
        raise UserError(_("Three corners are nearly in a line. Move one away."))
    return corners


def homography(corners: Corners) -> Matrix:
    """Return the homography that takes the stage to these corners."""
    first, second, third, fourth = np.column_stack([corners, np.ones(4)])
    weights = np.linalg.solve(np.column_stack([second, fourth, -first]), third)
    across, down, origin = np.array([second, fourth, first]) * weights[:, None]
    return np.column_stack([across - origin, down - origin, origin])


def transform_point(matrix: Matrix, point: Point) -> Point:
    """Carry a point through a homography. One that is far off, or past the horizon, stays near."""
    x, y, weight = (matrix @ (*point, 1)).tolist()
    weight = max(weight, 1e-9)
    return min(max(x / weight, -1.0), 2.0), min(max(y / weight, -1.0), 2.0)
