"""The sounds that games share: joining, counting down, winning and drawing."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np

from pondlight.audio import synth
from pondlight.audio.soundscape import Soundscape
from pondlight.audio.speaker import Cue
from pondlight.audio.synth import Samples
from pondlight.core.events import Event
from pondlight.core.world import DT, SEAT_NAMES
from pondlight.game.phases import Game

G = TypeVar("G", bound=Game[Any, Any])
LAST_SECONDS = 5  # of play, which are counted aloud


def horn(step: int, seconds: float) -> Samples:
    """A toy trumpet."""
    t = synth.times(seconds)
    pitch = synth.note(step) * (1 + 0.006 * np.minimum(t / 0.4, 1) * np.sin(2 * np.pi * 5.5 * t))
    tone: Samples = np.sum([synth.glide(pitch * n) / n**1.4 for n in range(1, 7)], axis=0)
    return 0.5 * tone * synth.struck(seconds, seconds, attack=0.015)


def joined(seat: int) -> Samples:
    return 0.22 * synth.echoing(synth.chimes((5 + seat, 7 + seat, 9 + seat), 0.08, 0.6), 0.5)


def count() -> Samples:
    """One second of a countdown."""
    return 0.4 * synth.echoing(horn(3, 0.16), 0.4)


def go() -> Samples:
    return 0.25 * synth.echoing(synth.mixed(*((0, horn(step, 0.55)) for step in (5, 7, 8))), 0.7)


def fanfare(grand: bool = True) -> Samples:
    """For a match, or if not `grand` for a round."""
    run = (0, 2, 3, 5, 3) if grand else (2, 3)
    notes = [(0.13 * n, horn(step, 0.14)) for n, step in enumerate(run)]
    chord = [(0.13 * len(run), 0.6 * horn(step, 1.3 if grand else 0.6)) for step in (0, 3, 5, 7)]
    return 0.28 * synth.echoing(synth.mixed(*notes, *chord))


def shrug() -> Samples:
    """For a draw: a tune that comes down and does not settle."""
    notes = ((0.24 * n, horn(step, 0.24 + 0.5 * (n == 2))) for n, step in enumerate((4, 3, 1)))
    return 0.35 * synth.echoing(synth.mixed(*notes))


class GameSound(Soundscape[G]):
    """Plays the sounds above for any game. Add to `CUES` or extend `hear` for its own events."""

    CUES: ClassVar[dict[str, Cue]] = {}  # by event

    def observe(self, events: Sequence[Event]) -> None:
        if self.world.phase == "countdown":
            self._count(self.world.phase_time)
        super().observe(events)

    def count_last_seconds(self, spent: float, left: float) -> None:
        if self.world.phase == "play" and left <= LAST_SECONDS:
            self._count(spent)

    def hear(self, event: Event) -> None:
        if event.name in self.CUES:
            self.speaker.play(*self.CUES[event.name])
        elif event.name == "joined":
            self.speaker.play(joined, SEAT_NAMES.index(event.details["player"]))
        elif event.name == "play":
            self.speaker.play(go)
        elif event.name == "result":
            self.speaker.play(shrug if event.details["winner"] == "draw" else fanfare)

    def _count(self, clock: float) -> None:
        if (clock + DT / 2) % 1 < DT:
            self.speaker.play(count)
