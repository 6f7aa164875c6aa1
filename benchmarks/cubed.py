"""Measure Cubed against its speed targets: `python benchmarks/cubed.py`.

Exits with 1 if a target is missed.
"""

import gc
import math
import sys
import time
from statistics import median

import numpy as np
from scenes import SIZE, milliseconds, report

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.core.inputs import Controls, Inputs
from pondlight.gfx import context, gpu
from pondlight.gfx.view import Painter
from pondlight.scenes import SCENES
from pondlight.scenes.cubed.overlay.hud import CubedOverlay
from pondlight.ui.canvas import Canvas

SCENE, QUARTER_FRAME = SCENES["cubed"], 1000 / 60 / 4
LARGEST = {"pieces": 5, "piece_size": 6, "guards": 3}
TURNS = "turn_left", "turn_right", "flip"


def hardest() -> Session:
    """The largest cube, with the guards of its last unpainted face."""
    session = Session(RunConfig(SCENE, SCENE.settings().changed(LARGEST | {"tutorial": False}), 1))
    session.step(Inputs(keys=("space",)))
    while session.world.phase != "play":
        session.step()
    run = session.world.run
    run.paint.count = run.paint.total - 1
    run.spawn_due_guards()
    run.paint.count, run.practice = 0, True  # so that neither paint nor hits end it
    return session


def scamper(session: Session) -> list:
    """Run in circles, jump, and turn a slice or flip every two seconds."""
    steps = session.world.steps
    pressed = {TURNS[steps // 120 % 3]} if steps % 120 == 0 else set()
    pressed |= {"jump"} if steps % 50 == 0 else set()
    axes = {"move": (math.cos(steps / 70), math.sin(steps / 70))}
    return session.step(Inputs(seats=(Controls(frozenset(pressed), frozenset({"jump"}), axes),)))


def frame_rate(session: Session, step, scale: float) -> float:
    """A frame is three steps, the cube and the overlay, as at 20 frames a second."""
    with gpu.Gpu() as owner, Painter(SCENE, session.world) as painter:
        screen = owner.layer(SIZE)
        canvas, overlay = Canvas(owner), CubedOverlay(session.world)

        def frame() -> None:
            for _ in range(3):
                painter.observe(step(session))
            painter.draw(screen, scale=scale)
            canvas.begin(screen)
            overlay.draw(canvas, None)
            gpu.finish()

        return 1000 / median(milliseconds(frame, time.perf_counter, 120))


def main() -> bool:
    session = hardest()
    first, guards = session.world.steps, len(session.world.run.guards.all)
    gc.collect()  # of what the imports left, which would otherwise fall on some one step
    costs = np.array(milliseconds(lambda: scamper(session), time.process_time, 7200))
    round_turns = costs[(first + np.arange(len(costs))) % 120 < 60]
    met = [
        report(f"5-cube, {guards} guards: CPU a step, {title}", cost, "ms", QUARTER_FRAME)
        for title, cost in (
            ("mean", costs.mean()),
            ("99th percentile", np.percentile(costs, 99)),
            ("worst in the second after a turn", round_turns.max()),
        )
    ]
    with context.offscreen():
        for scale, target in (1, 0), (0.5, 20):
            usual = Session(RunConfig(SCENE, SCENE.settings(), 1, bots=1))
            while usual.time < 30:
                usual.step()
            rate = frame_rate(usual, Session.step, scale)
            met.append(report(f"3-cube: 1280x720 at scale {scale}", rate, "frames/s", over=target))
        rate = frame_rate(hardest(), scamper, 0.5)
        met.append(report(f"5-cube, {guards} guards: at scale 0.5", rate, "frames/s"))
        print(gpu.describe())
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
