"""scripts/flash_check.py is the long form of this, over every scene."""

import runpy

import numpy as np
import pytest
from helpers import ROOT, start

from pondlight.app import offline

check = runpy.run_path(str(ROOT / "scripts/flash_check.py"))
GREY, WHITE, RED = (60, 60, 60), (255, 255, 255), (150, 0, 0)


def failed_rules(frames):
    return [it.share > check["MOST_SHARE"] for it in check["worst_flashing"](frames, 30)]


def blinking(rate, on, off=GREY, side=30):
    """Two seconds of a square, of which 18 pixels a side fill a quarter of a field."""
    for number in range(60):
        frame = np.full((90, 160, 3), off, np.uint8)
        frame[30 : 30 + side, 60 : 60 + side] = on if number * rate % 30 < 15 else off
        yield frame


@pytest.mark.parametrize(
    ("film", "general", "red"),
    [
        ((4, WHITE), True, False),
        ((15, WHITE), True, False),
        ((3, WHITE), False, False),
        ((10, WHITE, GREY, 19), True, False),
        ((10, WHITE, GREY, 16), False, False),
        ((10, (80, 80, 80)), False, False),
        ((10, WHITE, (235, 235, 235)), False, False),
        ((4, RED), False, True),
        ((3, RED), False, False),
    ],
)
def test_the_check_follows_the_rules_on_rate_area_depth_and_red(film, general, red):
    assert failed_rules(blinking(*film)) == [general, red]


def test_a_bout_of_frenzy_does_not_flash_until_a_strobe_is_added(window):
    session = start("frenzy", seed=3, bots=2, bot="hard")
    frames = list(offline.frames(session, 8, (256, 144), 30, lambda done: None, start=6.5))
    assert session.world.recent(1.5, "punch")
    assert failed_rules(frames) == [False, False]
    assert failed_rules(it // (1 + n // 3 % 2) for n, it in enumerate(frames))[0]
