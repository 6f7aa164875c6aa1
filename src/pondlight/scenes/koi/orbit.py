"""The orbit camera. It belongs to the world, because walking is relative to it."""

import math
from typing import NamedTuple

import numpy as np

from pondlight.core.inputs import Controls, Point
from pondlight.core.world import DT
from pondlight.game.camera import Camera
from pondlight.scenes.koi.pond import Pond, Vector, stage_floor

LOWEST, HIGHEST = 0.04, 1.5  # radians above level
NEAREST, FURTHEST = 3.5, 20.0  # metres
SPREAD = 0.40  # the tangent of half the vertical view
CEILING = 24.0  # metres; the top-down view is from this high, so that figures hardly lean
TURN_PER_STAGE, ZOOM_PER_NOTCH = 2.6, 0.88  # radians for a drag of the stage's height
IDLE_SECONDS, DRIFT_SECONDS, DRIFT_SWING = 6.0, 110.0, 0.4
LEASH = 0.6  # of the way to the picture's edge; past that, the camera follows the player
EASE = 0.12


class Shot(NamedTuple):
    yaw: float = 0.0
    pitch: float = 0.36
    distance: float = 8.2
    x: float = 0.0  # the focus
    y: float = 0.8
    z: float = 0.0
    half_height: float = 8.2 * SPREAD  # of the picture, at the focus

    def toward(self, other: "Shot", share: float) -> "Shot":
        return Shot(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def camera(self, aspect: float) -> Camera:
        focus, spread = (self.x, self.y, self.z), self.half_height / self.distance
        return Camera.orbit(focus, self.yaw, self.pitch, self.distance, spread, aspect)

    def along_floor(self, right: float, nearer: float) -> Vector:
        """Turn a step as seen on screen into one in the pond."""
        sin, cos = math.sin(self.yaw), math.cos(self.yaw)
        return np.array([right * cos + nearer * sin, 0, nearer * cos - right * sin])


class Orbit:
    def __init__(self, aspect: float, top_down: bool) -> None:
        self.wanted = Shot()
        self.shot = self.before = self._framed(aspect, top_down)
        self._drag: tuple[str, Point] | None = None
        self._idle = self._sway = 0.0  # seconds; radians

    def work(self, controls: Controls, aspect: float, pond: Pond) -> None:
        """Turn, pan, zoom and reset."""
        shot, cursor = self.wanted, controls.pointers.get("cursor")
        if self._drag and cursor and self._drag[0] not in controls.pressed:
            how, (x, y) = self._drag
            right, down = (cursor[0] - x) * aspect, cursor[1] - y
            if how == "turn":
                pitch = min(max(shot.pitch + down * TURN_PER_STAGE, LOWEST), HIGHEST)
                shot = shot._replace(yaw=shot.yaw - right * TURN_PER_STAGE, pitch=pitch)
            else:
                slant = max(math.sin(shot.pitch), 0.5)
                x, _, z = shot.along_floor(right, down / slant) * 2 * self.shot.half_height
                shot = shot._replace(
                    x=min(max(shot.x - x, -pond.width / 2), pond.width / 2),
                    z=min(max(shot.z - z, -pond.depth / 2), pond.depth / 2),
                )
        held = [how for how in ("turn", "pan") if how in controls.held]
        self._drag = (held[0], cursor) if held and cursor else None
        notches = min(max(controls.dials.get("zoom", 0.0), -50), 50)
        distance = min(max(shot.distance * ZOOM_PER_NOTCH**notches, NEAREST), FURTHEST)
        self.wanted = Shot() if "reset" in controls.pressed else shot._replace(distance=distance)

    def follow(self, place: Vector, aspect: float) -> None:
        """Keep a walking player in the picture."""
        shot = self.wanted
        x, z = place[0] - shot.x, place[2] - shot.z
        room = LEASH * self.shot.half_height * min(aspect, 1.2) - 0.45  # it follows with a lag
        pull = 0.25 * max(1 - max(room, 0) / max(math.hypot(x, z), 1e-6), 0)
        y = shot.y + (Shot().y + 0.6 * place[1] - shot.y) * 0.1
        self.wanted = shot._replace(x=shot.x + x * pull, y=y, z=shot.z + z * pull)

    def drift(self, idle: bool) -> None:
        """Sway slowly from side to side, from wherever the camera was left."""
        self._idle = self._idle + DT if idle else 0.0
        if (seconds := self._idle - IDLE_SECONDS) > 0:
            rate = math.tau / DRIFT_SECONDS
            self._sway = (self._sway + rate * DT) % math.tau
            turn = DRIFT_SWING * rate * math.cos(self._sway) * min(seconds / 3, 1)
            self.wanted = self.wanted._replace(yaw=self.wanted.yaw + turn * DT)

    def glide(self, aspect: float, top_down: bool) -> None:
        framed = self._framed(aspect, top_down)
        turns = math.tau * round((framed.yaw - self.shot.yaw) / math.tau)  # go the short way
        self.before = self.shot._replace(yaw=self.shot.yaw + turns)
        self.shot = self.before.toward(framed, EASE)

    def _framed(self, aspect: float, top_down: bool) -> Shot:
        if top_down:
            return Shot(0.0, math.pi / 2, CEILING, 0.0, 0.0, 0.0, stage_floor(aspect)[1] / 2)
        # A tall window sees more above and below, and a very wide one less, so both compose.
        lens = max(1.0, 1.1 / aspect) ** 0.4 * min(1.0, 3.6 / aspect) ** 0.4
        return self.wanted._replace(half_height=self.wanted.distance * SPREAD * lens)
