"""Measure Frenzy against its speed targets: `python benchmarks/frenzy.py`.

Exits with 1 if a target is missed.
"""

import sys
import time

import numpy as np
from scenes import milliseconds, report

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.scenes import SCENES

QUARTER_FRAME = 1000 / 60 / 4


def match(fish: int) -> Session:
    """Return two hard bots, a second into their first round."""
    scene = SCENES["frenzy"]
    settings = scene.settings().changed({"fish": fish, "bot": "hard"})
    session = Session(RunConfig(scene, settings, seed=1, bots=2))
    while session.world.round_time < 1:
        session.step()
    return session


def main() -> bool:
    session = match(560)  # so that over 500 are left at the end
    costs = milliseconds(session.step, time.process_time, 900)
    alive = session.state()["stats"]["alive"]
    met = [alive >= 500]
    for title, cost in ("mean", np.mean(costs)), ("99th percentile", np.percentile(costs, 99)):
        met.append(report(f"560 to {alive} fish: CPU a step, {title}", cost, "ms", QUARTER_FRAME))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
