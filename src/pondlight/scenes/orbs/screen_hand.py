"""The player's hand on a screen: a mouse, keys, a pad, or a real hand before a webcam."""

import math
from collections import deque
from collections.abc import Sequence

from pyglm import glm

from pondlight.core.hands import named_hands
from pondlight.core.inputs import Inputs, Person, Point
from pondlight.game.collision import outside
from pondlight.game.cursor import Cursor
from pondlight.game.gestures import without_hanging_hands
from pondlight.game.vectors import Vec, resized
from pondlight.scenes.orbs.cameras import on_level
from pondlight.scenes.orbs.modules.panels import Mirror
from pondlight.scenes.orbs.modules.sources import Dispenser
from pondlight.scenes.orbs.orb import Orb, speed_for
from pondlight.scenes.orbs.playfield import Playfield

FREE_PACE, AIMING_PACE = 0.75, 0.35  # of the screen's short side a second, at a full push
HANDLE_REACH, ORB_REACH = 0.26, 0.45  # units; an orb let go within its reach is put back
OPENING_STEPS = 9  # a hand's middle shifts as it opens, so the aim is from just before
UNSEEN_STEPS = 20  # a hand that is out of sight for longer puts its orb back


class ScreenHand(Cursor):
    def __init__(self) -> None:
        super().__init__((0.5, 0.6), button="grab")
        self.holding: Dispenser | Mirror | None = None
        self.drawn = False  # the mouse has a pointer of its own
        self._chosen = -1  # the dispenser that was last used
        self._closed = False
        self._hand, self._unseen = "", 0
        self._recent: deque[Point] = deque(maxlen=OPENING_STEPS)

    def step(self, inputs: Inputs, world: Playfield) -> None:
        was_closed, self._closed = self._closed, self._follow(inputs, world)
        if "put back" in inputs.seat().pressed:  # not translated
            self.holding = None
        if self._closed and not was_closed and not world.press(self.at):
            self.holding = self.under(world)
            if self.holding:
                world.grab(self.holding)
        if isinstance(self.holding, Dispenser):
            self._chosen = self.holding.number
            if not self._closed and (orb := self.throw(world)):
                world.throw(self.holding, orb)
        elif self.holding:
            x, y, _ = on_level(world.camera, self.at, self.holding.place[2]) - self.holding.place
            if math.hypot(x, y) > HANDLE_REACH / 2:
                world.turn(self.holding, math.degrees(math.atan2(y, x)))
        if not self._closed:
            self.holding = None

    def under(self, world: Playfield) -> Dispenser | Mirror | None:
        """Return what a grab would take. Away from everything, that is the last kind of orb."""

        def distance(place: Vec) -> float:
            return math.dist(on_level(world.camera, self.at, place[2]), place)

        for mirror in world.space.each(Mirror):
            if min(map(distance, mirror.handles)) < HANDLE_REACH:
                return mirror
        dispensers = [it for it in world.space.each(Dispenser) if it.active]
        nearest = min(dispensers, key=lambda it: distance(it.place), default=None)
        if nearest and distance(nearest.place) < ORB_REACH:
            return nearest
        return next((it for it in dispensers if it.number == self._chosen), nearest)

    def aim(self, world: Playfield) -> Vec:
        """Return the place pointed at: on anything raised that is there, or else level."""
        for module in sorted(world.stage.raised, key=lambda it: -it.at[2]):
            place = world.space.modules[module.number].place
            spot = on_level(world.camera, self.at, place[2])
            gap = glm.length(outside(module.axes.along(spot - place), module.half))
            if gap < module.radius + 0.12:
                return spot
        return on_level(world.camera, self.at, self.holding.place[2] if self.holding else 0.0)

    def throw(self, world: Playfield) -> Orb | None:
        """Return the orb as it would leave if it were let go now."""
        if not isinstance(self.holding, Dispenser):
            return None
        way = self.aim(world) - self.holding.place
        if glm.length(way) < ORB_REACH:
            return None
        return Orb(self.holding.place, resized(way, speed_for(glm.length(way))), self.holding.color)

    def _follow(self, inputs: Inputs, world: Playfield) -> bool:
        """Move with whatever has moved. Return whether the hand is closed."""
        seat = inputs.seat()
        mouse = self.listen(seat) or (seat.devices.get("grab") == "mouse" and self._mouse)
        if self._recent:  # a closed hand keeps the cursor
            return self._follow_hand(inputs.people)
        if mouse:
            self.move_to(mouse)
        elif self.push:
            pace = (AIMING_PACE if self.holding else FREE_PACE) * math.hypot(*self.push)
            self.move_by(self.push, (pace / max(world.aspect, 1), pace * min(world.aspect, 1)))
        elif not self.down and (self._hand or inputs.people):
            return self._follow_hand(without_hanging_hands(inputs.people, world.aspect))
        self.drawn = not mouse and (self.drawn or bool(self.push))
        return self.down

    def _follow_hand(self, people: Sequence[Person]) -> bool:
        """One hand plays until it is lost, or another closes while it is open."""
        hands = dict(named_hands(people))
        if self._hand not in hands and self._hand:
            self._unseen += 1
            if self._unseen < UNSEEN_STEPS:
                return bool(self._recent)
            self._hand, self.holding = "", None
            self._recent.clear()
        if not hands:
            return False
        if not self._recent:
            self._hand = max(hands, key=lambda n: (hands[n].closed, n == self._hand, -hands[n].y))
        hand, self._unseen, self.drawn = hands[self._hand], 0, True
        self.move_to((hand.x, hand.y))
        if self._recent and not hand.closed:
            self.at = self._recent[0]
        if hand.closed:
            self._recent.append(self.at)
        else:
            self._recent.clear()
        return hand.closed
