"""Compare tanks that are played with against tanks left alone: `python scripts/tank_play.py`.

Exits with 1 if any way of playing starves more fish, or keeps over 5% fewer alive.
"""

import argparse
import random
import sys
from collections.abc import Callable
from statistics import mean

from pondlight.core.inputs import Inputs, Point
from pondlight.core.world import STEPS_PER_SECOND
from pondlight.scenes.tank.settings import TankSettings
from pondlight.scenes.tank.world import Tank

Place = Callable[[random.Random], Point]


def anywhere(dice: random.Random) -> Point:
    return dice.random(), dice.random()


def over_the_sand(dice: random.Random) -> Point:
    return dice.random(), dice.uniform(0.8, 0.93)


# Seconds between bursts, pellets in each, and where they go.
WAYS: dict[str, tuple[float, int, Place]] = {
    "left alone": (1, 0, anywhere),
    **{f"every {gap} s": (gap, 1, anywhere) for gap in (1, 5, 15, 60)},
    "bursts": (10, 20, anywhere),
    "on the sand": (0.1, 1, lambda dice: (dice.random(), 1.0)),
    "just over the sand": (0.5, 1, over_the_sand),
    "in a top corner": (0.1, 5, lambda dice: (0.0, 0.0)),
    "in the low corners": (0.5, 2, lambda dice: (dice.choice((0.0, 1.0)), 0.6)),
}


def play(way: str, seed: int, seconds: int, fish: int) -> tuple[float, int]:
    """Return the mean number alive, and how many starved."""
    gap, burst, place = WAYS[way]
    world, dice, alive = Tank(TankSettings().changed({"fish": fish}), seed), random.Random(seed), []
    for step in range(seconds * STEPS_PER_SECOND):
        due = 0 if step % round(gap * STEPS_PER_SECOND) else burst
        world.advance(Inputs(clicks=tuple(place(dice) for _ in range(due))))
        if step % STEPS_PER_SECOND == 0:
            alive.append(world.stats()["alive"])
    return mean(alive), world.stats()["deaths"]["hunger"]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in ("seeds", 10), ("seconds", 600), ("fish", 18):
        parser.add_argument(f"--{name}", type=int, default=default)
    asked, results = parser.parse_args(), []
    for way in WAYS:
        runs = [play(way, seed + 1, asked.seconds, asked.fish) for seed in range(asked.seeds)]
        results.append((mean(run[0] for run in runs), sum(run[1] for run in runs)))
        print(f"{way:20}{results[-1][0]:7.1f} alive {results[-1][1]:4} starved", flush=True)
    alone = results[0]
    return all(alive >= 0.95 * alone[0] and starved <= alone[1] for alive, starved in results)


if __name__ == "__main__":
    sys.exit(not main())
