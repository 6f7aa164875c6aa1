"""The player's hand in VR. Grip holds; letting go throws, and the trigger sends an orb straight."""

import math
from collections import deque

from pyglm import glm

from pondlight.core.inputs import Controls, Pose
from pondlight.game.vectors import ZERO, Vec, resized, turned
from pondlight.scenes.orbs.cameras import METRES, facing, from_room, on_board
from pondlight.scenes.orbs.modules.panels import Mirror
from pondlight.scenes.orbs.modules.sources import Dispenser
from pondlight.scenes.orbs.orb import SLOWEST, Orb
from pondlight.scenes.orbs.playfield import Playfield

WINDOW = 0.08  # seconds of motion that a throw is taken from
LETTING_GO = 0.25  # metres a second; a slower hand has only put the orb back
GRASP = 0.16 / METRES  # anything this near the hand is taken, however it points
POINTING = math.cos(math.radians(14))
SENT, HARDEST = 2.6, 9.0  # units a second: from the trigger, and at most from an arm
LEVEL = math.sin(math.radians(8))  # a throw that rises less than this is taken as level
DEGREES_A_METRE = 400  # of a mirror, as the hand moves sideways


class VrController:
    other: "VrController"

    def __init__(self, side: str) -> None:
        self.side = side
        self.pose: Pose | None = None
        self.holding: Dispenser | Mirror | None = None
        self._motion: deque[tuple[float, Vec]] = deque(maxlen=32)
        self._gripping = False
        self._twist_before = self._mirror_turn = 0.0

    def step(self, seat: Controls, world: Playfield) -> None:
        grip, trigger = f"{self.side} grip", f"{self.side} trigger"  # not translated
        was_gripping, self._gripping = self._gripping, grip in seat.held
        self.pose = pose = seat.poses.get(self.side)
        if pose is None:  # the orb goes back, rather than off on a guess
            self.holding = None
            self._motion.clear()
            return
        self._remember(world.time if pose.time is None else pose.time, from_room(pose.position))
        grips, pulls = self._gripping and not was_gripping, trigger in seat.pressed
        if isinstance(self.holding, Dispenser):
            if pulls or not self._gripping:
                orb = self._sent(pose, world) if pulls else self.flung(world)
                if orb:
                    world.throw(self.holding, orb, self.side)
                self.holding = None
        elif self.holding and self._gripping:
            twist, self._twist_before = _twist(pose) - self._twist_before, _twist(pose)
            self._mirror_turn += math.remainder(twist, 360)
            world.turn(self.holding, self._mirror_turn, self.side)
        else:
            self.holding = self.under(world) if grips and world.in_play else None
            if self.holding:
                self._grab(self.holding, pose, world)
            elif grips or pulls:
                world.press(on_board(pose), self.side)

    def under(self, world: Playfield) -> Dispenser | Mirror | None:
        """Return what a grip would take: what is at hand, or else what is pointed at."""
        if self.pose is None:
            return None
        hand, way = from_room(self.pose.position), facing(self.pose)
        things: list[Dispenser | Mirror] = [it for it in world.space.each(Dispenser) if it.active]
        things += world.space.each(Mirror)
        offsets = {it: it.place - hand for it in things if it is not self.other.holding}
        near = {it: glm.length(to) for it, to in offsets.items() if glm.length(to) < GRASP}
        aimed = {it: -glm.dot(resized(to), way) for it, to in offsets.items()}
        choices = near or {it: miss for it, miss in aimed.items() if -miss > POINTING}
        return min(choices, key=choices.__getitem__, default=None)

    def throw(self, world: Playfield) -> Orb | None:
        """Return the orb as it would leave now: flung if the hand is moving, or else sent."""
        if self.pose and isinstance(self.holding, Dispenser):
            return self.flung(world) or self._sent(self.pose, world)
        return None

    def flung(self, world: Playfield) -> Orb | None:
        velocity = self._velocity()
        if glm.length(velocity) * METRES < LETTING_GO:
            return None
        speed = min(max(glm.length(velocity) * world.settings.strength, SLOWEST), HARDEST)
        return self._leaving(resized(velocity), speed, world)

    def _sent(self, pose: Pose, world: Playfield) -> Orb | None:
        return self._leaving(facing(pose), SENT, world)

    def _leaving(self, way: Vec, speed: float, world: Playfield) -> Orb | None:
        """It starts from the hand, or as near as the dispenser's circle allows."""
        assert isinstance(self.holding, Dispenser)
        x, y, z = self._motion[-1][1] - self.holding.place
        if way[2] < LEVEL or not world.stage.raised:
            way, z = resized(Vec(way[0], way[1], 0.0)), 0.0
        offset = resized(Vec(x, y, z), min(math.hypot(x, y, z), Dispenser.REACH))
        start = self.holding.place + offset
        return Orb(start, way * speed, self.holding.color) if way != ZERO else None

    def _grab(self, thing: Dispenser | Mirror, pose: Pose, world: Playfield) -> None:
        if isinstance(thing, Mirror):
            self._twist_before, self._mirror_turn = _twist(pose), thing.turn
        world.grab(thing, self.side)

    def _remember(self, time: float, place: Vec) -> None:
        if self._motion and time <= self._motion[-1][0]:  # one frame may serve two steps
            self._motion.pop()
        self._motion.append((time, place))
        while len(self._motion) > 2 and not 0 <= time - self._motion[0][0] <= WINDOW:
            self._motion.popleft()

    def _velocity(self) -> Vec:
        """Fit a line to the last moments of motion, so that one shaky pose does not steer it."""
        middle = sum(time for time, _ in self._motion) / len(self._motion)
        spread, slope = sum((time - middle) ** 2 for time, _ in self._motion), ZERO
        for time, place in self._motion:
            slope = slope + place * (time - middle)
        return slope * (1 / spread) if spread > 1e-9 else ZERO


def both_controllers() -> list[VrController]:
    left, right = VrController("left"), VrController("right")
    left.other, right.other = right, left
    return [left, right]


def _twist(pose: Pose) -> float:
    """Return degrees that rise as the wrist rolls, or the hand moves, to the left."""
    x, y, _ = turned(pose.turn, Vec(1.0, 0.0, 0.0))
    return math.degrees(math.atan2(y, x)) - DEGREES_A_METRE * pose.position[0]
