"""The orbit camera. It belongs to the world, because walking is relative to it."""

import math

from pondlight.core.inputs import Controls
from pondlight.core.world import DT
from pondlight.game.orbit import Drag, Shot
from pondlight.scenes.koi.pond import Pond, Vector, stage_floor

LOWEST, HIGHEST = 0.04, 1.5  # radians above level
NEAREST, FURTHEST = 3.5, 20.0  # metres
SPREAD = 0.40  # the tangent of half the vertical view
CEILING = 24.0  # metres; the top-down view is from this high, so that figures hardly lean
TURN_PER_STAGE, ZOOM_PER_NOTCH = 2.6, 0.88  # radians for a drag of the stage's height
IDLE_SECONDS, DRIFT_SECONDS, DRIFT_SWING = 6.0, 110.0, 0.4
LEASH = 0.6  # of the way to the picture's edge; past that, the camera follows the player
EASE = 0.12
USUAL = Shot(pitch=0.36, distance=8.2, y=0.8, half_height=8.2 * SPREAD)


class Orbit:
    def __init__(self, aspect: float, top_down: bool) -> None:
        self.wanted = USUAL
        self.shot = self.before = self._framed(aspect, top_down)
        self._drag = Drag("cursor", "turn", "pan")
        self._idle = self._sway = 0.0  # seconds; radians

    @property
    def drifting(self) -> bool:
        return self._idle > IDLE_SECONDS

    def handle_controls(self, controls: Controls, aspect: float, pond: Pond) -> None:
        """Turn, pan, zoom and reset."""
        shot, (how, right, down) = self.wanted, self._drag.step(controls, aspect)
        how = None if how in controls.pressed else how  # a fresh press starts a new drag
        if how == "turn":
            shot = shot.turned(right * TURN_PER_STAGE, down * TURN_PER_STAGE, LOWEST, HIGHEST)
        elif how == "pan":
            metres = 2 * self.shot.half_height
            shot = shot.panned(right * metres, down * metres, (pond.width / 2, pond.depth / 2))
        zoom = ZOOM_PER_NOTCH ** min(max(controls.dials.get("zoom", 0.0), -50), 50)
        self.wanted = USUAL if "reset" in controls.pressed else shot.zoomed(zoom, NEAREST, FURTHEST)

    def follow(self, place: Vector, aspect: float) -> None:
        """Keep a walking player in the picture."""
        shot = self.wanted
        x, z = place[0] - shot.x, place[2] - shot.z
        room = LEASH * self.shot.half_height * min(aspect, 1.2) - 0.45  # it follows with a lag
        pull = 0.25 * max(1 - max(room, 0) / max(math.hypot(x, z), 1e-6), 0)
        y = shot.y + (USUAL.y + 0.6 * place[1] - shot.y) * 0.1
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
        self.before = self.shot.facing_like(framed)
        self.shot = self.before.toward(framed, EASE)

    def _framed(self, aspect: float, top_down: bool) -> Shot:
        if top_down:
            return Shot(0.0, math.pi / 2, CEILING, 0.0, 0.0, 0.0, stage_floor(aspect)[1] / 2)
        # A tall window sees more above and below, and a very wide one less, so both compose.
        lens = max(1.0, 1.1 / aspect) ** 0.4 * min(1.0, 3.6 / aspect) ** 0.4
        return self.wanted._replace(half_height=self.wanted.distance * SPREAD * lens)
