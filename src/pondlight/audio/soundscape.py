"""How a world is heard."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pondlight.audio.speaker import Speaker
from pondlight.core.events import Event
from pondlight.core.world import World

W = TypeVar("W", bound=World[Any])


class Soundscape(Generic[W]):
    """Turns a world's events and state into sound, and never changes it."""

    TRIM = 0.0  # decibels, to sit with the other scenes: see tests/audio/test_loudness.py

    def __init__(self, world: W, speaker: Speaker) -> None:
        self.world, self.speaker = world, speaker
        speaker.trim = 10 ** (self.TRIM / 20)

    def observe(self, events: Sequence[Event]) -> None:
        """Called after each step."""
