"""Maps a person's hands onto the water, so that any body's comfortable reach covers all of it."""

import math

from pondlight.core.inputs import Hand, Person, Point
from pondlight.core.world import DT
from pondlight.scenes.frenzy.arena import FLOOR, SURFACE, WIDTH

# In shoulder widths from between the shoulders. An arm at full stretch reaches about 2.
ACROSS, ABOVE, BELOW = 1.3, 0.45, 0.85
RAISED, HIGH = 0.45, -0.25  # a hand at the chest is raised, and one at the chin raised high
EDGE = 0.05  # of the stage; hands are poorly seen any nearer to the picture's edge
SURE = 0.3
NARROWEST = 0.02  # stage heights


def shoulders(person: Person, aspect: float) -> tuple[float, float, float] | None:
    """Return the stage's place between the shoulders, and their width in stage heights."""
    left, right = person.joints.get("left_shoulder"), person.joints.get("right_shoulder")
    if not left or not right or min(left[2], right[2]) < SURE:
        return None
    width = math.hypot((left[0] - right[0]) * aspect, left[1] - right[1])
    return (left[0] + right[0]) / 2, (left[1] + right[1]) / 2, max(width, NARROWEST)


def hands(person: Person) -> tuple[Hand, ...]:
    """A source may give joints alone, and then the wrists serve."""
    wrists = (person.joints.get(f"{side}_wrist", (0, 0, 0)) for side in ("left", "right"))
    return person.hands or tuple(Hand(x, y) for x, y, trust in wrists if trust >= SURE)


def side(person: Person, aspect: float) -> int:
    """Return the seat on whose half of the stage someone is."""
    body, held = shoulders(person, aspect), hands(person)
    x = body[0] if body else sum(hand.x for hand in held) / max(len(held), 1)
    return int(x > 0.5)


def raises_a_hand(person: Person, aspect: float, high: bool) -> bool:
    """On a touch table any hand counts. A body whose shoulders are hidden has to show them."""
    body, lowest = shoulders(person, aspect), HIGH if high else RAISED
    if not body:
        return bool(person.hands) and not person.joints
    return any(hand.y < body[1] + lowest * body[2] for hand in hands(person))


class Reach:
    """The box round a body that stands for the water. It follows slowly, so a lunge still moves."""

    def __init__(self, body: tuple[float, float, float]) -> None:
        self._x, self._y, self._width = body

    def follow(self, body: tuple[float, float, float]) -> None:
        x, y, width = body
        self._x += (x - self._x) * 1.5 * DT
        self._y += (y - self._y) * 1.5 * DT
        # Shoulders look narrow in a turn, which is no reason to shrink the box.
        self._width += (width - self._width) * (2.0 if width > self._width else 0.25) * DT

    def place(self, hand: Hand, aspect: float, stretch: float) -> Point:
        """Where the box would leave the picture, as at a laptop, it is the part that is seen."""
        unit = self._width * stretch
        half = ACROSS * unit / aspect
        left, right = max(self._x - half, EDGE), min(self._x + half, 1 - EDGE)
        bottom = min(self._y + BELOW * unit, 1 - EDGE)
        top = max(bottom - (ABOVE + BELOW) * unit, 2 * EDGE)
        across = (hand.x - left) / max(right - left, NARROWEST)
        down = (hand.y - top) / max(bottom - top, NARROWEST)
        return WIDTH * across, SURFACE + (FLOOR - SURFACE) * down
