"""Turns bars of notes into a loop of music."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Generic, NamedTuple, TypeVar

from pondlight.audio import synth, toys
from pondlight.audio.synth import Samples

H = TypeVar("H")


class Beat(NamedTuple, Generic[H]):
    at: float  # seconds into the loop
    number: int  # within its bar, from 0
    harmony: H  # whatever its bar has, such as a bass note or a chord
    step: int | None  # the tune's note, as a step of the pentatonic scale


class Sequencer(Generic[H]):
    """A bar is its harmony and its tune, with a digit for each note and a dot for each rest."""

    def __init__(self, bars: Sequence[tuple[H, str]], beat: float, ring: float) -> None:
        """`beat` and `ring`, which is how long a plucked note lasts, are in seconds."""
        self._bars, self._beat = bars, beat
        self._voice = cache(partial(toys.xylolele, seconds=ring))
        self._parts: list[tuple[float, Samples]] = []

    def __iter__(self) -> Iterator[Beat[H]]:
        for bar, (harmony, tune) in enumerate(self._bars):
            for number, note in enumerate(tune):
                at = (bar * len(tune) + number) * self._beat
                yield Beat(at, number, harmony, None if note == "." else int(note))

    def add(self, at: float, sound: Samples) -> None:
        self._parts.append((at, sound))

    def pluck(self, at: float, step: int | None, level: float) -> None:
        if step is not None:
            self.add(at, level * self._voice(synth.note(step)))

    def loop(self) -> Samples:
        seconds = sum(len(tune) for _, tune in self._bars) * self._beat
        return synth.looped(synth.mixed(*self._parts), seconds)
