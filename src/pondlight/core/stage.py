"""The stage is what the screen shows. This is the one place where a picture is mapped onto it."""

from dataclasses import replace

from pondlight.core.inputs import Person, Point, Sighting

DEFAULT_ASPECT = 16 / 9
MIN_ASPECT, MAX_ASPECT = 0.25, 8.0

# Enough for a 4:3 webcam to reach every corner of a 16:9 stage.
MAX_STRETCH = 4 / 3


def stage_aspect(width: float, height: float) -> float:
    """Return the aspect of the stage that fills a screen of this size."""
    return min(max(width / max(height, 1), MIN_ASPECT), MAX_ASPECT)


def to_stage(sighting: Sighting, aspect: float) -> tuple[Person, ...]:
    """Place a picture's people on a stage of the given aspect.

    The whole picture stays on stage, so nobody is cropped away. It is stretched to fill the stage,
    up to MAX_STRETCH, and centred past that.
    """
    across = min(1.0, MAX_STRETCH * sighting.aspect / aspect)
    down = min(1.0, MAX_STRETCH * aspect / sighting.aspect)

    def place(x: float, y: float) -> Point:
        return 0.5 + (x - 0.5) * across, 0.5 + (y - 0.5) * down

    def move(person: Person) -> Person:
        mouth = person.mouth
        if mouth:
            x, y = place(mouth.x, mouth.y)
            mouth = replace(mouth, x=x, y=y, width=mouth.width * across)
        hands = []
        for hand in person.hands:
            x, y = place(hand.x, hand.y)
            hands.append(replace(hand, x=x, y=y))
        joints = {name: (*place(x, y), trust) for name, (x, y, trust) in person.joints.items()}
        return replace(person, mouth=mouth, hands=tuple(hands), joints=joints)

    return tuple(map(move, sighting.people))
