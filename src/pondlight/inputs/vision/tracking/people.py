"""Turns tracks into people: it smooths mouths and hands, and decides whose each hand is."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from pondlight.core.inputs import Hand, Mouth, Person, Point
from pondlight.inputs.vision.models.networks import Points
from pondlight.inputs.vision.tracking.faces_and_hands import (
    MIDDLE_KNUCKLE,
    WRIST,
    Face,
    Landmarks,
    Palm,
)
from pondlight.inputs.vision.tracking.following import Track
from pondlight.inputs.vision.tracking.identity import Identity
from pondlight.inputs.vision.tracking.smoothing import OneEuro

MOST_PALMS = 4  # each costs a reading in every frame; further hands come from their wrists
MOUTH_HOLD = 0.11  # seconds; enough to bridge a dropped frame or three
CLOSES, OPENS = 0.65, 0.8  # straightness of the fingers; between the two, a hand stays as it was
REACH = 6.0  # from the chest to a hand, in face sizes
LOYALTY = 0.6  # a hand changes person only for one this much nearer


class Spot:
    """Where a part is shown: smoothed, held while it is lost, and eased back when it returns."""

    def __init__(self, part: Landmarks, time: float) -> None:
        self._restart(part)
        self._time = self._seen = time
        self._behind: Points = np.zeros(2)
        self._catch_up = 0.0  # seconds left in which to make up `_behind`

    def _restart(self, part: Landmarks) -> None:
        self._filter = OneEuro(part.centre, cutoff=1.0, gain=3.0)

    @property
    def place(self) -> Points:
        return self._filter.value + self._behind

    def update(self, part: Landmarks, lost: bool, time: float) -> None:
        seconds, was_lost, self._time = time - self._time, self._seen < self._time, time
        if lost:
            return
        if was_lost:
            # Take as long to cover the gap as the part itself did, so it shows no burst of speed.
            self._behind, self._catch_up = self.place - part.centre, time - self._seen
            self._restart(part)
        else:
            self._filter.update(part.centre, seconds, unit=part.size)
        if self._catch_up > 0:
            self._behind = self._behind * max(1 - seconds / self._catch_up, 0)
            self._catch_up -= seconds
        self._seen = time

    def mirrored(self, width: int, height: int) -> Point:
        x, y = (self.place / (width, height)).clip(0, 1)
        return 1 - float(x), float(y)


class Head:
    def __init__(self, track: Identity[Face], person: int) -> None:
        self.track, self.person = track, person
        self._time = track.seen
        self._spot = Spot(track.part, track.seen)
        self._width = OneEuro(track.part.mouth_width, cutoff=1.0, gain=3.0)
        self._openness = OneEuro(track.part.openness, cutoff=2.0, gain=4.0)

    def update(self, time: float) -> None:
        face = self.track.part
        self._spot.update(face, self.track.lost, time)
        if not self.track.lost:
            self._width.update(face.mouth_width, time - self._time, unit=face.size)
            self._openness.update(face.openness, time - self._time)
            self._time = time

    def mouth(self, width: int, height: int) -> Mouth:
        x, y = self._spot.mirrored(width, height)
        return Mouth(x, y, float(self._width.value) / width, float(self._openness.value))

    def distance(self, palm: Palm) -> float:
        """Return how far a hand is from this person's chest, in face sizes."""
        face = self.track.part
        chest = face.centre + np.array([0, 1.5 * face.size])
        # The forearm points back to its owner, even when the hand is in front of someone else.
        forearm = 2 * palm.points[WRIST] - palm.points[MIDDLE_KNUCKLE]
        # A hand held towards the camera looks larger, and further out.
        scale = max(face.size, math.sqrt(face.size * palm.size))
        return math.dist(forearm, chest) / scale + abs(math.log(palm.size / face.size))


class Arm:
    def __init__(self, track: Track[Palm]) -> None:
        self.track = track
        self.person: int | None = None
        self._spot = Spot(track.part, track.seen)
        self.closed = track.part.straightness < CLOSES
        self._doubted = False

    def update(self, time: float) -> None:
        self._spot.update(self.track.part, self.track.lost, time)
        straight = self.track.part.straightness
        changed = not self.track.lost and (straight > OPENS if self.closed else straight < CLOSES)
        # Two frames must agree: the last before a loss and the first after it are often wrong.
        if changed and self._doubted:
            self.closed, changed = not self.closed, False
        self._doubted = changed

    def hand(self, width: int, height: int) -> Hand:
        return Hand(*self._spot.mirrored(width, height), self.closed, self.track.id)


class Crowd:
    """Everyone in front of the camera. A person's id is never used for another."""

    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._heads: dict[int, Head] = {}
        self._arms: dict[int, Arm] = {}
        self._time = 0.0

    def update(
        self, faces: Sequence[Identity[Face]], palms: Sequence[Track[Palm]], time: float
    ) -> None:
        self._time = time
        self._arms = {track.id: self._arms.get(track.id) or Arm(track) for track in palms}
        self._heads = {
            track.id: self._heads[track.id] for track in faces if track.id in self._heads
        }
        for track in faces:
            if track.id not in self._heads:
                self._heads[track.id] = self._new_head(track)
        for head in self._heads.values():
            head.update(time)
        for arm in self._arms.values():
            arm.update(time)
        self._share_out_hands()

    def people(self, width: int, height: int) -> tuple[Person, ...]:
        heads = [h for h in self._heads.values() if self._time - h.track.seen <= MOUTH_HOLD]
        heads.sort(key=lambda head: head.track.lost)
        mouths = {head.person: head.mouth(width, height) for head in heads}
        hands: dict[int, list[Hand]] = {}
        arms = [(arm, arm.person) for arm in self._freshest_arms() if arm.person is not None]
        for arm, person in sorted(arms[:MOST_PALMS], key=lambda pair: pair[0].track.id):
            hands.setdefault(person, []).append(arm.hand(width, height))
        return tuple(
            Person(person, mouths.get(person), tuple(hands.get(person, ())))
            for person in sorted(mouths.keys() | hands.keys())
        )

    @property
    def arms(self) -> list[Arm]:
        return list(self._arms.values())

    def _freshest_arms(self) -> list[Arm]:
        return sorted(self._arms.values(), key=lambda arm: -arm.track.seen)

    def _new_head(self, track: Identity[Face]) -> Head:
        """Give a new face to the person whose hands were seen first, or else to a new person."""
        head = Head(track, person=0)
        faced = {other.person for other in self._heads.values()}
        faceless = [
            (head.distance(arm.track.part), arm.person)
            for arm in self._arms.values()
            if arm.person is not None and arm.person not in faced
        ]
        distance, person = min(faceless, default=(math.inf, 0))
        head.person = person if distance < REACH else next(self._ids)
        return head

    def _share_out_hands(self) -> None:
        """Give each hand to the nearest person in reach who has a hand to spare."""
        claims = []
        for arm in self._arms.values():
            if arm.track.lost:
                continue
            if arm.person is not None:
                claims.append((REACH, arm, arm.person))  # failing all else, it stays where it is
            for head in self._heads.values():
                distance = head.distance(arm.track.part)
                distance *= LOYALTY if head.person == arm.person else 1
                if distance < REACH:
                    claims.append((distance, arm, head.person))
        owners: dict[Arm, int] = {}
        count: Counter[int] = Counter()
        for _, arm, person in sorted(claims, key=lambda claim: claim[0]):
            if arm not in owners and count[person] < 2:
                owners[arm] = person
                count[person] += 1
        for arm in self._freshest_arms():
            if not arm.track.lost:
                arm.person = owners.get(arm) or next(self._ids)
            elif arm.person is not None and count[arm.person] < 2:
                count[arm.person] += 1
            else:
                arm.person = None  # it has been found again elsewhere, under a new id
