"""A camera that a player swings round a focus, and the mouse drags that work one."""

import math
from typing import NamedTuple

import numpy as np

from pondlight.core.inputs import Controls, Point
from pondlight.game.camera import Camera
from pondlight.game.maths import Floats


class Shot(NamedTuple):
    """Where an orbiting camera is, with y up. Any two can be blended."""

    yaw: float = 0.0
    pitch: float = 0.0
    distance: float = 1.0
    x: float = 0.0  # the focus
    y: float = 0.0
    z: float = 0.0
    half_height: float = 1.0  # of the picture, at the focus

    def toward(self, other: "Shot", share: float) -> "Shot":
        return Shot(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def camera(self, aspect: float) -> Camera:
        focus, spread = (self.x, self.y, self.z), self.half_height / self.distance
        return Camera.orbit(focus, self.yaw, self.pitch, self.distance, spread, aspect)

    def along_floor(self, right: float, nearer: float) -> Floats:
        """Turn a step as seen on screen into one on the ground."""
        sin, cos = math.sin(self.yaw), math.cos(self.yaw)
        return np.array([right * cos + nearer * sin, 0, nearer * cos - right * sin])

    def turned(self, right: float, down: float, lowest: float, highest: float) -> "Shot":
        """Swing as if the scene were dragged by these radians."""
        pitch = min(max(self.pitch + down, lowest), highest)
        return self._replace(yaw=self.yaw - right, pitch=pitch)

    def panned(self, right: float, down: float, reach: Point) -> "Shot":
        """Slide as if the ground were dragged, keeping the focus within `reach` of the origin."""
        x, _, z = self.along_floor(right, down / max(math.sin(self.pitch), 0.5))
        return self._replace(
            x=min(max(self.x - x, -reach[0]), reach[0]), z=min(max(self.z - z, -reach[1]), reach[1])
        )

    def zoomed(self, times: float, nearest: float, furthest: float) -> "Shot":
        return self._replace(distance=min(max(self.distance * times, nearest), furthest))

    def facing_like(self, other: "Shot") -> "Shot":
        """Add whole turns, so that blending towards `other` goes the short way round."""
        return self._replace(yaw=self.yaw + math.tau * round((other.yaw - self.yaw) / math.tau))


class Drag:
    """Measures the mouse's movement while one of some buttons is held."""

    def __init__(self, pointer: str, *buttons: str) -> None:
        self._pointer, self._buttons = pointer, buttons
        self._from: tuple[str, Point] | None = None

    @property
    def held(self) -> bool:
        return self._from is not None

    def step(self, controls: Controls, aspect: float) -> tuple[str | None, float, float]:
        """Return the button, and how far right and down the mouse went, in stage heights."""
        before, now = self._from, controls.pointers.get(self._pointer)
        held = [button for button in self._buttons if button in controls.held]
        self._from = (held[0], now) if held and now else None
        if not before or not now:
            return None, 0.0, 0.0
        return before[0], (now[0] - before[1][0]) * aspect, now[1] - before[1][1]
