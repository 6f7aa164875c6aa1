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
from pathlib import Path
from statistics import median

import numpy as np

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.flock.current import Current
from pondlight.scenes import SCENES

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from x_server import x_server

SIZE = 1280, 720
CROWDS = ("littlefish", "fish=10000"), ("koi", "fish=10000"), ("tank", "ecology=true")
HABITATS = [(name, f"habitat={it}") for name in ("littlefish", "tank") for it in ("reef", "ocean")]
HALF_A_FRAME = 1000 / 120  # milliseconds

# Runs the real command, and prints the time at which a frame is first shown.
FIRST_FRAME = """
import sys, time
from pondlight.app.window.app import App
from pondlight.cli import main

frame = App.frame
def noted(app, *arguments):
    frame(app, *arguments)
    if sys.argv[1] == "water" or not app.waiting.config:
        print(time.time())
        app.quit()
App.frame = noted
main(sys.argv[2:])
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


@contextmanager
def desk() -> Iterator[dict[str, str]]:
    """Yield the environment of a real X server and a new home."""
    with tempfile.TemporaryDirectory() as home, x_server(1280, 720) as display:
        yield os.environ | {"DISPLAY": display, "PONDLIGHT_HOME": home}


def window_frames(name: str, *changes: str) -> tuple[np.ndarray, float, np.ndarray]:
    """Return the milliseconds between a real window's frames, its scale, and its CPU a frame."""
    command = [sys.executable, Path(__file__).with_name("window_frames.py"), "play", name]
    command += ["--input", "bot", "--seed", "1", "--size", "{}x{}".format(*SIZE)]
    with desk() as env:
        seen = json.loads(
            subprocess.check_output([*command, *(f"--set={it}" for it in changes)], env=env)
        )
    return 1000 * np.diff(seen["shown"]), seen["scale"], 1000 * np.array(seen["costs"])


def opening(env: dict[str, str], name: str, until: str) -> float:
    """Seconds from the command to its first frame, or with "scene" to the scene's own."""
    command = [sys.executable, "-c", FIRST_FRAME, until, "play", name, "--input", "mouse"]
    start = time.time()
    return float(subprocess.check_output(command, env=env)) - start


def starts() -> list[bool]:
    """Start from empty caches, both Numba's and the graphics driver's."""
    with desk() as env, tempfile.TemporaryDirectory() as caches:

        def empty(name: str) -> dict[str, str]:
            return env | dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CACHE_HOME"), f"{caches}/{name}")

        seconds = opening(empty("water"), "littlefish", "water")
        met = [report("nothing compiled: moving water", seconds, "s", 3)]
        report("nothing compiled: Little Fish", opening(empty("fish"), "littlefish", "scene"), "s")
        env = empty("prepared")
        command, start = [sys.executable, "-m", "pondlight", "prepare"], time.perf_counter()
        subprocess.run(command, env=env, check=True, stderr=subprocess.DEVNULL)
        report("prepare, with the sandbox already built", time.perf_counter() - start, "s")
        for name in SCENES:
            first, second = (opening(env, name, "scene") for _ in range(2))
            title = f"{name}: first opening / second ({first:.2f} / {second:.2f} s)"
            met.append(report(title, first / second, "", 1.5) and second < 3)
    return met


def step_cost(fish: int) -> float:
    """CPU milliseconds of all threads for a step of Little Fish, while the bot stirs the water."""
    played = session("littlefish", fish=fish)
    return float(np.mean(milliseconds(played.step, time.process_time, 1500)[300:]))


def current_cost() -> float:
    """The same for the current alone, with 24 hands in it."""
    current, rng = Current(16 / 9), np.random.default_rng(0)
    paddles = rng.uniform((0, 0, -2, -2, 0.13), (1, 1, 2, 2, 0.13), (24, 5)).tolist()
    return median(milliseconds(lambda: current.step(paddles, 1 / 60), time.process_time, 600))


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
    met = starts()
    met.append(report("the current: CPU a step", current_cost(), "ms", 1))
    few, many = step_cost(10_000), step_cost(100_000)
    met.append(report("littlefish, 10,000 fish: CPU a step", few, "ms", HALF_A_FRAME))
    met.append(report(f"littlefish, 100,000 ({many:.1f} ms) / 10,000", many / few, "", 12))
    for fish, seconds, target in (50, 600, 150), (500, 120, 0), (5000, 60, 5):
        pace, alive = tank_pace(fish, seconds)
        name = f"tank, {alive:.0f} fish sustained ({1e9 / 60 / pace / alive:.0f} ns a fish a step)"
        met.append(report(name, pace, "times real time", over=target) and alive >= fish)
    for run in [*((name,) for name in SCENES), *HABITATS, *CROWDS]:
        (gaps, scale, costs), name = window_frames(*run), " ".join(run)
        title = f"{name}: a window at scale {scale} (slowest 5%: {np.percentile(gaps, 95):.0f} ms)"
        met.append(report(title, 1000 / gaps.mean(), "frames/s", over=0 if run in CROWDS else 20))
        title = f"{name}: CPU a frame (slowest 5%: {np.percentile(costs, 95):.1f})"
        met.append(report(title, np.mean(costs), "ms", HALF_A_FRAME))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
