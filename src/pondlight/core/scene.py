"""The one record that a scene exports."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Protocol

from pondlight.core.actions import Action
from pondlight.core.inputs import Controls
from pondlight.core.settings import Settings
from pondlight.core.world import World

# A class, or its "module:name" so that it is imported only when it is needed.
Part = str | Callable[..., Any]


class Bot(Protocol):
    """Plays a seat through the same actions as a person. Made as `Bot(seat, seed)`."""

    def play(self, world: Any) -> Controls: ...


@dataclass(frozen=True)
class Scene:
    name: str
    world: Part  # a World
    view: Part  # a gfx View
    bot: Part | None = None
    sound: Part | None = None  # an audio Soundscape
    settings: type[Settings] = Settings
    title: str = ""
    summary: str = ""  # one or two sentences for the help screen
    tagline: str = ""  # a few words for its card in the launcher
    seats: int = 0  # places that bots fill when nobody plays; an aquarium has none
    actions: tuple[Action, ...] = ()
    tracks: tuple[str, ...] = ()  # what a camera should look for: "faces", "hands"
    gestures: tuple[tuple[str, str], ...] = ()  # what to do on camera, and what comes of it

    @property
    def heading(self) -> str:
        return self.title or self.name

    def make_world(self, settings: Settings, seed: int, aspect: float) -> World[Any]:
        world: World[Any] = load(self.world)(settings, seed, aspect)
        return world


def load(part: Part) -> Callable[..., Any]:
    found: Callable[..., Any] = resolve_name(part) if isinstance(part, str) else part
    return found
