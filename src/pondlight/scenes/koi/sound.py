"""A quiet chord for each season, water that answers to walking, and chimes for petals."""

from collections.abc import Sequence

import numpy as np

from pondlight.audio import synth, water
from pondlight.audio.soundscape import Soundscape
from pondlight.audio.speaker import Speaker
from pondlight.audio.synth import Samples
from pondlight.core.events import Event
from pondlight.scenes.koi.figures import STILL_SPEED, Figure
from pondlight.scenes.koi.world import KoiPond

# Notes of the one pentatonic scale, so that any two seasons can overlap.
CHORDS = ((0, 3, 6, 7), (-2, 1, 3, 5), (-1, 2, 4, 5), (1, 4, 8, 11))
CHORD_SECONDS = 8
PETAL_GAP, BELL_GAP = 0.14, 2.3  # seconds
TUNE = (0, 2, 1, 3, 2, 0, 3, 1, 2)  # notes of the chord; an odd length, so it seldom lines up
EVERY = 6  # steps between changes of level


def chord(season: int) -> Samples:
    """Each note swells in its turn. Every pitch fits the loop exactly, so it has no seam."""
    turn = 2 * np.pi * synth.times(CHORD_SECONDS) / CHORD_SECONDS
    ears = np.zeros((len(turn), 2))
    for number, step in enumerate(CHORDS[season]):
        cycles = round(synth.note(step, 130.81) * CHORD_SECONDS)
        swell = 0.03 * (0.6 + 0.4 * np.sin(turn + 1.7 * number))
        for ear in (0, 1):
            ears[:, ear] += swell * np.sin((cycles + 2 * ear) * turn)
    return ears


def wading() -> Samples:
    lapping = 0.7 + 0.3 * np.sin(2 * np.pi * synth.times(3.0) * 7 / 3)
    return 0.2 * np.column_stack([synth.noise(3.0, 300, 1100, ear) * lapping for ear in (5, 6)])


def bell(step: int) -> Samples:
    return 0.11 * synth.echoing(synth.chime(synth.note(step), 2.6, attack=0.03))


class KoiSound(Soundscape[KoiPond]):
    TRIM = 5.0

    def __init__(self, world: KoiPond, speaker: Speaker) -> None:
        super().__init__(world, speaker)
        speaker.loop(water.trickle, volume=0.7)
        self._heard: set[int] = set()  # a season's chord is made only when it first comes
        self._stir = self._rang = self._chimed = 0.0
        self._bells = self._petals = 0

    def observe(self, events: Sequence[Event]) -> None:
        world, figures = self.world, self.world.figures.present
        for event in events:
            if event.name == "burst" and event.time > self._chimed + PETAL_GAP:
                # A run of bursts climbs the scale.
                self._petals = self._petals + 1 if event.time < self._chimed + 1.5 else 0
                x = self._across(figures[event.details["figure"]])
                self.speaker.play(water.ting, 2 + self._petals % 6, volume=0.6, x=x)
                self._chimed = event.time
            elif event.name == "arrived":
                x = self._across(figures[event.details["figure"]])
                self.speaker.play(water.plop, world.steps % 3, volume=0.5, x=x)
        if world.steps % EVERY == 0:
            self._set_levels(list(figures.values()))

    def _set_levels(self, figures: list[Figure]) -> None:
        world, shares = self.world, self.world.year.shares
        self._heard.update(np.flatnonzero(shares).tolist())
        for season in self._heard:
            self.speaker.loop(chord, season, volume=max(float(shares[season]), 0) ** 0.5)
        moving = sum(max(it.speed - STILL_SPEED, 0) * it.presence for it in figures)
        self._stir += (min(moving / 2, 1) - self._stir) * 0.3
        self.speaker.loop(wading, volume=self._stir)
        still = [it for it in figures if it.calm == 1]
        if still and len(world.koi) and world.time > self._rang + BELL_GAP:
            step = CHORDS[int(shares.argmax())][TUNE[self._bells % len(TUNE)]]
            self.speaker.play(bell, step, x=self._across(still[self._bells % len(still)]))
            self._bells += 1
            self._rang = world.time + 0.7 * (self._bells * 7 % 4)

    def _across(self, figure: Figure) -> float:
        shot = self.world.orbit.shot
        right = (figure.place - (shot.x, 0, shot.z)) @ shot.along_floor(1, 0)
        return 0.5 + float(right) / (2 * shot.half_height * self.world.aspect)
