"""How the tank shows each state, judged by where colour lands."""

import numpy as np
import pytest
from helpers import run, start

from pondlight.core.inputs import Inputs
from pondlight.gfx.view import Painter
from pondlight.scenes.tank.overlay import TankOverlay
from pondlight.scenes.tank.records import ADULT
from pondlight.ui.canvas import Canvas

SIZE = 960, 540


@pytest.fixture
def watch(gpu):
    """A tank with one pearl goldfish hovering in the middle, and a way to look at it."""
    session = start("tank", fish=1, feeder=False, aging=False)
    fish, world, target = session.world.fish, session.world, gpu.layer(SIZE)
    fields = {"x": world.width / 2, "y": 3, "z": 0, "stage": ADULT, "size": 1, "food": 40}
    fields |= {"color": 2, "pattern": 0, "shape": 1, "yaw": 0, "mood_x": 1, "mood_left": 999}
    for name, value in fields.items():
        fish[name] = value
    with Painter(session.config.scene, world) as painter:

        def look(seconds=1.5, inputs=None):
            """Return the flank's colour and the whole picture."""
            for step in range(round(seconds * 60)):
                painter.observe(session.step(inputs if inputs and not step else Inputs()))
            painter.draw(target)
            picture = target.read().astype(int)
            x, y = (int(fish[axis][0] * SIZE[1] / world.height) for axis in "xy")
            return picture[y - 4 : y + 4, x + 4 : x + 12].mean(axis=(0, 1)), picture

        yield fish, look


def hue(color):
    red, green, blue = color
    if min(color) > 170 and blue <= red:
        return "pearl"
    return (
        "red"
        if red > 1.7 * green
        else "green"
        if green > 1.3 * max(red, blue)
        else "blue"
        if blue > red + 30
        else "?"
    )


def test_pregnant_is_red_hungry_is_green_and_green_wins(watch):
    fish, look = watch
    hues = [hue(look()[0])]
    fish["pregnancy"] = 6
    hues.append(hue(look()[0]))
    fish["food"] = 9
    hues.append(hue(look()[0]))
    hues.append(hue(look(inputs=Inputs(clicks=((0.545, 3 / 7),)))[0]))
    hues.append(hue(look(3)[0]))
    assert hues == ["pearl", "red", "green", "red", "pearl"]


@pytest.mark.parametrize(("field", "value"), [("pregnancy", 6), ("food", 9)])
def test_each_state_also_has_a_sign_over_the_fish(watch, field, value):
    fish, look = watch

    def sign():
        return np.sum(look()[1][165:195, 465:495, 0] > 220)

    assert sign() == 0
    fish[field] = value
    assert sign() > 80


def test_the_dead_turn_blue_and_belly_up(watch):
    fish, look = watch
    fish["food"] = 0.01
    assert hue(look(1.6)[0]) == "blue"


def test_the_overlay_shows_only_what_is_off_the_graph_on_request_and_the_fish_pointed_at(gpu):
    target, canvas, session = gpu.layer(SIZE), Canvas(gpu), start("tank")
    run(session, 3)

    def drawn(key=None, pointer=None):
        session.step(Inputs(keys=(key,) if key else ()))
        target.clear()
        canvas.begin(target)
        TankOverlay(session.world).draw(canvas, pointer)
        return target.read().any(axis=2)

    assert drawn()[:55, 200:760].mean() > 0.5 and not drawn()[60:].any()
    labels = [drawn(key)[:120, 850:].sum() for key in (None, "h", "b", "g", "a")]
    assert labels[0] == labels[4] == 0 < labels[1]
    assert labels[2:4] == pytest.approx([2 * labels[1], 3 * labels[1]], rel=0.05)
    assert drawn("c")[110:240, 20:300].all() and not drawn("c")[60:].any()
    fish = session.state()["fish"][0]
    assert drawn(pointer=(fish["x"], fish["y"]))[60:].sum() > 30_000
