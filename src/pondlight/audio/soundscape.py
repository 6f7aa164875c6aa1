"""How a world is heard."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pondlight.audio.speaker import Speaker
from pondlight.core.events import Event
from pondlight.core.world import World

W = TypeVar("W", bound=World[Any])


class Soundscape(Generic[W]):
    """Turns a world's events and state into sound, and never changes it."""

    def __init__(self, world: W, speaker: Speaker) -> None:
        self.world, self.speaker = world, speaker

    def observe(self, events: Sequence[Event]) -> None:
        """Called after each step."""
