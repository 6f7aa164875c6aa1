"""How a world is heard."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pondlight.audio.speaker import Sound, Speaker
from pondlight.core.events import Event
from pondlight.core.world import World

W = TypeVar("W", bound=World[Any])


class Soundscape(Generic[W]):
    """Turns a world's events and state into sound, and never changes it."""

    TRIM = 0.0  # decibels, to sit with the other scenes: see tests/audio/test_loudness.py
    AMBIENCE: tuple[Sound, ...] = ()  # loops that play all the time

    def __init__(self, world: W, speaker: Speaker) -> None:
        self.world, self.speaker = world, speaker
        speaker.trim = 10 ** (self.TRIM / 20)
        self._quiet_until: dict[str, float] = {}
        for sound in self.AMBIENCE:
            speaker.loop(sound)

    def observe(self, events: Sequence[Event]) -> None:
        """Called after each step."""
        for event in events:
            self.hear(event)

    def hear(self, event: Event) -> None:
        """Called for each event, unless a subclass replaces `observe`."""

    def is_due(self, event: Event, gap: float) -> bool:
        """Whether to play this event's sound, so that two are at least `gap` seconds apart."""
        due = event.time >= self._quiet_until.get(event.name, 0)
        if due:
            self._quiet_until[event.name] = event.time + gap
        return due
