"""What has really happened in the tank. A lesson's goals are questions about this."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from pondlight.classroom.simple.colour import Colour
from pondlight.classroom.simple.fish import Fish, all_fish
from pondlight.classroom.simple.things import Thing

REMEMBERED = 200  # of each kind of happening


@dataclass(frozen=True, slots=True)
class Touch:
    """A hit or a meal, and what the pupil's code made of it."""

    fish: Fish
    kind: str
    before: float  # health
    after: float
    bar_colour: Colour
    said: str


@dataclass(frozen=True, slots=True)
class Click:
    x: float
    y: float
    pellets: list[Thing]  # those that it dropped, as they were then


@dataclass
class Seen:
    variables: dict[str, Any]  # the pupil's own
    hits: deque[Touch] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    meals: deque[Touch] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    clicks: deque[Click] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    cycled: set[Fish] = field(default_factory=set)  # have faded from one colour to the next
    acted: set[Fish] = field(default_factory=set)  # did something in their own `act`
    dodged: set[Fish] = field(default_factory=set)  # there, set off away from garbage close by

    @property
    def fish(self) -> list[Fish]:
        return all_fish()
