"""Reduced motion changes what is drawn, and never what happens."""

from unittest.mock import patch

import numpy as np
import pytest
from helpers import start
from playing import choose, press

from pondlight.app.persistence.preferences import Preferences
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.gfx.camera import camera_uniforms
from pondlight.gfx.view import Painter


def camera_path(gpu, session, reduced, seconds, events=()):
    """Return where the view looks from, now and after each of three waits."""
    target, path = gpu.layer((64, 36)), []
    with Painter(session.config.scene, session.world) as painter:
        painter.view.reduced_motion = reduced
        for steps in 1, *[round(20 * seconds)] * 3:
            for _ in range(steps):
                painter.observe([*session.step(Inputs()), *events * bool(path)])
            with patch(f"{painter.kind.__module__}.camera_uniforms", wraps=camera_uniforms) as spy:
                painter.draw(target)
            path.append(spy.call_args.args[0].eye)
    return np.array(path)


@pytest.mark.parametrize(
    ("name", "settings", "seconds"),
    [("koi", {"fish": 0}, 12), ("cubed", {}, 1), ("orbs", {"stage": 1}, 0.6)],
)
def test_no_camera_moves_by_itself_and_the_world_is_the_same(gpu, name, settings, seconds):
    usual, steady = start(name, **settings), start(name, **settings)
    assert np.ptp(camera_path(gpu, usual, False, seconds), axis=0).max() > 0.3
    assert np.ptp(camera_path(gpu, steady, True, seconds), axis=0).max() < 1e-4
    assert usual.world.state() == steady.world.state()


def test_cubed_does_not_shake(gpu):
    path = camera_path(gpu, start("cubed"), True, 0.1, [Event("snapped", 0, {})])
    assert np.ptp(path, axis=0).max() < 1e-4


def test_the_menu_turns_it_on_and_it_is_kept(play):
    app = play()
    press(app, "escape")
    choose(app, "Controls and text")
    choose(app, "Reduced motion")
    assert app.runner.painter.view.reduced_motion and app.display.canvas.lively(5) == 0
    play()
    assert Preferences().now.reduced_motion
