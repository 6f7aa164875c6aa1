"""Measure the scenes against their speed targets: `python benchmarks/scenes.py`.

Needs Xvfb for the start-up time. Exits with 1 if a target is missed.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from math import inf
from statistics import median
from unittest.mock import patch

import numpy as np
from PIL import ImageGrab

from pondlight.app.session import Plan, Session
from pondlight.gfx import context, gpu
from pondlight.gfx.view import Painter
from pondlight.scenes import SCENES

SIZE = 1280, 720


def session(name: str, **settings: object) -> Session:
    scene = SCENES[name]
    return Session(Plan(scene, scene.settings().changed(settings), seed=1, bots=1), 16 / 9)


def milliseconds(work: Callable[[], object], clock: Callable[[], float], count: int) -> list[float]:
    def once() -> float:
        start = clock()
        work()
        return 1000 * (clock() - start)

    return [once() for _ in range(count)]


def frame_cost(played: Session) -> list[float]:
    """CPU time of all threads for a step and a frame, with the draw calls themselves left out."""
    with gpu.Gpu() as owner, Painter(played.plan.scene, played.world) as painter:
        target = owner.layer(SIZE)

        def frame() -> None:
            painter.observe(played.step())
            painter.draw(target, 0.5)

        with patch("OpenGL.GL.glDrawArraysInstanced", lambda *_: None):
            return milliseconds(frame, time.process_time, 1200)


def drawing_time(played: Session, scale: float) -> float:
    with gpu.Gpu() as owner, Painter(played.plan.scene, played.world) as painter:
        screen, small = owner.layer(SIZE), owner.layer()
        small.fit(SIZE, scale)

        def frame() -> None:
            painter.observe(played.step())
            painter.draw(small if scale < 1 else screen)
            if scale < 1:
                small.stretch_over(screen)
            gpu.finish()

        return median(milliseconds(frame, time.perf_counter, 60))


def warm_start(name: str) -> float:
    """Seconds from the command to water on the screen of a real X server."""
    server = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1366x768x24",
    ]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        command, start = [sys.executable, "-m", "pondlight", "play", name], time.perf_counter()
        with subprocess.Popen(command, env={**os.environ, "DISPLAY": display}) as game:
            while (
                game.poll() is None
                and ImageGrab.grab(xdisplay=display).getpixel((683, 200))[1] < 90
            ):
                time.sleep(0.05)
            seconds = time.perf_counter() - start
            game.terminate()
        xvfb.terminate()
    return seconds if game.returncode == 0 else inf


def tank_pace(fish: int, seconds: int) -> tuple[float, float]:
    """Return how many times real time a settled tank runs, and its mean number of fish."""
    played = session("tank", fish=fish, capacity=72 if fish < 1000 else 110, feeder_wait=0)
    counts, cost = [], 0.0
    for second in range(150 + seconds):
        start = time.process_time()
        for _ in range(60):
            played.step()
        if second >= 150:  # by now the first stock has been replaced by its young
            cost += time.process_time() - start
            counts.append(played.world.stats()["alive"])
    return seconds / cost, float(np.mean(counts))


def report(name: str, value: float, unit: str, under: float = inf, over: float = 0) -> bool:
    met = over <= value < under
    target = f"under {under:.3g}" if under < inf else f"at least {over:g}" if over else ""
    verdict = target and f"  ({target}: {'met' if met else 'MISSED'})"
    print(f"{name:<58}{value:8.2f} {unit}{verdict}")
    return met


def main() -> bool:
    warm_start("littlefish")
    met = [
        report("littlefish: warm start", median(warm_start("littlefish") for _ in range(3)), "s", 3)
    ]
    for fish, seconds, target in (50, 600, 150), (500, 120, 0), (5000, 60, 5):
        pace, alive = tank_pace(fish, seconds)
        name = f"tank, {alive:.0f} fish sustained ({1e9 / 60 / pace / alive:.0f} ns a fish a step)"
        met.append(report(name, pace, "times real time", over=target) and alive >= fish)
    with context.offscreen():
        for fish in (300, 10_000):
            costs = frame_cost(session("littlefish", fish=fish))
            for title, cost in (
                ("mean", np.mean(costs)),
                ("95th percentile", np.percentile(costs, 95)),
            ):
                met.append(
                    report(f"littlefish, {fish} fish: CPU a frame, {title}", cost, "ms", 1000 / 120)
                )
        for name in SCENES:
            for scale in (1, 0.5):
                rate = 1000 / drawing_time(session(name), scale)
                report(f"{name}: 1280x720 at scale {scale}", rate, "frames/s")
        print(gpu.describe())
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
