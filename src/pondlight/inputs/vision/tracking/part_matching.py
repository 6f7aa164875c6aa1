"""Matches each body with its face and hands."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pondlight.core.inputs import Hand, Person
from pondlight.inputs.vision.tracking.bodies import NOSE, Body
from pondlight.inputs.vision.tracking.body_people import HOLD, TrackedBody
from pondlight.inputs.vision.tracking.following import MOST
from pondlight.inputs.vision.tracking.identity import Identity
from pondlight.inputs.vision.tracking.people import Arm

GRASP = 0.55  # trunk lengths; a palm this near a wrist is that wrist's


class PartMatcher:
    """Joins bodies with the faces and hands that `Crowd` found, under one id a person."""

    def __init__(self, ids: Iterator[int], hand_ids: Iterator[int]) -> None:
        self._ids, self._hand_ids = ids, hand_ids
        self._bodies: dict[int, TrackedBody] = {}
        self._known_as: dict[int, int] = {}  # by the crowd's id

    def people(
        self,
        bodies: Sequence[Identity[Body]],
        crowd: Sequence[Person],
        arms: Sequence[Arm],
        time: float,
        size: tuple[int, int],
    ) -> tuple[Person, ...]:
        present = sorted(bodies, key=lambda entry: -entry.seen)
        present = [entry for entry in present if time - entry.seen <= HOLD][:MOST]
        faces = _faces_of(present, crowd, size)
        self._bodies = {e.id: self._bodies[e.id] for e in bodies if e.id in self._bodies}
        for entry in present:
            if entry.id not in self._bodies:  # someone whose face was seen first keeps their id
                known = self._known_as.get(faces[entry.id].id) if entry.id in faces else None
                free = known and all(one.person != known for one in self._bodies.values())
                person = known if known and free else next(self._ids)
                self._bodies[entry.id] = TrackedBody(entry, person, self._hand_ids)
        self._known_as = {p.id: self._known_as[p.id] for p in crowd if p.id in self._known_as}

        tracked = [self._bodies[entry.id] for entry in present]
        people = {}
        for body, palms in zip(tracked, _palms_of(tracked, arms), strict=True):
            body.update(palms, time)
            people[body.person] = person_seen = body.as_person(*size)
            if face := faces.get(body.entry.id):
                self._known_as[face.id] = body.person
                people[body.person] = replace(person_seen, mouth=face.mouth)
        held = [hand for person in people.values() for hand in person.hands]
        for other in crowd:
            hands = tuple(hand for hand in other.hands if not _among(hand, held))
            if other not in faces.values() and (other.mouth or hands):
                if other.id not in self._known_as:
                    self._known_as[other.id] = next(self._ids)
                known = self._known_as[other.id]
                people.setdefault(known, replace(other, id=known, hands=hands))
        return tuple(person for _, person in sorted(people.items()))


def _faces_of(
    bodies: Sequence[Identity[Body]], crowd: Sequence[Person], size: tuple[int, int]
) -> dict[int, Person]:
    faces: dict[int, Person] = {}
    for entry in bodies:
        near = [
            (math.dist(entry.part.points[NOSE], ((1 - mouth.x) * size[0], mouth.y * size[1])), n)
            for n, person in enumerate(crowd)
            if (mouth := person.mouth) and person not in faces.values()
        ]
        if near and min(near)[0] < 0.4 * entry.part.size:
            faces[entry.id] = crowd[min(near)[1]]
    return faces


def _palms_of(tracked: Sequence[TrackedBody], arms: Sequence[Arm]) -> list[dict[int, Arm]]:
    claims = sorted(
        (math.dist(wrist, arm.track.part.centre) / body.entry.part.size, owner, side, n)
        for owner, body in enumerate(tracked)
        for side, wrist in enumerate(body.wrists())
        for n, arm in enumerate(arms)
        if not arm.track.lost
    )
    palms: list[dict[int, Arm]] = [{} for _ in tracked]
    taken = set()
    for distance, owner, side, n in claims:
        if distance < GRASP and side not in palms[owner] and n not in taken:
            palms[owner][side] = arms[n]
            taken.add(n)
    return palms


def _among(hand: Hand, others: Sequence[Hand]) -> bool:
    return any(math.hypot(hand.x - other.x, hand.y - other.y) < 0.15 for other in others)
