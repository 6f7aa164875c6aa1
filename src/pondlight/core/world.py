"""A scene's rules. A world imports no window, GL, camera or clock, so a run can be repeated."""

from typing import Any, Generic, TypeVar

import numpy as np

from pondlight.core.actions import PADS
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs, SettingValue
from pondlight.core.messages import N_all
from pondlight.core.settings import Settings
from pondlight.core.stage import DEFAULT_ASPECT

STEPS_PER_SECOND = 60
DT = 1 / STEPS_PER_SECOND

# Ids, which are translated only where they are shown. A game's `stats.winner` is one, or "draw".
SEAT_NAMES = N_all("Orange", "Violet", "Lime", "Pink")
BOT = "bot"  # among a seat's held buttons for as long as a bot plays it
BUZZ = "buzz"  # an event that a headset's controller gives as a pulse: `hand`, `strength`
LEAVE = "leave"  # pressed for a seat whose player has given it up to a bot

S = TypeVar("S", bound=Settings)


class World(Generic[S]):
    """Subclass it and write `step`. Take all chance from `rng`, and all time from `time`."""

    pads: tuple[str, ...] = PADS  # by seat; a lobby may reorder them

    def __init__(self, settings: S, seed: int = 1, aspect: float = DEFAULT_ASPECT) -> None:
        self.settings = settings
        self.seed = seed
        self.aspect = aspect
        self.rng = np.random.default_rng(seed)
        self.steps = 0
        self.finished = False  # a game sets this when it has a result, until the rematch
        self._events: list[Event] = []

    @property
    def time(self) -> float:
        return self.steps / STEPS_PER_SECOND

    @property
    def bot_seats(self) -> tuple[int, ...]:
        """The empty seats that bots should play in the next step, counting from 0."""
        return ()

    @property
    def pad_seats(self) -> tuple[int, ...]:
        """The seats played on pads. The window pauses if one is unplugged, and offers LEAVE."""
        return ()

    def over_again(self) -> tuple[int, dict[str, SettingValue]]:
        """Return the seed, and any changes of setting, that restart what is being played now."""
        return self.seed, {}

    def advance(self, inputs: Inputs) -> list[Event]:
        """Move on by one fixed step, and return what happened."""
        if inputs.changes:
            self.settings = self.settings.changed(inputs.changes)
        self.aspect = inputs.aspect or self.aspect
        for phrase in inputs.heard:
            self.emit("heard", phrase=phrase)
        self.step(inputs)
        return self.count_this_step()

    def count_this_step(self) -> list[Event]:
        """Return its events. A step that `sys.exit` cut short is counted too."""
        self.steps += 1
        events, self._events = self._events, []
        return events

    def step(self, inputs: Inputs) -> None:
        """Apply the rules for DT seconds."""
        raise NotImplementedError

    def emit(self, event: str, /, **details: Any) -> None:
        self._events.append(Event(self.time, event, details))

    def state(self) -> dict[str, Any]:
        """Return the scene's part of what `simulate` prints: `stats`, and `fish` if it has any."""
        return {"stats": {}}
