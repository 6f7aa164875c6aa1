"""Telling how a run turned out, from its numbers over time."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Series = NDArray[np.float64]

SETTLING = 1 / 3  # the share of a run that is left out, while it forgets its start
SWING = 1.5  # a cycle's peaks are at least this many times its troughs
REGULAR = 0.3  # the least autocorrelation, against at half a period and with at a whole one
BOOM = 4.0  # swings this wide count even when they come unevenly
FEWEST_CYCLES = 2.5


class Outcome(StrEnum):
    STEADY = "steady coexistence"
    CYCLES = "cycles"
    A_EXTINCT = "A extinct"
    B_EXTINCT = "B extinct"
    BOTH_EXTINCT = "both extinct"


class Verdict(NamedTuple):
    outcome: Outcome
    period: float | None = None  # in samples


def settled(series: ArrayLike) -> Series:
    numbers = np.asarray(series, float)
    return numbers[int(len(numbers) * SETTLING) :]


def classify(a: ArrayLike, b: ArrayLike) -> Verdict:
    a, b = settled(a), settled(b)
    if not a[-1]:
        return Verdict(Outcome.A_EXTINCT if b[-1] else Outcome.BOTH_EXTINCT)
    if not b[-1]:
        return Verdict(Outcome.B_EXTINCT)
    logs = np.log1p(a), np.log1p(b)
    period = _regular_period(logs[0]) or _regular_period(logs[1]) or _boom_period(*logs)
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
    """Return the mean time between booms, if both types boom and bust again and again."""
    booms = _booms(a), _booms(b)
    if min(map(len, booms)) < 2:
        return None
    return float(np.diff(max(booms, key=len)).mean())


def _booms(logs: Series) -> list[int]:
    width = max(len(logs) // 50, 1)
    smooth = np.convolve(logs, np.ones(width) / width, "valid").tolist()
    booms, rising, turn = [], False, smooth[0]
    for time, level in enumerate(smooth):
        turn = max(turn, level) if rising else min(turn, level)
        if abs(level - turn) > math.log(BOOM):
            rising, turn = not rising, level
            booms += [time] * rising
    return booms
