"""A perspective camera. A world may own one, so that its controls can follow the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from pondlight.core.inputs import Point, Vector
from pondlight.game.maths import Floats

Edges = tuple[float, float, float, float]  # tangents to the left, right, bottom and top
NEAREST = 0.01  # anything nearer, or behind the eye, is projected as if it were this far ahead


def orbit_axes(yaw: float, pitch: float) -> Floats:
    """Return rows right, up and back, with y up. A yaw of 0 looks along -z. Pitch looks down."""
    sin, cos, rise, run = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
    return np.array([(cos, 0, -sin), (-sin * rise, run, -cos * rise), (sin * run, rise, cos * run)])


def centred(spread: float, aspect: float) -> Edges:
    """`spread` is the tangent of half the view from top to bottom."""
    return -spread * aspect, spread * aspect, -spread, spread


@dataclass(frozen=True, eq=False)
class Camera:
    eye: Floats
    axes: Floats  # rows right, up and back
    edges: Edges

    @classmethod
    def orbit(
        cls,
        focus: Sequence[float] | Floats,
        yaw: float,
        pitch: float,
        distance: float,
        spread: float,
        aspect: float,
    ) -> Self:
        """Look at `focus` from `distance` away. Angles are in radians."""
        axes = orbit_axes(yaw, pitch)
        return cls(np.asarray(focus) + distance * axes[2], axes, centred(spread, aspect))

    def project(self, places: ArrayLike) -> Floats:
        """Return where one place, or an array of them, is seen on the stage."""
        left, right, bottom, top = self.edges
        return np.asarray((self.tangents(places) - (left, top)) / (right - left, bottom - top))

    def point(self, place: Floats | Vector | glm.dvec3) -> Point:
        x, y = self.project(np.asarray(place)).tolist()
        return x, y

    def tangents(self, places: ArrayLike) -> Floats:
        seen = (np.asarray(places) - self.eye) @ self.axes.T
        return np.asarray(seen[..., :2] / np.maximum(-seen[..., 2:], NEAREST))

    def unproject(
        self, point: Point, normal: Vector, height: float, horizon: float = 0.0
    ) -> Vector | None:
        """Return the place that a point of the stage shows, on a plane `height` along `normal`.

        A ray that closes on the plane more slowly than `horizon` is treated as closing at that
        rate. With a `horizon` of 0, a ray that misses gives None.
        """
        left, right, bottom, top = self.edges
        eye, turn = self._pose
        ray = turn * glm.dvec3(
            left + point[0] * (right - left), top - point[1] * (top - bottom), -1
        )
        facing = glm.dvec3(*normal)
        closing, above = max(-glm.dot(ray, facing), horizon), glm.dot(eye, facing) - height
        if not horizon and (closing <= 1e-6 or above <= 0):
            return None
        place = eye + ray * (above / closing)
        return place.x, place.y, place.z

    def matrix(self, near: float, far: float) -> Floats:
        """Return the matrix from the world to OpenGL's clip space."""
        eye, turn = self._pose
        left, right, bottom, top = (near * edge for edge in self.edges)
        lens = glm.frustumRH_NO(left, right, bottom, top, near, far)
        return np.asarray(
            np.array(lens) @ np.array(glm.lookAt(eye, eye - turn[2], glm.dvec3(turn[1])))
        )

    @cached_property
    def _pose(self) -> tuple[glm.dvec3, glm.dmat3x3]:
        return glm.dvec3(*self.eye.tolist()), glm.dmat3(*self.axes.ravel().tolist())
