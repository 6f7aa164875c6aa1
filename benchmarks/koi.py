"""Measure the koi pond against its speed targets: `python benchmarks/koi.py`.

Needs Xvfb for the window's frame rate. Exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile

import numpy as np
from scenes import drawing_time, frame_cost, report, session

from pondlight.gfx import context, gpu

HALF_A_FRAME, TWENTY_A_SECOND = 1000 / 120, 1000 / 20
SETTLING, PLAYING = 5, 24  # seconds: for the render scale to settle; in all, one round of the bot

# Runs the real command, and notes when each frame was shown and at what scale.
TIMED_PLAY = """
import atexit, json, time
from pondlight.app.player import Player
from pondlight.cli import main

frames, frame = [], Player.frame
def timed(player, *arguments):
    frame(player, *arguments)
    frames.append((time.perf_counter(), player.display.render_scale.scale))
Player.frame = timed
atexit.register(lambda: print(json.dumps(frames)))
main()
"""


def window_frames() -> tuple[np.ndarray, float]:
    """Return the milliseconds between frames in a real window, and the scale that it chose."""
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    command = [sys.executable, "-c", TIMED_PLAY, "play", "koi", "--input", "bot", "--seed", "1"]
    command += ["--size", "1280x720", "--seconds", str(PLAYING)]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb,
    ):
        try:
            desk = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "PONDLIGHT_HOME": home}
            frames = np.array(json.loads(subprocess.check_output(command, env=os.environ | desk)))
        finally:
            xvfb.terminate()
    times = frames[frames[:, 0] > frames[0, 0] + SETTLING, 0]
    return 1000 * np.diff(times), frames[-1, 1]


def main() -> bool:
    gaps, scale = window_frames()
    met = [
        report(f"window at scale {scale}: a frame, {title}", gap, "ms", TWENTY_A_SECOND)
        for title, gap in summary(gaps)
    ]
    with context.offscreen():
        for fish in (500, 10_000):
            for title, cost in summary(frame_cost(session("koi", fish=fish))):
                met.append(report(f"{fish} koi: CPU a frame, {title}", cost, "ms", HALF_A_FRAME))
        for scale in (1, 0.5):
            cost = drawing_time(session("koi"), scale)
            report(f"off screen at scale {scale}: a frame", cost, "ms")
        print(gpu.describe())
    return all(met)


def summary(samples: np.ndarray | list[float]) -> list[tuple[str, float]]:
    return [("mean", np.mean(samples)), ("95th percentile", np.percentile(samples, 95))]


if __name__ == "__main__":
    sys.exit(not main())
