"""The view that a player at a screen turns."""

from pondlight.core.world import DT
from pondlight.game.camera import Camera
from pondlight.scenes.orbs.cameras import first_angles, screen_camera
from pondlight.scenes.orbs.stage import Stage

ARRIVAL_SECONDS, ARRIVAL_DEGREES = 1.0, 24.0


class Viewpoint:
    """In space it swings in as a stage begins, since parallax shows what is behind what."""

    def __init__(self, stage: Stage, aspect: float, arrives: bool = True) -> None:
        self._stage, self._aspect = stage, aspect
        self._angles = first_angles(stage, aspect)
        self._turned = False
        self.arriving = ARRIVAL_SECONDS * (stage.in_space and arrives)
        self.camera = self.camera_for(aspect)

    def camera_for(self, aspect: float, swings_in: bool = True) -> Camera:
        angles = self._angles if self._turned else first_angles(self._stage, aspect)
        swing = swings_in * ARRIVAL_DEGREES * (self.arriving / ARRIVAL_SECONDS) ** 3
        return screen_camera(self._stage, aspect, angles.turned(-swing, 0))

    def step(self, aspect: float) -> None:
        if self.arriving or aspect != self._aspect:
            self.arriving, self._aspect = max(self.arriving - DT, 0.0), aspect
            self.camera = self.camera_for(aspect)

    def turn(self, right: float, up: float) -> None:
        """Move the eye by some degrees."""
        if right or up:
            self._angles, self._turned = self._angles.turned(right, up), True
            self.camera = self.camera_for(self._aspect)
