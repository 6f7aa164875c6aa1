"""Measure Dominion against its speed targets: `python benchmarks/dominion.py`.

Exits with 1 if a target is missed.
"""

import sys
import time
from statistics import median

import numpy as np
from scenes import SIZE, milliseconds, report

from pondlight.app.session import Plan, Session
from pondlight.gfx import context, gpu
from pondlight.gfx.view import Painter
from pondlight.scenes import SCENES
from pondlight.scenes.dominion.bodies import SQUAD
from pondlight.scenes.dominion.overlay import DominionOverlay
from pondlight.ui.canvas import Canvas

SCENE, QUARTER_FRAME = SCENES["dominion"], 1000 / 60 / 4


def match(seed: int, seconds: float = 0) -> Session:
    session = Session(Plan(SCENE, SCENE.settings(), seed, bots=4))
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


def frame_rate(scale: float) -> float:
    """A frame is three steps, the island and the overlay, as at 20 frames a second."""
    session = match(1, 120)
    with gpu.Gpu() as owner, Painter(SCENE, session.world) as painter:
        screen, small = owner.layer(SIZE), owner.layer()
        canvas, overlay = Canvas(owner), DominionOverlay(session.world)
        small.fit(SIZE, scale)

        def frame() -> None:
            for _ in range(3):
                painter.observe(full_step(session))
            painter.draw(small if scale < 1 else screen)
            if scale < 1:
                small.stretch_over(screen)
            canvas.begin(screen)
            overlay.draw(canvas, None)
            gpu.finish()

        return 1000 / median(milliseconds(frame, time.perf_counter, 120))


def main() -> bool:
    session = match(1, 120)
    costs = milliseconds(lambda: full_step(session), time.process_time, 3600)
    met = [
        report(f"32 units and four bots: CPU a step, {title}", cost, "ms", QUARTER_FRAME)
        for title, cost in (("mean", np.mean(costs)), ("99th percentile", np.percentile(costs, 99)))
    ]
    paces = [pace(seed) for seed in (1, 2, 3)]
    met.append(report("a bot match, mean of three", np.mean(paces), "times real time", over=20))
    with context.offscreen():
        for scale, target in (1, 0), (0.5, 20):
            name = f"32 units: 1280x720 at scale {scale}"
            met.append(report(name, frame_rate(scale), "frames/s", over=target))
        print(gpu.describe())
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
