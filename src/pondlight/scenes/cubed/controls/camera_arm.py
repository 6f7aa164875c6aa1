"""The camera on its arm. It is part of the world, because the controls follow the picture."""

import math
from typing import NamedTuple

from pondlight.core.inputs import Point
from pondlight.core.world import DT
from pondlight.game.camera import Camera, orbit_axes
from pondlight.scenes.cubed.rules.cube import TOP

QUARTER = math.pi / 2
TILT, LOWEST, HIGHEST = 0.82, 0.3, 1.35
SIDE_TILT, PEEK = 0.1, 0.4
TOP_VIEW, SIDE_VIEW = math.radians(15), math.radians(3)  # half the field of view
MARGIN, HEADROOM = 1.3, 0.4  # round the cube for its blocks, and over it for the player
SWING = 13.0  # the spring's stiffness: it settles in about 0.4 s
WIDE = 1.6  # from this shape on, the interface has room beside the cube


class ArmPose(NamedTuple):
    yaw: float  # 0 looks at the front, and a quarter turn at the right
    tilt: float
    square: float  # 0 over the top, 1 square to a side

    def reach(self, half: float, aspect: float) -> tuple[float, float]:
        """Return the radius that holds the cube even while a slice turns, and its distance."""
        # Square to a side, the cube is less tall than its diagonal, though it may be as wide.
        radius = half * (math.sqrt(3) - 0.21 * self.square**4 * (aspect >= 1)) + MARGIN
        return radius, radius / math.sin(self.view)

    @property
    def view(self) -> float:
        return TOP_VIEW + (SIDE_VIEW - TOP_VIEW) * self.square

    def camera(self, half: float, aspect: float) -> Camera:
        focus = HEADROOM * (1 - self.square) * orbit_axes(self.yaw, self.tilt)[1]
        spread = math.tan(self.view) * max(1 / aspect, 1 if aspect >= WIDE else 1.22)
        return Camera.orbit(focus, self.yaw, self.tilt, self.reach(half, aspect)[1], spread, aspect)


class CameraArm:
    def __init__(self) -> None:
        self.pose = ArmPose(QUARTER / 2, TILT, 0.0)
        self._rates = [0.0, 0.0, 0.0]
        self._face, self._yaw, self._tilt = TOP, self.pose.yaw, TILT
        self._peek = 0.0, 0.0
        self._drifted = 0.0  # how much of the yaw nobody asked for

    @property
    def wanted(self) -> ArmPose:
        """Where the spring is pulling it."""
        if self._face == TOP:
            return ArmPose(self._yaw, self._tilt, 0.0)
        peeking = min(math.hypot(*self._peek) / PEEK, 1)
        return ArmPose(self._yaw + self._peek[0], SIDE_TILT + self._peek[1], 1 - peeking / 2)

    def shown(self, reduced_motion: bool) -> ArmPose:
        """With reduced motion, the picture cuts from face to face and never drifts."""
        wanted = self.wanted
        return wanted._replace(yaw=wanted.yaw - self._drifted) if reduced_motion else self.pose

    @property
    def left_side(self) -> int:
        """The side in view that lies to the left, or the one that the camera is square to."""
        return int(self._yaw // QUARTER) % 4 if self._face == TOP else self._face

    @property
    def nearest_side(self) -> int:
        return int((self._yaw + QUARTER / 2 - 1e-6) // QUARTER) % 4

    def on_top(self, push: Point) -> Point:
        """Turn a push on the screen into one across the top face."""
        cos, sin = math.cos(self._yaw), math.sin(self._yaw)
        return push[0] * cos + push[1] * sin, push[0] * sin - push[1] * cos

    def look(self, across: float, down: float) -> None:
        """Swing the arm, in radians. On a side it only peeks, and springs back."""
        if self._face == TOP:
            self._yaw += across
            self._tilt = min(max(self._tilt + down, LOWEST), HIGHEST)
        elif across or down:
            yaw, tilt = self._peek[0] + across, self._peek[1] + down
            self._peek = min(max(yaw, -PEEK), PEEK), min(max(tilt, -PEEK), PEEK)

    def drift(self, across: float) -> None:
        """Swing over the top by itself, while nobody is playing."""
        self.look(across, 0)
        self._drifted += across

    def come_from(self, pose: ArmPose) -> None:
        """Swing in from another camera's pose, by the shorter way."""
        self.pose = pose._replace(yaw=self._yaw + math.remainder(pose.yaw - self._yaw, math.tau))

    def follow(self, face: int, heading: float = 1.0) -> None:
        """Go to a face. Back on top, a push towards `heading` leads away from the edge."""
        if face == TOP and self._face != TOP:
            self._yaw += math.copysign(QUARTER / 2, heading)
        elif face != TOP:
            self._yaw += math.remainder(face * QUARTER - self._yaw, math.tau)
        self._face, self._peek = face, (0.0, 0.0)

    def step(self, looking: bool) -> None:
        if not looking:
            self._peek = 0.9 * self._peek[0], 0.9 * self._peek[1]
        for n, (now, goal) in enumerate(zip(self.pose, self.wanted, strict=True)):
            self._rates[n] += (SWING**2 * (goal - now) - 2 * SWING * self._rates[n]) * DT
        self.pose = ArmPose(
            *(a + rate * DT for a, rate in zip(self.pose, self._rates, strict=True))
        )
