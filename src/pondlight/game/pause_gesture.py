"""The held gesture that pauses any scene."""

from collections.abc import Sequence

from pondlight.core.inputs import Person
from pondlight.game import gestures

HOLD_SECONDS = 2.0
UNWIND = 3.0  # times as fast as it fills: a blink of the tracker is forgiven, and a dance is not
CORNER = 0.12  # stage heights


class PauseGesture:
    """Both hands on the head. A touch table has no heads, so there it is the top left corner."""

    def __init__(self) -> None:
        self._held: dict[int, float] = {}  # seconds, by person

    @property
    def progress(self) -> float:
        """From 0 to 1, for whoever is furthest on."""
        return max(self._held.values(), default=0.0) / HOLD_SECONDS

    def interrupt(self) -> None:
        self._held = {}

    def follow(self, people: Sequence[Person], aspect: float, elapsed: float) -> int | None:
        """Return the id of whoever has just held it for long enough."""
        elapsed = min(elapsed, 0.25)  # a frame that stalled is no hold
        holding = {
            it.id: self._held.get(it.id, 0.0) + elapsed for it in people if _holds(it, aspect)
        }
        left = {person: held - UNWIND * elapsed for person, held in self._held.items()}
        self._held = {person: held for person, held in left.items() if held > 0} | holding
        if self.progress < 1:
            return None
        person = max(self._held, key=self._held.__getitem__)
        self.interrupt()
        return person


def _holds(person: Person, aspect: float) -> bool:
    if gestures.is_touch(person):
        return any(max(hand.x * aspect, hand.y) < CORNER for hand in person.hands)
    return gestures.hands_on_head(person, aspect) and gestures.faces_the_screen(person, aspect)
