"""Counting the fish, and describing one."""

from typing import Any

import numpy as np

from pondlight.flock.body import Records
from pondlight.scenes.tank.records import ADULT, CAUSE_NAMES, EGG, STAGES, YOUNG


def census(fish: Records, tank: Records) -> dict[str, Any]:
    stages = np.bincount(fish["stage"], minlength=ADULT + 1).tolist()
    deaths = (tank[name].item() for name in ("aged", "starved", "shot"))
    return {
        "alive": stages[YOUNG] + stages[ADULT],
        "young": stages[YOUNG],
        "adult": stages[ADULT],
        "hungry": int(np.count_nonzero(fish["hungry"])),
        "pregnant": int(np.count_nonzero(fish["pregnancy"])),
        "eggs": stages[EGG],
        "births": tank["births"].item(),
        "deaths": dict(zip(CAUSE_NAMES, deaths, strict=False)),
    }


def describe(one: Any) -> dict[str, Any]:
    """Return what can be said of a living fish's record."""
    whole = ("id", "generation", "eggs_laid", "color", "pattern", "shape")
    return {
        **{name: int(one[name]) for name in whole},
        "stage": STAGES[one["stage"]],
        **{name: round(float(one[name]), 3) for name in ("size", "age", "life_span", "food")},
        "hungry": bool(one["hungry"]),
        "pregnant": bool(one["pregnancy"]),
        "mood": "hover" if one["mood_speed"] == 0 else "swim",
        "parents": [int(one["mother"]), int(one["father"])] if one["mother"] else [],
    }
