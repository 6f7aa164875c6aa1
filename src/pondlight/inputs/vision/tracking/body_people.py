"""Turns bodies into people: it smooths the joints, and keeps a hand that blurs for a moment."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from pondlight.core.inputs import Hand, Person
from pondlight.inputs.vision.models.networks import Points
from pondlight.inputs.vision.tracking.bodies import HOLD
from pondlight.inputs.vision.tracking.body import (
    ELBOWS,
    JOINTS,
    NOSE,
    PALMS,
    SHOULDERS,
    TRUSTED,
    WRISTS,
    Body,
)
from pondlight.inputs.vision.tracking.identity import Identity
from pondlight.inputs.vision.tracking.people import Arm
from pondlight.inputs.vision.tracking.smoothing import OneEuro

PREDICT = 0.08  # seconds' worth of its last speed that a lost hand carries on by
# Distances are in trunk lengths, of about 55 cm.
FASTEST_HAND, FASTEST_JOINT, SLACK = 16.0, 8.0, 0.2  # a second, and besides; more is a jump
EASE = 1.5  # a second: how fast a jump is made up for


class TrackedWrist:
    """One of a body's hands: the palm where that is tracked, else the wrist, else a prediction."""

    def __init__(self, place: Points, time: float, number: int) -> None:
        self.id, self.closed, self.seen, self._found = number, False, time, time
        self._filter = OneEuro(place, cutoff=1.0, gain=8.0)
        self._measured, self._time = place, time
        self._velocity: Points = np.zeros(2)
        self._behind: Points = np.zeros(2)
        self._by_palm: bool | None = None

    @property
    def place(self) -> Points:
        return self._filter.value + self._behind

    def is_held(self, time: float) -> bool:
        """A wrist that was glimpsed for a frame or two may have been a fold of cloth."""
        earned = HOLD if self._by_palm else min(HOLD, 3 * (self.seen - self._found))
        return time - self.seen <= earned

    def could_reach(self, place: Points, time: float, size: float) -> bool:
        limit = SLACK + FASTEST_HAND * min(time - self.seen, 0.1)
        return math.dist(place, self._measured) <= limit * size

    def see(self, place: Points, by_palm: bool, time: float, size: float) -> None:
        seconds, before = time - self._time, self.place
        if self.seen < self._time or self._by_palm not in (None, by_palm):
            # The hand was lost, or its source changed. It has not jumped, so ease it across.
            expected = before + self._velocity * min(seconds, PREDICT)
            self._behind = _nearest_on(before, expected, place) - place
            self._filter.value = place
        else:
            self._filter.update(place, seconds, unit=size)
            if seconds > 0:
                self._velocity = (place - self._measured) / seconds
        self._behind = _eased(self._behind, EASE * size * seconds)
        self._measured, self._by_palm, self._time, self.seen = place, by_palm, time, time

    def coast(self, time: float) -> None:
        kept = math.exp((self._time - time) / PREDICT)
        self._behind = self._behind + self._velocity * PREDICT * (1 - kept)
        self._velocity, self._time = self._velocity * kept, time


class TrackedBody:
    def __init__(self, entry: Identity[Body], person: int, hand_ids: Iterator[int]) -> None:
        self.entry, self.person, self._hand_ids = entry, person, hand_ids
        self._points = entry.part.points[: len(JOINTS)]
        self._filter = OneEuro(self._points, cutoff=1.0, gain=6.0)
        self._behind = np.zeros_like(self._points)
        self._fastest = np.where(
            np.isin(range(len(JOINTS)), ELBOWS + WRISTS), FASTEST_HAND, FASTEST_JOINT
        )
        self._time = self._seen = entry.seen
        self._hands: list[TrackedWrist] = []

    def wrists(self) -> list[Points]:
        return list(self.entry.part.points[PALMS])

    def update(self, palms: dict[int, Arm], time: float) -> None:
        """`palms` has those that the hand tracker sees, by their place in `wrists`."""
        body, lost = self.entry.part, self.entry.lost
        if not lost:
            self._move_joints(body, time)
        seen = [
            (palms[side].track.part.centre if side in palms else wrist, palms.get(side))
            for side, wrist in enumerate(self.wrists())
            if side in palms or (not lost and body.trust[PALMS[side]] >= TRUSTED)
        ]
        self._move_hands(seen, time, body.size)
        self._time = time

    def _move_joints(self, body: Body, time: float) -> None:
        seconds, points = time - self._time, body.points[: len(JOINTS)]
        steps = np.linalg.norm(points - self._points, axis=1) / body.size
        jumped = steps > SLACK + self._fastest * min(seconds, 0.1)
        jumped = (jumped | (self._seen < self._time))[:, None]
        self._behind += np.where(jumped, self._filter.value - points, 0)
        self._filter.value = np.where(jumped, points, self._filter.value)
        self._filter.update(points, seconds, unit=body.size)
        self._behind = _eased(self._behind, 2 * EASE * body.size * seconds)
        self._points, self._seen = points, time

    def _move_hands(self, seen: list[tuple[Points, Arm | None]], time: float, size: float) -> None:
        """Hands are matched by where they are, since the model often swaps left and right."""

        def distance(order: Sequence[TrackedWrist | None]) -> float:
            pairs = zip(order, seen, strict=True)
            return sum(math.dist(one.place, at) if one else 2 * size for one, (at, _) in pairs)

        known = [hand for hand in self._hands if time - hand.seen <= HOLD]
        slots = [*known, None, None][:2]
        order = min(itertools.permutations(slots, len(seen)), key=distance)
        self._hands = [hand for hand in known if hand not in order and hand.is_held(time)]
        for hand in self._hands:
            hand.coast(time)
        for match, (place, arm) in zip(order, seen, strict=True):
            # A hand found further off than it could have gone is a new hand, and hits nothing.
            same = match and match.could_reach(place, time, size)
            hand = match if match and same else TrackedWrist(place, time, next(self._hand_ids))
            hand.see(place, arm is not None, time, size)
            hand.closed = arm.closed if arm else hand.closed
            self._hands.append(hand)

    def as_person(self, width: int, height: int, whole: bool) -> Person:
        """Unless the `whole` body is wanted, it has only its nose, shoulders and elbows."""
        trust = self.entry.part.trust * (0.5 if self.entry.lost else 1)
        places = ((self._filter.value + self._behind) / (width, height)).clip(-2, 3).tolist()
        wanted = range(len(JOINTS)) if whole else (NOSE, *SHOULDERS, *ELBOWS)
        joints = {JOINTS[n]: (1 - places[n][0], places[n][1], float(trust[n])) for n in wanted}
        hands = []
        for hand in sorted(self._hands, key=lambda hand: hand.id):
            x, y = (hand.place / (width, height)).clip(0, 1).tolist()
            hands.append(Hand(1 - x, y, hand.closed, hand.id))
        return Person(self.person, None, tuple(hands), joints)


def _eased(offsets: Points, step: float) -> Points:
    """Return the offsets, each `step` shorter."""
    lengths = np.linalg.norm(offsets, axis=-1, keepdims=True)
    return np.asarray(offsets * (1 - step / lengths.clip(1e-9)).clip(0))


def _nearest_on(start: Points, end: Points, point: Points) -> Points:
    way = end - start
    return start + way * min(max(float((point - start) @ way / (way @ way + 1e-9)), 0.0), 1.0)
