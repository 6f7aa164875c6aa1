"""The sounds of water, which the aquariums and the launcher share."""

import numpy as np

from pondlight.audio import synth
from pondlight.audio.synth import Samples


def hum(seconds: float = 13.0) -> Samples:
    """The low wash of the tank, which swells and sinks."""
    swell = 0.8 + 0.2 * np.sin(2 * np.pi * synth.times(seconds) / seconds)
    return 0.16 * np.column_stack([synth.noise(seconds, 70, 330, ear) * swell for ear in (2, 3)])


def trickle(seconds: float = 29.0) -> Samples:
    """Far-off bubbles, in little runs."""
    rng, track = np.random.default_rng(5), np.zeros((round(seconds * synth.RATE), 2))
    for start in rng.uniform(0, seconds, 22):
        pitch, pan = rng.uniform(380, 900), rng.uniform(0.15, 0.85)
        for delay in np.cumsum(rng.uniform(0.05, 0.22, rng.integers(1, 6))):
            pop = synth.bubble(pitch * rng.uniform(0.8, 1.3), 0.09) * rng.uniform(0.012, 0.045)
            at = (round((start + delay) * synth.RATE) + np.arange(len(pop))) % len(track)
            track[at] += np.outer(pop, (1 - pan, pan))
    return track


# The two loops differ in length, so the same stretch comes round only every six minutes.
AMBIENCE = hum, trickle


def plop(step: int) -> Samples:
    """Something small falls in."""
    return 0.3 * synth.echoing(synth.bubble(synth.note(step + 4), 0.13), 0.5)


def gulp(step: int) -> Samples:
    low = synth.note(step, 170)
    both = (0, synth.bubble(low * 1.3, 0.08)), (0.07, synth.bubble(low, 0.17))
    return 0.3 * synth.echoing(synth.mixed(*both), 0.4)


def swish(variant: int) -> Samples:
    """Many small fins at once."""
    return 0.3 * synth.noise(0.7, 350, 1300, variant) * synth.struck(0.7, 0.18, attack=0.06)


def ting(step: int) -> Samples:
    return 0.16 * synth.echoing(synth.chime(synth.note(step + 5), 1.4))
