"""Measure Dominion against its speed targets: `python benchmarks/dominion.py`.

Exits with 1 if a target is missed.
"""

import sys
import time

import numpy as np
from scenes import milliseconds, report

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.scenes import SCENES
from pondlight.scenes.dominion.rules.bodies import SQUAD

SCENE, QUARTER_FRAME = SCENES["dominion"], 1000 / 60 / 4


def match(seed: int, seconds: float = 0) -> Session:
    session = Session(RunConfig(SCENE, SCENE.settings(), seed, bots=4))
    while session.world.time < seconds:
        session.step()
    return session


def full_step(session: Session) -> list:
    """Replace whoever has fallen, so that all four squads are full, and step."""
    arena = session.world.arena
    for side in arena.sides:
        while len(side.units) < SQUAD:
            arena.hatch(side, "fighter")
    return session.step()


def pace(seed: int) -> float:
    started, session = time.process_time(), match(seed)
    while not session.world.finished:
        session.step()
    return session.world.time / (time.process_time() - started)


def main() -> bool:
    session = match(1, 120)
    costs = milliseconds(lambda: full_step(session), time.process_time, 3600)
    met = [
        report(f"32 units and four bots: CPU a step, {title}", cost, "ms", QUARTER_FRAME)
        for title, cost in (("mean", np.mean(costs)), ("99th percentile", np.percentile(costs, 99)))
    ]
    paces = [pace(seed) for seed in (1, 2, 3)]
    met.append(report("a bot match, mean of three", np.mean(paces), "times real time", over=20))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
