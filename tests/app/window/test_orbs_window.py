"""Orbs in a real window, worked by xdotool."""

import json
import signal

import numpy as np
from desk import HEIGHT, WIDTH

from pondlight.scenes.orbs.cameras import screen_camera
from pondlight.scenes.orbs.catalogue import ENTRIES


def test_a_drag_solves_the_first_stage_and_the_logbook_keeps_it(desk, home):
    stage = ENTRIES[0].stage
    camera = screen_camera(stage, WIDTH / HEIGHT)
    (x, y), goal = (
        np.rint(np.multiply(camera.point(it.at), (WIDTH, HEIGHT))).astype(int)
        for it in stage.modules
    )
    words = "play", "orbs", "--size", f"{WIDTH}x{HEIGHT}"
    with desk.playing(*words, shown=lambda screen: screen[y, x].min() > 200) as game:
        desk.do("mousemove", x, y, "mousedown", 1, "mousemove", *goal, "mouseup", 1)
        desk.wait_until(lambda screen: np.sum((screen == (255, 212, 102)).all(axis=2)) > 2000)
        game.send_signal(signal.SIGINT)
    assert json.loads((home / "data/orbs/logbook-1.json").read_text())["best"] == {"first-light": 1}
