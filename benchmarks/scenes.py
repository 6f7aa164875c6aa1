"""Measure the scenes against their speed targets: `python benchmarks/scenes.py`.

Needs Xvfb. Exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from statistics import median
from unittest.mock import patch

import numpy as np
from PIL import ImageGrab

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.gfx import context, gpu
from pondlight.gfx.view import Painter
from pondlight.scenes import SCENES

SIZE = 1280, 720
SETTLING, PLAYING = 5, 24  # seconds: for the render scale to settle, and in all
CROWDS = ("littlefish", {"fish": 10_000}), ("koi", {"fish": 10_000}), ("tank", {"ecology": True})

# Runs the real command, and notes when each frame was shown and at what scale.
TIMED_PLAY = """
import atexit, json, time
from pondlight.app.window.app import App
from pondlight.cli import main

frames, frame = [], App.frame
def timed(app, *arguments):
    frame(app, *arguments)
    frames.append((time.perf_counter(), app.display.render_scale.scale))
App.frame = timed
atexit.register(lambda: print(json.dumps(frames)))
main()
"""


def session(name: str, **settings: object) -> Session:
    scene = SCENES[name]
    return Session(
        RunConfig(scene, scene.settings().changed(settings), seed=1, bots=max(scene.seats, 1)),
        16 / 9,
    )


def milliseconds(work: Callable[[], object], clock: Callable[[], float], count: int) -> list[float]:
    def once() -> float:
        start = clock()
        work()
        return 1000 * (clock() - start)

    return [once() for _ in range(count)]


def frame_cost(played: Session) -> list[float]:
    """CPU time of all threads for a step and a frame, with the draw calls themselves left out."""
    with gpu.Gpu() as owner, Painter(played.config.scene, played.world) as painter:
        target = owner.layer(SIZE)

        def frame() -> None:
            painter.observe(played.step())
            painter.draw(target, 0.5)

        with (
            patch("OpenGL.GL.glDrawArraysInstanced", lambda *_: None),
            patch.object(gpu.Gpu, "stretch", lambda *_: None),  # a draw, even when done by hand
        ):
            return milliseconds(frame, time.process_time, 1200)


@contextmanager
def desk() -> Iterator[dict[str, str]]:
    """Yield the environment of a real X server and a new home."""
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    server += ["-screen", "0", "1280x720x24"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb,
    ):
        try:
            yield os.environ | {
                "DISPLAY": f":{xvfb.stdout.readline().strip()}",
                "PONDLIGHT_HOME": home,
            }
        finally:
            xvfb.terminate()


def window_frames(name: str) -> tuple[np.ndarray, float]:
    """Return the milliseconds between frames in a real window, and the scale that it chose."""
    command = [sys.executable, "-c", TIMED_PLAY, "play", name, "--input", "bot", "--seed", "1"]
    command += ["--size", "1280x720", "--seconds", str(PLAYING)]
    with desk() as env:
        frames = np.array(json.loads(subprocess.check_output(command, env=env)))
    times = frames[frames[:, 0] > frames[0, 0] + SETTLING, 0]
    return 1000 * np.diff(times), frames[-1, 1]


def warm_start(name: str) -> float:
    """Seconds from the command to water on the screen."""
    with desk() as env:
        command, start = [sys.executable, "-m", "pondlight", "play", name], time.perf_counter()
        with subprocess.Popen([*command, "--input", "mouse"], env=env) as game:
            while game.poll() is None:
                if ImageGrab.grab(xdisplay=env["DISPLAY"]).getpixel((640, 200))[1] >= 90:
                    break
                time.sleep(0.05)
            seconds = time.perf_counter() - start
            game.terminate()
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
    print(f"{name:<66}{value:8.2f} {unit}{verdict}")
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
    for name in SCENES:
        gaps, scale = window_frames(name)
        title = f"{name}: a window at scale {scale} (slowest 5%: {np.percentile(gaps, 95):.0f} ms)"
        met.append(report(title, 1000 / gaps.mean(), "frames/s", over=20))
    with context.offscreen():
        for name, settings in [*((name, {}) for name in SCENES), *CROWDS]:
            costs = frame_cost(session(name, **settings))
            title = (
                f"{name} {settings or ''}: CPU a frame (slowest 5%: {np.percentile(costs, 95):.1f})"
            )
            met.append(report(title, np.mean(costs), "ms", 1000 / 120))
        print(gpu.describe())
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
