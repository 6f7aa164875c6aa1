"""Reading a tracked person: where their shoulders and hands are, and whether a hand is up."""

import math
from collections.abc import Mapping
from typing import TypeVar

from pondlight.core.inputs import Hand, Person, Point

T = TypeVar("T")
RAISED, HIGH = 0.45, -0.25  # shoulder widths down: a hand at the chest, and one at the chin
SURE = 0.3  # the least confidence at which a joint is believed
NARROWEST = 0.02  # stage heights


def shoulders(person: Person, aspect: float) -> tuple[float, float, float] | None:
    """Return the stage's place between the shoulders, and their width in stage heights."""
    left, right = person.joints.get("left_shoulder"), person.joints.get("right_shoulder")
    if not left or not right or min(left[2], right[2]) < SURE:
        return None
    width = math.hypot((left[0] - right[0]) * aspect, left[1] - right[1])
    return (left[0] + right[0]) / 2, (left[1] + right[1]) / 2, max(width, NARROWEST)


def trusted_joints(person: Person, least: float) -> dict[str, Point]:
    """Return the places of the joints that are seen with at least this confidence."""
    return {name: (x, y) for name, (x, y, trust) in person.joints.items() if trust >= least}


def sides_swapped(joints: Mapping[str, T]) -> dict[str, T]:
    """Swap the left joints with the right, as for someone whose back is turned."""
    other = {"left": "right", "right": "left"}
    parted = ((name.partition("_"), place) for name, place in joints.items())
    return {other.get(side, side) + bar + part: place for (side, bar, part), place in parted}


def hands(person: Person) -> tuple[Hand, ...]:
    """A source may give joints alone, and then the wrists serve."""
    wrists = (person.joints.get(f"{side}_wrist", (0, 0, 0)) for side in ("left", "right"))
    return person.hands or tuple(Hand(x, y) for x, y, trust in wrists if trust >= SURE)


def side(person: Person, aspect: float) -> int:
    """Return which half of the stage someone is on: 0 for the left, and 1 for the right."""
    body, held = shoulders(person, aspect), hands(person)
    x = body[0] if body else sum(hand.x for hand in held) / max(len(held), 1)
    return int(x > 0.5)


def raises_a_hand(person: Person, aspect: float, high: bool) -> bool:
    """On a touch table any hand counts. A body whose shoulders are hidden has to show them."""
    body, lowest = shoulders(person, aspect), HIGH if high else RAISED
    if not body:
        return bool(person.hands) and not person.joints
    return any(hand.y < body[1] + lowest * body[2] for hand in hands(person))
