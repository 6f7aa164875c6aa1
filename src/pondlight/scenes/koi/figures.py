"""The figures in the pond: the player's, and one for everyone who is tracked."""

import math
from collections.abc import Iterator

import numpy as np

from pondlight.core.inputs import Controls
from pondlight.core.world import DT
from pondlight.game.orbit import Shot
from pondlight.game.stances import MOST_PEOPLE, Stance
from pondlight.scenes.koi import pose
from pondlight.scenes.koi.pond import Pond, Records, Vector, stage_floor

PLAYER = "player"
MOST_FIGURES = 2 * MOST_PEOPLE  # leaves room for those who are fading away
WALK_SPEED, RISE_SPEED, HIGHEST = 2.3, 1.3, 2.6  # metres a second; metres
STRIDE = 1.9  # metres for two steps
STILL_SPEED, CALM_SECONDS = 0.4, 2.0  # slower than this for that long is standing still
FADE_SECONDS, LOST_SECONDS = 0.7, 0.5
YIELD_SECONDS = 8.0  # a player left alone this long makes way for tracked people
SIDE_ON = 0.5  # radians; a still figure turns slowly if the camera sees it more edgewise than this
NEAR_AND_FAR = 3.0  # metres that people can walk toward the camera, or away

# A figure as koi collide with it: an upright capsule and two hands, counted from the pond's corner.
BODY_RADIUS, BODY_HEIGHT = 0.3, 1.8
COLLIDER = np.dtype(
    [("foot", "f4", 3), ("hands", "f4", (2, 3)), ("calm", "f4"), ("speed", "f4")], align=True
)


class Figure:
    def __init__(self, place: Vector, facing: float, settled: bool = False) -> None:
        self.place, self.velocity, self.facing = place, np.zeros(3), facing
        self.presence = self.calm = float(settled)  # each from 0 to 1
        self.unseen = 0.0  # seconds
        self.stride = self._breath = 0.0
        self._bones = pose.natural(0, 0, self.calm, 0)
        self.joints = self.joints_before = pose.joints_of(self._bones, facing)

    @property
    def speed(self) -> float:
        return math.hypot(*self.velocity)

    def move(self, pond: Pond, seen: Stance | None, viewer: float) -> None:
        """Go on at its velocity, and take the pose that suits."""
        self.place = pond.shortest(self.place + self.velocity * DT)
        x, _, z = self.velocity
        pace = math.hypot(x, z)
        change = DT / CALM_SECONDS if self.speed < STILL_SPEED else -2 * DT * self.speed
        self.calm = min(max(self.calm + change, 0.0), 1.0)
        self.stride = (self.stride + math.tau * min(pace, 3) * DT / STRIDE) % math.tau
        self._breath = (self._breath + 0.7 * DT) % (2 * math.tau)
        mirrors = bool(seen and seen.joints)
        welcome = 0.0 if mirrors else self.calm**2
        bones = pose.natural(self.stride, min(pace / 1.6, 1), welcome, self._breath)
        if seen and mirrors:
            pose.copy(bones, seen.joints)
            self._turn(viewer, 0.15)
        elif pace > STILL_SPEED:
            self._turn(math.atan2(x, z), 0.15)
        elif abs(math.remainder(viewer - self.facing, math.pi)) > SIDE_ON:
            self._turn(viewer, 0.012 * self.calm)
        self._bones += (bones - self._bones) * 0.25
        self.joints_before, self.joints = self.joints, pose.joints_of(self._bones, self.facing)

    def fade(self, here: bool) -> None:
        self.presence = min(max(self.presence + (DT if here else -DT) / FADE_SECONDS, 0.0), 1.0)

    def _turn(self, bearing: float, share: float) -> None:
        self.facing += math.remainder(bearing - self.facing, math.tau) * share


class FigureSet:
    def __init__(self, with_player: bool) -> None:
        self.player = Figure(np.zeros(3), 0.25, settled=with_player)
        self.people: dict[str, Figure] = {}
        self._left_alone = YIELD_SECONDS

    @property
    def present(self) -> dict[str, Figure]:
        return ({PLAYER: self.player} if self.player.presence else {}) | self.people

    def walk(self, controls: Controls, shot: Shot, pond: Pond, allowed: bool) -> bool:
        """Move the player, relative to the camera. Return whether it was told to move."""
        player = self.player
        desired = shot.along_floor(*controls.axes.get("walk", (0, 0))) * WALK_SPEED
        desired[1] = RISE_SPEED * (("rise" in controls.held) - ("sink" in controls.held))
        told = allowed and bool(desired.any())
        self._left_alone = 0.0 if told else self._left_alone + DT
        player.velocity += (desired * allowed - player.velocity) * 0.13
        height = player.place[1]
        player.velocity[1] = min(max(player.velocity[1], -4 * height), 4 * (HIGHEST - height))
        if "reset" in controls.pressed and np.abs(player.place).max() > 1:
            player.place, player.presence = np.zeros(3), 0.0
        player.fade(allowed and (self._left_alone < YIELD_SECONDS or not self.people))
        player.move(pond, None, shot.yaw)
        return told

    def follow(
        self, everyone: dict[str, Stance], shot: Shot, pond: Pond, aspect: float, top_down: bool
    ) -> Iterator[tuple[str, str]]:
        """Move each person's figure after them. Yield who "arrived" and who "left"."""
        for name, seen in everyone.items():
            if name not in self.people and len(self.people) < MOST_FIGURES - 1:
                self.people[name] = Figure(_spot(seen, shot, aspect, top_down), shot.yaw)
                yield "arrived", name
        for name, figure in list(self.people.items()):
            now, desired = everyone.get(name), np.zeros(3)
            if now:
                desired = pond.shortest(_spot(now, shot, aspect, top_down) - figure.place) * 4
            figure.velocity += (desired - figure.velocity) * 0.22
            figure.unseen = 0.0 if now else figure.unseen + DT
            figure.fade(figure.unseen < LOST_SECONDS)
            figure.move(pond, now, shot.yaw)
            if not figure.presence:
                del self.people[name]
                yield "left", name

    def colliders(self, pond: Pond) -> Records:
        """Return a row for each figure of `present`."""
        rows = []
        for it in self.present.values():
            foot = it.place + pond.middle
            waving = np.abs(it.joints - it.joints_before)[pose.WRISTS].max() / DT
            speed = max(it.speed, waving / 2)
            rows.append((foot, foot + it.joints[pose.WRISTS], it.calm * it.presence, speed))
        return np.array(rows, COLLIDER)


def _spot(seen: Stance, shot: Shot, aspect: float, top_down: bool) -> Vector:
    """Return where in the pond someone stands, so that their figure is where they are on screen."""
    x, y = seen.place[0] - 0.5, seen.place[1] - 0.5
    if top_down:
        width, depth = stage_floor(aspect)
        return np.array([x * width, 0, y * depth])
    nearer = seen.nearness * min(NEAR_AND_FAR, shot.distance / 3)
    width = 1.8 * shot.half_height * aspect * (1 - nearer * math.cos(shot.pitch) / shot.distance)
    return np.add((shot.x, 0.0, shot.z), shot.along_floor(x * min(width, 15), nearer), dtype=float)
