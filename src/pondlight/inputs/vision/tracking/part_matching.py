"""Matches each body with its face and hands."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pondlight.core.inputs import Hand, Person
from pondlight.inputs.vision import MOST_PEOPLE
from pondlight.inputs.vision.tracking.bodies import HOLD
from pondlight.inputs.vision.tracking.body import NOSE, PALMS, TRUSTED, Body
from pondlight.inputs.vision.tracking.body_people import TrackedBody
from pondlight.inputs.vision.tracking.identity import Identity
from pondlight.inputs.vision.tracking.people import Arm

# In trunk lengths.
GRASP = 0.55  # a palm this near a wrist is that wrist's
REACH = 2.0  # from the chest, for a palm whose arm is out of view


class PartMatcher:
    """Joins bodies with the faces and hands that `Crowd` found, under one id a person."""

    def __init__(self, ids: Iterator[int], hand_ids: Iterator[int], whole: bool = True) -> None:
        """Unless `whole` bodies are wanted, people have only a nose, shoulders and elbows."""
        self._ids, self._hand_ids, self._whole = ids, hand_ids, whole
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
        present = [entry for entry in present if time - entry.seen <= HOLD]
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
            people[body.person] = person_seen = body.as_person(*size, self._whole)
            if face := faces.get(body.entry.id):
                self._known_as[face.id] = body.person
                people[body.person] = replace(person_seen, mouth=face.mouth)
        held = [hand for person in people.values() for hand in person.hands]
        for other in crowd:
            hands = tuple(hand for hand in other.hands if not _among(hand, held))
            if other not in faces.values() and (other.mouth or hands) and len(people) < MOST_PEOPLE:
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
    claims = []
    for n, arm in enumerate(arms):
        for owner, one in enumerate(tracked if not arm.track.lost else ()):
            body, at = one.entry.part, arm.track.part.centre
            for side, wrist in enumerate(one.wrists()):
                apart = math.dist(wrist, at) / body.size
                unseen = body.trust[PALMS[side]] < TRUSTED
                if apart < GRASP or (unseen and math.dist(body.centre, at) < REACH * body.size):
                    claims.append((apart + GRASP * unseen, owner, side, n))
    palms: list[dict[int, Arm]] = [{} for _ in tracked]
    taken = set()
    for _distance, owner, side, n in sorted(claims):
        if side not in palms[owner] and n not in taken:
            palms[owner][side] = arms[n]
            taken.add(n)
    return palms


def _among(hand: Hand, others: Sequence[Hand]) -> bool:
    return any(math.hypot(hand.x - other.x, hand.y - other.y) < 0.15 for other in others)
