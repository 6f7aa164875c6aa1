"""Orbs in VR: a step and both eyes' draw calls must fit in half a 90 Hz frame of one core.

The bot plays every stage, preview and all. Mesa's no-op driver takes the draw calls, which leaves
rasterising out. Other drivers ignore that switch, and rasterise on the GPU. Exits with 1 on a miss.
"""

import os
import sys
import time

import numpy as np
from scenes import report

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.core.inputs import Pose
from pondlight.gfx import context
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.view import Eye, Painter
from pondlight.scenes.orbs import SCENE
from pondlight.scenes.orbs.catalogue import ENTRIES

HALF_FRAME, PERCENTILE = 1000 / 90 / 2, 99
EYES = [Eye(Pose((x, 0, 0)), (-1, 1, -1, 1), {}) for x in (-0.032, 0.032)]


def frame_costs(stage: int, gpu: Gpu) -> list[float]:
    session = Session(RunConfig(SCENE, SCENE.settings().changed({"stage": stage}), seed=1, bots=1))
    target, costs = gpu.layer((16, 16)), []
    with Painter(SCENE, session.world) as painter:
        painter.draw(target, 1.0, EYES[0])  # compiles the shaders
        while not session.world.finished:
            started = time.thread_time()
            painter.observe(session.step())
            for eye in EYES:
                painter.draw(target, 0.5, eye)
            costs.append(1000 * (time.thread_time() - started))
    return costs


def main() -> bool:
    os.environ["GALLIUM_NOOP"] = "1"
    with context.offscreen(), Gpu() as gpu:
        costs = {entry.stage.title: frame_costs(n, gpu) for n, entry in enumerate(ENTRIES, 1)}
    every = np.concatenate(list(costs.values()))
    slow = {title: np.percentile(frames, PERCENTILE) for title, frames in costs.items()}
    worst = max(slow, key=slow.__getitem__)
    report(f"A step and two eyes: mean of {len(costs)} stages", every.mean(), "ms")
    return report(
        f"{PERCENTILE}th percentile of the slowest ({worst})", slow[worst], "ms", HALF_FRAME
    )


if __name__ == "__main__":
    sys.exit(not main())
