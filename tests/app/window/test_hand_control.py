"""Menus by hand, the pause gesture and "Step back", in the real app."""

import time
from contextlib import closing
from dataclasses import replace

import pytest
from helpers import start
from inputs.vision.pretend_camera import install
from playing import Room, seen
from visitors import ASPECT, ON_HEAD, RAISED, tracked, visitor

from pondlight.app.window.app import backdrop
from pondlight.core.inputs import Hand, Inputs
from pondlight.game import gestures
from pondlight.inputs.camera import Camera
from pondlight.scenes import SCENES


def wait(app, seconds):
    for _ in range(round(seconds / 0.1)):
        app.advance(0.1, float("inf"))


def watch(app, camera, frames):
    """Run the launcher until the camera has shown someone in so many frames. Yield that person."""
    app.frame(0.05)
    last, shown, count = time.perf_counter(), None, 0
    for _ in range(6000):
        time.sleep(0.02)
        now = time.perf_counter()
        app.advance(min(now - last, 0.1), float("inf"))
        last, people = now, camera.poll(0, ASPECT).people
        if people and camera.seen is not shown:
            shown, count = camera.seen, count + 1
            yield people[0]
        if count == frames:
            return
    pytest.fail("the camera showed nobody")


@pytest.mark.parametrize("crowd_model", [True, False], ids=["BodyPix", "no BodyPix"])
def test_a_man_with_his_arms_down_chooses_nothing(
    play, cases, bodypix, without_bodypix, crowd_model, monkeypatch, tmp_path
):
    install(monkeypatch, cases / "people/standing-arms-down.mp4", tmp_path)
    if not crowd_model:
        monkeypatch.setenv("PONDLIGHT_MODELS", str(without_bodypix))
    with closing(Camera(None, ("hands",), on=True)) as camera:
        app, hands = play(camera, config=backdrop(), launcher=True), 0
        for man in watch(app, camera, 60):
            hands += len(man.hands)
            assert app.menus.in_launcher and app.menus.top.hand is None
    assert hands


def test_a_child_reaches_every_card_without_walking(play, cases, bodypix, monkeypatch, tmp_path):
    install(monkeypatch, cases / "people/child-size.mp4", tmp_path)
    with closing(Camera(None, ("hands",), on=True)) as camera:
        app, arms, pointing = play(camera, config=backdrop(), launcher=True), [], None
        for child in watch(app, camera, 200):
            body = gestures.shoulders(child, ASPECT)
            hands = gestures.hand_offsets(child, body, ASPECT) if body else ()
            arms += [abs(complex(abs(it.real) - 0.5, it.imag)) for it in hands]
            if app.menus.top and app.menus.top.hand and app.hands.pointer.sure:
                pointing = child
                break
    assert pointing

    # The clip visits few cards, so the child's hand is steered to each, within its arm's length.
    x, y, width = gestures.shoulders(pointing, ASPECT)
    arm = 0.8 * sorted(arms)[len(arms) // 2]
    app = play(room := Room(), config=backdrop(), launcher=True)
    app.frame(0.05)
    menu, hand = app.menus.top.menu, 0.3 - 0.3j  # from the right shoulder
    for card in (*range(len(SCENES)), 1):
        for _ in range(10):
            place = Hand(x + (0.5 + hand.real) * width / ASPECT, y + hand.imag * width)
            room.people = (replace(pointing, hands=(place,)),)
            wait(app, 0.1)
            if at := app.menus.top.hand:
                hand += (complex(*menu._rows[card].middle) - complex(*at)) / 1200
                hand *= min(1, arm / abs(hand))
        assert menu.focus == card
    wait(app, 1)
    assert app.runner.scene.name == "tank"


def test_hands_on_the_head_pause_every_scene_and_that_person_can_leave(play):
    for name in SCENES:
        app = play(room := Room(), config=start(name).config)
        room.people = (visitor(1, RAISED, x=0.2), visitor(2, ON_HEAD))
        wait(app, 1.5)
        assert not app.menus.top and app.hands.pause_prompt in app.offered_prompts
        wait(app, 0.7)
        assert app.menus.top.title == "Paused", name
    app.frame(0.05)
    menu, hand = app.menus.top.menu, 0.55 - 0.6j
    row = menu._rows[[item.label for item in menu.items].index("All scenes")]
    for _ in range(30):
        room.people = (visitor(1, RAISED, x=0.2), visitor(2, (hand,)))
        wait(app, 0.1)
        if app.menus.in_launcher:
            return
        if at := app.menus.top.hand:
            hand += (complex(*row.middle) - complex(*at)) / 1500
    pytest.fail("it never left")


def test_a_camera_looks_for_the_gesture_in_cubed_whose_world_still_sees_nobody(play, monkeypatch):
    with closing(Camera("no such camera", (), on=False)) as camera:
        monkeypatch.setattr(camera, "poll", lambda *_: Inputs(people=(visitor(1, ON_HEAD),)))
        app = play(camera, config=start("cubed").config)
        wait(app, 1)
        assert "hands" in camera.find and app.runner.session.inputs.people == ()
        before = seen(app)
        wait(app, 0.8)
        ring = (slice(130, 200), slice(280, 320))  # its left half, which fills last
        lit = [
            (abs(it[ring] - (255, 212, 102)).max(axis=2) < 9).sum() for it in (before, seen(app))
        ]
        assert lit[1] > lit[0] + 100
        wait(app, 0.4)
        assert app.menus.top.title == "Paused"


@pytest.mark.parametrize("name", ["koi", "frenzy", "odd-one-out", "tank", "littlefish"])
def test_a_close_up_is_told_to_step_back_unless_they_can_play(play, cases, bodypix, name):
    _, frames = tracked(cases / "people/close-up.mp4", "bodies", every=2)
    app = play(room := Room(), config=start(name).config)
    for room.people in frames:
        wait(app, 0.1)
    assert app.hands.too_near == (name != "littlefish")
    room.people = (replace(frames[-1][0], hands=(Hand(0.8, 0.5),)),)
    wait(app, 0.2)
    assert not app.hands.too_near
