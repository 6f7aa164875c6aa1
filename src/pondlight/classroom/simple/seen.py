"""What has really happened in the tank. A lesson's goals are questions about this."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any, Protocol

from pondlight.classroom.simple.colour import Colour
from pondlight.classroom.simple.fish import Fish, all_fish
from pondlight.classroom.simple.things import Thing

REMEMBERED = 200  # of each kind of happening

Offset = tuple[float, float] | None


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


class Trials(Protocol):
    """Each of these starts the pupil's file in a fresh tank, and makes one thing happen."""

    def hit(self, kind: str, health: float = 100) -> Touch | None:
        """Hit the pupil's own fish with garbage. This gives None if there is no fish."""

    def meal(self, health: float = 100) -> Touch | None:
        """Feed the pupil's own fish."""

    def click(self, x: float, y: float) -> Click: ...

    def act(
        self, kind: str, garbage: Offset = None, mouse: Offset = None, health: float = 100
    ) -> Offset:
        """Give one turn to a fish of the class called `kind`, and return the way that it set off.

        The garbage, the mouse and the result are (x, y), counted from the fish.
        """


class MissingVariable(KeyError):
    """A goal asked for a variable that the pupil has not made yet, so it is not met."""


class Variables(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        raise MissingVariable(name)


@dataclass
class Seen:
    variables: dict[str, Any]  # the pupil's own
    trial: Trials | None = None
    hits: deque[Touch] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    meals: deque[Touch] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    clicks: deque[Click] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    cycled: set[Fish] = field(default_factory=set)  # have faded from one colour to the next
    acted: set[Fish] = field(default_factory=set)  # did something in their own `act`
    dodged: set[Fish] = field(default_factory=set)  # there, set off away from garbage close by
    mixed: set[Colour] = field(default_factory=set)  # made by mixing two other colours

    @property
    def fish(self) -> list[Fish]:
        return all_fish()

    def chosen(self, fish: Fish, trait: str) -> bool:
        """Return whether the pupil's code gave this fish a trait, such as "size"."""
        return trait in fish._body.chosen
