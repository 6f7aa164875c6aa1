"""The guided first game: each player's own short list of things to try."""

from collections.abc import Mapping
from typing import Any, NamedTuple

READING_SECONDS, PATIENCE_SECONDS = 9.0, 40.0


class Lesson(NamedTuple):
    text: str  # {select} is the player's own way to choose
    events: tuple[str, ...] = ()  # any of which completes it; with none it is only read
    points_at: str = ""


LESSONS = (
    Lesson("{select} on your lab, and hatch a new worker.", ("spawned",), "lab"),
    Lesson("{select} on a worker. Its card shows what it thinks.", ("selected",), "worker"),
    Lesson("{select} on crystals, and tell your worker to scavenge.", ("ordered",), "crystals"),
    Lesson("{select} twice on a minion, to train it or change its class.", ("trained",), "worker"),
    Lesson(
        "{select} on a rival's lab, with no minion chosen, for a truce.",
        ("offered", "truce"),
        "rival",
    ),
    Lesson("Workers fetch stars. Hatch fighters to guard them. Good luck!"),
)


class Guide:
    def __init__(self, time: float) -> None:
        self.number, self._since = 0, time

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS[self.number] if self.number < len(LESSONS) else None

    def hear(self, event: str, details: Mapping[str, Any], time: float) -> None:
        changed_class = details.get("task") in ("worker", "fighter")
        if self.lesson and ("trained" if changed_class else event) in self.lesson.events:
            self.number, self._since = self.number + 1, time

    def wait(self, time: float) -> None:
        """Move on from a lesson that has been read, or that the player would rather skip."""
        if lesson := self.lesson:
            patience = PATIENCE_SECONDS if lesson.events else READING_SECONDS
            if time - self._since > patience:
                self.number, self._since = self.number + 1, time
