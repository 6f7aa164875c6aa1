"""What each fish is and feels. Where it is and how it moves belong to the Flock."""

import numpy as np
from numpy.typing import NDArray

from pondlight.flock.body import BODY, Records

NEON, EMBER, GOLDFISH, SARASA, ANGEL, SUNSET = range(6)
KINDS = ("neon", "ember", "goldfish", "sarasa", "angel", "sunset")
LENGTHS = np.array([1.0, 0.92, 4.9, 3.7, 3.5, 2.6])
LONERS = {60: GOLDFISH, 70: ANGEL, 80: SARASA, 90: SUNSET}  # by id, so a small school has none

FISH = np.dtype(
    [
        ("kind", "i4"),
        ("length", "f4"),
        ("boldness", "f4"),  # 0 to 1, for life
        ("quirk", "f4"),  # 0 to 1, for life: its own pace, rhythm and markings
        # Swimming
        *BODY,
        ("stroke", "f4"),  # seconds since the last kick began
        ("rest", "f4"),  # seconds from that kick to the next
        # Fright
        ("fright", "f4"),  # 0 to 1
        ("bolt", "f4"),  # seconds of bolting left
        ("dash", "f4"),  # seconds left of a bolt out of a corner, which nothing turns aside
        ("flee_x", "f4"),
        ("flee_y", "f4"),
        ("alarm", "f4"),  # how alarming its last bolt looked, 0 to 1
        ("alarm_in", "f4"),  # seconds until its neighbours notice that it has bolted
        ("flash", "f4"),  # the glint of its flank as it starts
        # Curiosity
        ("curious", "i4"),  # 1 while it is visiting a mouth
        ("hover", "f4"),  # 0 on its way, 1 holding its place there
        ("look_x", "f4"),
        ("look_y", "f4"),
    ],
    align=True,
)

Vectors = NDArray[np.float32]


def new_fish(first_id: int, count: int, rng: np.random.Generator) -> Records:
    ids = np.arange(first_id, first_id + count)
    fish = np.zeros(count, FISH)
    fish["kind"] = np.where(ids % 4 == 3, EMBER, NEON)
    fish["length"] = LENGTHS[fish["kind"]] * rng.uniform(0.85, 1.18, count)
    for loner, kind in LONERS.items():
        fish["kind"][ids == loner], fish["length"][ids == loner] = kind, LENGTHS[kind]
    fish["boldness"], fish["quirk"], fish["stroke"], fish["tail"] = rng.random((4, count))
    fish["tail"] *= 2 * np.pi
    fish["stroke"] *= 0.45
    fish["rest"] = 0.45
    return fish
