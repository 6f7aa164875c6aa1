"""A nursery band: a voice between xylophone and ukulele, a woodblock, a cymbal and a raspberry."""

import numpy as np

from pondlight.audio import synth
from pondlight.audio.synth import Samples

BAR = ((1, 0.55, 0.2), (3, 0.3, 0.06), (6.27, 0.14, 0.022))  # ratio, level, seconds to die
PLUCKED_AT = 0.22  # of the string's length


def xylolele(pitch: float, seconds: float = 0.7) -> Samples:
    """A wooden bar's knock and odd overtones, on a nylon string's ring."""
    string = ((n, 0.6 * np.sin(np.pi * n * PLUCKED_AT) / n**1.2, 0.3 / n**0.7) for n in range(1, 8))
    turn = 2 * np.pi * pitch * synth.times(seconds)
    partials = [
        level * np.sin(turn * ratio) * synth.struck(seconds, dying, 0.002)
        for ratio, level, dying in (*BAR, *string)
        if ratio * pitch < synth.RATE / 2.5
    ]
    tone: Samples = 0.75 * np.sum(partials, axis=0)
    return tone


def woodblock(pitch: float) -> Samples:
    return synth.glide(np.full(len(synth.times(0.07)), pitch)) * synth.struck(0.07, 0.012, 0.001)


def cymbal(seconds: float = 2.0) -> Samples:
    t, pitches = synth.times(seconds), np.random.default_rng(4).uniform(2400, 9500, 24)
    ring = np.mean([np.sin(2 * np.pi * pitch * t) for pitch in pitches], axis=0)
    wash = synth.noise(seconds, 3500, 12000) + 0.7 * ring
    crash = synth.noise(0.3, 500, 7000, 2) * synth.struck(0.3, 0.06, 0.001)
    return synth.mixed((0, 0.55 * wash * synth.struck(seconds, 0.45, 0.002)), (0, 0.35 * crash))


def raspberry(seconds: float = 1.1) -> Samples:
    """Three reeds that clash, wobble and sag."""
    t = synth.times(seconds)
    sag = (1 - 0.28 * (t / seconds) ** 2) * (1 + 0.03 * np.sin(2 * np.pi * 9 * t))
    reeds = [synth.glide(p * n * sag) / n for p in (138.6, 146.8, 196.0) for n in range(1, 12)]
    rasp: Samples = np.tanh(0.9 * np.sum(reeds, axis=0))
    return 0.85 * rasp * synth.struck(seconds, 3 * seconds, 0.01)


def slide(start: float, end: float, seconds: float) -> Samples:
    pitches = np.geomspace(start, end, len(synth.times(seconds)))
    return 0.25 * synth.glide(pitches) * synth.struck(seconds, seconds / 1.5)


def jingle(*steps: int) -> Samples:
    return 0.2 * synth.chimes(steps, 0.07, 0.5)


def whoosh(seconds: float, pitch: float) -> Samples:
    swell: Samples = np.sin(np.pi * synth.times(seconds) / seconds) ** 2
    return 0.25 * synth.noise(seconds, pitch, 4 * pitch) * swell


def thump(pitch: float, seconds: float) -> Samples:
    crunch = synth.noise(seconds, pitch, 14 * pitch) * synth.struck(seconds, seconds / 5, 0.001)
    return 0.35 * crunch + 1.2 * slide(pitch, pitch / 3, seconds)


def boom(pitch: float, rise: float, fall: float, seconds: float, decay: float) -> Samples:
    """A drum, which starts `rise` hertz above its pitch and sinks to it over `fall` seconds."""
    sinking = pitch + rise * np.exp(-synth.times(seconds) / fall)
    return synth.glide(sinking) * synth.struck(seconds, decay, 0.002)


def zap() -> Samples:
    buzz = np.sign(synth.glide(np.geomspace(900, 70, len(synth.times(0.5)))))
    return (0.18 * buzz + 0.3 * synth.noise(0.5, 900, 8000)) * synth.struck(0.5, 0.2)
