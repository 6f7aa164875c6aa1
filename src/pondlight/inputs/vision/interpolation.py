"""Filling in the steps between two tracked frames, so that 10 a second move like 60."""

from dataclasses import replace

from pondlight.core.inputs import Hand, Mouth, Person, Sighting

LONGEST = 0.25  # seconds; frames further apart than this are not joined


def interpolate(before: Sighting, after: Sighting, share: float) -> Sighting:
    """Return `after`, with whatever both frames show only `share` of the way there."""
    if share >= 1 or before.aspect != after.aspect:
        return after

    def mix(start: float, end: float) -> float:
        return start + (end - start) * max(share, 0.0)

    def mouth(old: Mouth | None, new: Mouth | None) -> Mouth | None:
        if not (old and new):
            return new
        x, y = mix(old.x, new.x), mix(old.y, new.y)
        return Mouth(x, y, mix(old.width, new.width), mix(old.open, new.open))

    def hand(old: Hand, new: Hand) -> Hand:
        depth = mix(old.depth, new.depth) if old.depth and new.depth else new.depth
        return replace(new, x=mix(old.x, new.x), y=mix(old.y, new.y), depth=depth)

    def person(old: Person, new: Person) -> Person:
        hands = {one.id: one for one in old.hands}
        joints = dict(new.joints)
        for name in joints.keys() & old.joints.keys():
            (x0, y0, _), (x, y, trust) = old.joints[name], joints[name]
            joints[name] = mix(x0, x), mix(y0, y), trust
        moved = tuple(hand(hands.get(one.id, one), one) for one in new.hands)
        return replace(new, mouth=mouth(old.mouth, new.mouth), hands=moved, joints=joints)

    known = {one.id: one for one in before.people}
    return replace(after, people=tuple(person(known.get(one.id, one), one) for one in after.people))
