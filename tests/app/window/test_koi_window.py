"""The koi pond in a real window, under Xvfb, worked by xdotool."""

import json
import signal
import subprocess

import numpy as np
from desk import HEIGHT, WIDTH
from helpers import COMMAND, environment, read_lines, succeeds

FISH_SLIDER = 600, 32


def moon_between(left, right):
    def looks_right(screen):
        columns = np.nonzero(screen[20:55].min(axis=2) > 130)[1]
        return len(columns) > 600 and left < np.median(columns) < right

    return looks_right


def koi_pixels(screen):
    return np.sum(screen[200:340, 120:330].max(axis=2) > 170)


def panel_is_open(screen):
    red, green, _ = np.moveaxis(screen[340:400, 660:760], 2, 0)
    return np.mean((red < 25) & (green > 30)) > 0.9


def test_dragging_orbits_the_camera_and_moves_a_slider(desk, tmp_path):
    take = tmp_path / "take.jsonl"
    command = [*COMMAND, "play", "koi", "--size", f"{WIDTH}x{HEIGHT}", "--record", str(take)]
    command += ["--input", "mouse", "--seed", "1", "--set", "drift=false"]
    env = environment(DISPLAY=desk.display)
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as game:
        try:
            desk.wait_until(moon_between(140, 210))
            desk.do("mousemove", 400, 250, "mousedown", 1, "mousemove", 370, 250)
            desk.wait_until(moon_between(230, 320))
            desk.do("mouseup", 1, "key", "Tab")
            desk.wait_until(lambda screen: panel_is_open(screen) and koi_pixels(screen) > 1000)
            desk.do("mousemove", *FISH_SLIDER, "sleep", 0.3, "mousedown", 1, "sleep", 0.3)
            desk.do("mousemove", 450, FISH_SLIDER[1])
            desk.wait_until(lambda screen: koi_pixels(screen) < 300)
            game.send_signal(signal.SIGINT)
            assert (game.wait(60), game.stderr.read()) == (0, "")
        finally:
            game.kill()
    assert [it["changes"] for it in read_lines(take) if it.get("changes")][-1] == {"fish": 0}
    state = json.loads(succeeds("simulate", "koi", "--input", take))
    assert state["fish"] == []
    assert 0.15 < state["camera"]["yaw"] < 0.2  # the first drag turned it, and the second did not
