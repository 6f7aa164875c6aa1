"""A type's figures, in the tank's own units."""

import numpy as np

from pondlight.flock.body import Records
from pondlight.scenes.tank.ecology.settings import KINDS, EcologySettings
from pondlight.scenes.tank.ecology.species import EXPOSURE_DAY, YEAR

STORE = 0.25  # a full store of food lasts this share of the record life span

KIND = np.dtype(
    [
        *((name, "f8") for name in ("life_span", "maturity", "growth", "stomach")),  # in seconds
        *((name, "f8") for name in ("damage_rate", "threshold", "killing_rate")),
        *((name, "f8") for name in ("feeding_q10", "feeds_best", "feeds_until")),
        ("length", "f8"),  # as a share of the longer type's
        ("feeding", "f8"),  # the share of its moods in which it feeds, at this temperature
        ("burning", "f8"),  # how fast it uses its food, at this temperature
    ]
)


def kinds_of(settings: EcologySettings) -> Records:
    kinds = np.zeros(len(KINDS), KIND)
    for row, kind in enumerate(KINDS):
        for name, value in settings.figures(kind).items():
            kinds[name][row] = value
    kinds["life_span"] *= YEAR
    kinds["maturity"] *= YEAR
    kinds["growth"] /= YEAR
    kinds["damage_rate"] /= EXPOSURE_DAY
    kinds["killing_rate"] /= EXPOSURE_DAY
    kinds["stomach"] = STORE * kinds["life_span"]
    kinds["length"] /= kinds["length"].max()
    return kinds
