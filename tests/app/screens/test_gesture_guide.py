"""Pictures of gestures, in the real app, for someone who cannot read."""

import numpy as np
import pytest
from helpers import start
from playing import Room, press
from visitors import RAISED, visitor

from pondlight.app.screens import gesture_guide
from pondlight.app.window import hand_control
from pondlight.app.window.app import backdrop
from pondlight.ui import gesture_pictures as pictures
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect

HIGH = -0.7 + 1.4j, 0.8 - 0.9j


@pytest.fixture
def shown(monkeypatch):
    """Lets time pass, and returns the pictures in the next frame."""
    drawn = []

    def draw_cue(canvas, cue, seconds):
        drawn.append(cue.picture)
        assert canvas.screen.holds(cue.place[:2])
        assert canvas.screen.holds((cue.place.right, cue.place.bottom))
        pictures.draw_cue(canvas, cue, seconds)

    def after(app, seconds=0.1):
        for _ in range(round(min(seconds, 1) * 10)):
            app.advance(0.1, float("inf"))
        drawn.clear()
        app.draw(seconds)
        return list(drawn)

    for module in gesture_guide, hand_control:
        monkeypatch.setattr(module, "draw_cue", draw_cue)
    return after


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("tank", pictures.close_to_feed),
        ("koi", pictures.step_about),
        ("odd-one-out", pictures.raise_a_hand),
        ("orbs", pictures.grab_and_throw),
    ],
)
def test_a_scene_opens_with_its_first_gesture(play, shown, name, first):
    assert shown(play(Room(), config=start(name).config)) == [first]


def test_the_launcher_shows_how_to_point_only_with_a_camera(play, shown):
    assert shown(play(config=backdrop(), launcher=True)) == []
    assert shown(play(Room(), config=backdrop(), launcher=True)) == [pictures.point_and_rest]


def test_an_aquarium_shows_each_gesture_then_clears_until_a_newcomer(play, shown):
    app = play(room := Room())
    room.people = (visitor(1),)
    turns = [shown(app, seconds) for seconds in (0.1, 9, 9, 9)]
    assert turns == [[pictures.open_wide], [pictures.keep_still], [pictures.wave], []]
    room.people = ()
    assert shown(app, 6) == []
    room.people = (visitor(2),)
    assert shown(app) == [pictures.open_wide]
    press(app, "x")
    assert shown(app) == []


def test_doing_as_frenzy_shows_joins_and_brings_the_next_picture(play, shown):
    app = play(room := Room(), config=start("frenzy").config)
    assert shown(app) == [pictures.raise_a_hand] * 2
    room.people = (visitor(1, HIGH, x=0.3),)
    assert shown(app, 1) == [pictures.swing_up, pictures.raise_a_hand]


def test_doing_as_dominion_shows_joins_and_brings_the_next_picture(play, shown):
    app = play(room := Room(), config=start("dominion").config)
    assert shown(app) == [pictures.raise_a_fist]
    room.people = (visitor(1, RAISED, x=0.1, closed=True),)
    assert shown(app, 0.5) == [pictures.raise_a_fist, pictures.close_to_choose]


def test_every_picture_moves_and_keeps_inside_its_card(gpu):
    target, canvas = gpu.layer((72, 72)), Canvas(gpu)
    for picture in {*pictures.PICTURES.values(), pictures.point_and_rest, pictures.step_back}:
        frames = []
        for seconds in np.arange(0, pictures.LOOP_SECONDS, 0.17):
            target.clear()
            canvas.begin(target)
            pictures.draw_cue(canvas, pictures.Cue(picture, Rect(60, 60, 600, 600)), seconds)
            frames.append(target.read())
        ever = np.max(frames, axis=(0, 3))
        assert np.mean(np.ptp(frames, axis=0).max(axis=2) > 100) > 0.04, picture
        ever[5:-5, 5:-5] = 0
        assert not ever.any(), picture
