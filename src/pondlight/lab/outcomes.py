"""Telling how a run turned out, from its numbers over time."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pondlight.core.messages import N_

Series = NDArray[np.float64]

SETTLING = 1 / 3  # the share of a run that is left out, while it forgets its start
SWING = 1.5  # a cycle's peaks are at least this many times its troughs
REGULAR = 0.3  # the least autocorrelation, against at half a period and with at a whole one
BOOM, FEWEST_TURNS = 2.5, 3  # swings this wide count even when they are few or uneven
FEWEST_CYCLES = 2.5


class Outcome(StrEnum):
    """The values are stored in tables as they are, and translated where they are shown."""

    STEADY = N_("steady coexistence")
    CYCLES = N_("cycles")
    A_EXTINCT = N_("A extinct")
    B_EXTINCT = N_("B extinct")
    BOTH_EXTINCT = N_("both extinct")


class Verdict(NamedTuple):
    outcome: Outcome
    period: float | None = None  # in samples


def settled(series: ArrayLike) -> Series:
    numbers = np.asarray(series, float)
    return numbers[int(len(numbers) * SETTLING) :]


def classify(a: ArrayLike, b: ArrayLike) -> Verdict:
    logs = np.log1p(a, dtype=float), np.log1p(b, dtype=float)
    if not logs[0][-1]:
        return Verdict(Outcome.A_EXTINCT if logs[1][-1] else Outcome.BOTH_EXTINCT)
    if not logs[1][-1]:
        return Verdict(Outcome.B_EXTINCT)
    regular = (_regular_period(settled(one)) for one in logs)
    period = next(filter(None, regular), None) or _boom_period(*logs)
    return Verdict(Outcome.CYCLES, period) if period else Verdict(Outcome.STEADY)


def _regular_period(logs: Series) -> float | None:
    """Return the lag at which a series comes back to itself, if it does so widely and often."""
    count, time = len(logs), np.arange(len(logs))
    if count < 10:
        return None
    swings = logs - np.polynomial.Polynomial.fit(time, logs, 1)(time)
    least = math.log(SWING) / 2 / math.sqrt(2)  # the spread of a sine wave of that swing
    if swings[count // 2 :].std() < least:  # or it has died down
        return None
    likeness = np.correlate(swings, swings, "full")[count - 1 :] / (count - time) / swings.var()
    likeness = likeness[: int(count / FEWEST_CYCLES) + 2]
    trough = int(np.argmax(likeness < -REGULAR))
    rise = trough + int(np.argmax(likeness[trough:] > REGULAR))
    if not 0 < trough < rise:
        return None
    fall = rise + int(np.argmax(np.append(likeness[rise:], -1) < 0))
    peak = rise + int(np.argmax(likeness[rise:fall]))
    strength = (likeness[peak] - likeness[trough:rise].min()) / 2
    if peak == len(likeness) - 1 or swings.std() * math.sqrt(strength) < least:
        return None
    return float(peak)


def _boom_period(a: Series, b: Series) -> float | None:
    """Return the time from boom to boom, if both types swing widely from start to end."""
    turns = _turns(a), _turns(b)
    if any(len(some) < FEWEST_TURNS or some[-1] < len(a) * (1 - SETTLING) for some in turns):
        return None
    return float(np.mean(np.subtract(turns[0][2:], turns[0][:-2])))


def _turns(logs: Series) -> list[int]:
    """Return the times at which a series has risen or fallen BOOM-fold, by turns."""
    turns, way, low, high = [], 0, math.inf, -math.inf
    for time, level in enumerate(_smooth(logs, len(logs) // 60).tolist()):
        low, high = min(low, level), max(high, level)
        gone = {1: level - low, -1: high - level}
        if turned := next((it for it in gone if it != way and gone[it] > math.log(BOOM)), 0):
            way, low, high = turned, level, level
            turns.append(time)
    return turns


def _smooth(series: Series, width: int) -> Series:
    return np.convolve(series, np.ones(max(width, 1)) / max(width, 1), "valid")


def swing(a: ArrayLike, b: ArrayLike) -> float:
    """Return how many times its lowest a type's highest is, once settled and with no jitter."""
    smooth = (_smooth(numbers + 1, len(numbers) // 12) for numbers in (settled(a), settled(b)))
    return max(float(numbers.max() / numbers.min()) for numbers in smooth)
