"""The well-mixed model of Suarez, Cameron, Fagan and Levy (arXiv 2502.19748).

The prey is B. The predator is A, counted by age, and B eats its young at a rate of g.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pondlight.flock.jit import kernel
from pondlight.lab.outcomes import Outcome

STEP = 0.025  # of time and of age
OLDEST = 30.0
DURATION = 800
MATURITY = 1.5  # their τ
EXTINCT = 1e-6
SETTLED = 0.01  # the widest swing of the prey, over its mean, that counts as steady


@kernel
def solve(g: float, maturity: float, stock: float = 1.0) -> NDArray[np.float64]:
    """Return prey, young predators and adult predators at each whole unit of time."""
    ages = np.arange(round(OLDEST / STEP) + 1) * STEP
    first_adult = round(maturity / STEP)
    young = 1 / (1 + np.exp(np.minimum(100 * (ages - maturity), 700)))
    ageing = 0.4 * np.exp(0.1 * (ages - OLDEST))
    fertility = 0.05 * (1 + np.exp(-0.1 * (ages - maturity)))
    fertility[:first_adult] = 0
    prey, predators = 0.5, np.full(len(ages), 0.05 * stock)
    predators[:first_adult] = 0.1 * stock
    series, steps = np.empty((DURATION, 3)), round(1 / STEP)
    for step in range(DURATION * steps):
        ends = predators[0], predators[first_adult], predators[-1]
        juveniles = STEP * (predators[:first_adult].sum() + (ends[1] - ends[0]) / 2)
        adults = STEP * (predators[first_adult:].sum() - (ends[1] + ends[2]) / 2)
        if step % steps == 0:
            series[step // steps] = prey, juveniles, adults
        starving, fed, births = math.exp(-5 * prey), 1 - math.exp(-10 * prey), 0.0
        for age in range(len(ages) - 1, 0, -1):
            rate = fertility[age] * fed + 0.3 * prey * (1 - young[age])
            births += rate * predators[age] * (STEP / 2 if age == len(ages) - 1 else STEP)
            deaths = ageing[age - 1] + starving + g * prey * young[age - 1]
            predators[age] = predators[age - 1] * (1 - STEP * deaths)
        predators[0] = births if births > 1e-100 else 0.0  # tiny numbers are slow
        prey += STEP * prey * (0.4 - 0.1 * prey + 0.2 * juveniles - 0.8 * adults)
    return series


def regime(g: float, maturity: float = MATURITY, stock: float = 1.0) -> Outcome:
    """With no noise, a cycle is told from a dying one by whether its swings shrink."""
    series = solve(g, maturity, stock)
    if series[-1, 2] < EXTINCT:
        return Outcome.A_EXTINCT
    earlier, later = (np.ptp(part) / part.mean() for part in np.split(series[:, 0], 4)[2:])
    return Outcome.CYCLES if later > max(SETTLED, 0.9 * earlier) else Outcome.STEADY


@cache
def boundaries(maturity: float = MATURITY) -> tuple[float, float]:
    """Return the g below which numbers cycle, and the g above which A dies out."""
    found = []
    for below in ({Outcome.CYCLES}, {Outcome.CYCLES, Outcome.STEADY}):
        low, high = 0.1, 1.2
        while high - low > 0.005:
            middle = (low + high) / 2
            low, high = (middle, high) if regime(middle, maturity, 1.0) in below else (low, middle)
        found.append((low + high) / 2)
    return found[0], found[1]
