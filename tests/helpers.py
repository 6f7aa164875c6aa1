"""Running the product as a user does, and making its input."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.core.inputs import Hand, Inputs, Mouth, Person
from pondlight.scenes import SCENES

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "pondlight"]
HEADER = {"format": "pondlight-recording", "version": 1}


def environment(**changes):
    """This machine's environment, with no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    return {name: value for name, value in os.environ.items() if name not in hidden} | changes


def pondlight(*arguments, cwd=None, **env):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, cwd=cwd, env=environment(**env), timeout=300
    )


def succeeds(*arguments, **options):
    done = pondlight(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments, **options):
    done = pondlight(*arguments, **options)
    assert done.returncode != 0
    assert done.stdout == ""
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def write_recording(path, *moments, **header):
    path.write_text("".join(json.dumps(line) + "\n" for line in (HEADER | header, *moments)))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def start(name, seed=1, aspect=16 / 9, sources=(), bots=0, record=None, **settings):
    scene = SCENES[name]
    config = RunConfig(
        scene, scene.settings().changed(settings), seed, list(sources), bots, record=record
    )
    return Session(config, aspect)


def run(session, seconds, inputs=None):
    """Advance with fixed Inputs, or Inputs as a function of time. Return the events."""
    events = []
    for _ in range(round(seconds * 60)):
        now = inputs(session.world.time) if callable(inputs) else inputs
        events += session.step(now or Inputs())
    return events


def wait_for(condition):
    """Return a condition's first true answer. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + 120
    while not (answer := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return answer


def run_until(session, condition):
    """Step until something that another thread brings about, such as noticing a saved file."""
    for _ in range(3000):
        if condition():
            return
        session.step()
        time.sleep(0.01)
    raise AssertionError("it never happened")


def run_in_child(link, code):
    link.send(link.receive() + 1)
    exec(code)


def standing(number, x):
    """A whole person, with one hand up."""
    joints = {"nose": (x, 0.22, 1.0)}
    for side, way in ("left", -1), ("right", 1):
        parts = {"shoulder": (0.05, 0.34), "elbow": (0.1, 0.42), "wrist": (0.14, 0.4 - 0.14 * way)}
        parts |= {"hip": (0.03, 0.6), "knee": (0.04, 0.76), "ankle": (0.045, 0.92)}
        joints |= {f"{side}_{part}": (x + way * out, y, 1.0) for part, (out, y) in parts.items()}
    hands = tuple(Hand(*joints[f"{side}_wrist"][:2]) for side in ("left", "right"))
    return Person(number, Mouth(x, 0.26), hands, joints)


def distances(state, x, y, aspect=16 / 9):
    """Each fish's distance from a place on the stage, in stage heights."""
    return np.array([np.hypot((f["x"] - x) * aspect, f["y"] - y) for f in state["fish"]])
