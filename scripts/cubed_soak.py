"""Mash Cubed's controls for ten simulated minutes a seed, checking its invariants at every step.

`python scripts/cubed_soak.py [SEEDS]`. The seed also chooses the cube's size and its guards.
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from scenes.cubed.runs import soak

COUNTED = "turned", "flipped", "stepped_off", "cornered", "climbed", "hit", "result"


def main(seeds: int = 48) -> bool:
    total: Counter[str] = Counter()
    for seed in range(seeds):
        try:
            total.update(soak(seed, 600))
        except AssertionError as broken:
            print(f"seed {seed}: {broken}", flush=True)
            total["broken"] += 1
    print(f"{seeds} seeds:", ", ".join(f"{total[name]} {name}" for name in (*COUNTED, "broken")))
    return not total["broken"]


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
