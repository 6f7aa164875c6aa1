"""The launcher, and what the window keeps from one start to the next."""

import gc
import json
import os
import threading
import weakref
from contextlib import closing

import pygame
import pytest
from OpenGL import GL as gl
from playing import Room, choose, click, press, seen, send

from pondlight.app.persistence.preferences import Preferences
from pondlight.app.persistence.resume import resume
from pondlight.app.window.app import backdrop
from pondlight.core.inputs import Hand, Person
from pondlight.inputs.camera import Camera
from pondlight.scenes import SCENES

TANK = SCENES["tank"]

UNTOUCHED = dict.fromkeys(("music", "effects", "ambience", "text_size", "game_speed"), 100)
UNTOUCHED |= {"reduced_motion": False, "language": "auto"}


def second_card(app):
    """Find the middle of the tank's card by moving the focus to it."""
    app.frame(0.05)
    press(app, "right")
    rows, columns = (abs(seen(app) - (255, 212, 102)).max(axis=2) < 6).nonzero()
    press(app, "left")
    return int(columns.mean()), int(rows.min() + rows.max()) // 2


def test_keys_mouse_a_hand_and_a_touch_each_open_a_scene_and_the_water_lives_meanwhile(play):
    app = play(room := Room(), config=backdrop(), launcher=True)
    x, y = second_card(app)
    assert app.runner.session.time > 0

    def by_hand():
        room.people = (Person(1, hands=(Hand(x / 640, y / 360),)),)
        for _ in range(19):
            app.frame(0.2)
        room.people = ()

    def by_touch():
        room.taps = ((x / 640, y / 360),)
        app.frame(0.02)

    at_desk = lambda: press(app, "right", "return"), lambda: click(app, x, y)
    for way in (*at_desk, by_hand, by_touch):
        way()
        assert (app.runner.scene.name, app.menus.top) == ("tank", None)
        press(app, "escape")
        choose(app, "All scenes")
        assert app.menus.in_launcher


def test_going_from_scene_to_scene_leaks_nothing(play, monkeypatch):
    # A buffer counts once it is filled, and the seed chooses what grows behind the launcher.
    monkeypatch.setattr("pondlight.app.window.app.new_seed", lambda: 1)
    app = play(config=backdrop(), launcher=True)
    worlds = weakref.WeakSet()

    def tour():
        for scene in (*SCENES.values(), None):
            app.play(scene)
            press(app, "tab", "f1")
            worlds.add(app.runner.session.world)
        gc.collect()
        kinds = gl.glIsTexture, gl.glIsBuffer, gl.glIsProgram, gl.glIsFramebuffer
        alive = [sum(map(bool, map(is_kind, range(1, 3000)))) for is_kind in kinds]
        return alive, len(worlds), threading.active_count(), len(os.listdir("/dev/fd"))  # noqa: PTH208

    first = tour()
    assert tour() == first and first[1] == 1


def test_the_answer_about_the_camera_and_the_volume_are_remembered(play):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        app = play(camera, config=backdrop(), launcher=True)
        assert Preferences().now.camera == "ask"
        press(app, "down")
        choose(app, "Use the camera")
        assert camera.on and Preferences().now.camera == "on"
        press(app, "right", "return")
        choose(app, "Sound")
        press(app, "left", "escape", "escape", "m", "f2")
    assert dict(Preferences().now) == UNTOUCHED | {
        "volume": 75,
        "mute": True,
        "camera": "off",
        "microphone": "ask",
    }


@pytest.mark.parametrize(
    ("keys", "answer"),
    [(("up", "return"), "on"), (("f2",), "on"), (("space",), "off"), (("escape",), "off")],
)
def test_the_first_camera_scene_asks_once_and_only_a_yes_turns_it_on(play, keys, answer):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        app = play(camera, config=backdrop(), launcher=True)
        app.play(TANK)
        assert not app.menus.top
        app.play(SCENES["littlefish"])
        app.frame(0.05)
        assert app.menus.top.title == "Use the camera?" and not camera.on
        assert app.runner.session.time > 0  # or --seconds would never end
        press(app, *keys)
        assert (camera.on, Preferences().now.camera) == (answer == "on", answer)
        assert not app.menus.top
        app.play(SCENES["littlefish"])
        assert not app.menus.top and camera.on == (answer == "on")


def test_leaving_with_the_question_open_is_no_answer(play):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        play(camera, config=backdrop(), launcher=True).play(SCENES["littlefish"])
        play()
    assert Preferences().now.camera == "ask"


def test_the_camera_menu_turns_it_off(play):
    with closing(Camera("no such camera", ("hands",), on=True)) as camera:
        app = play(camera)
        press(app, "escape")
        for label in ("Camera", "Set it up", "Turn it off"):
            choose(app, label)
        assert not camera.on and Preferences().now.camera == "off"


def test_the_tank_is_there_again_at_the_next_start(play):
    app = play(config=resume(TANK))
    press(app, "h")
    click(app, 320, 150)
    state = app.runner.session.state()
    play()
    assert play(config=resume(TANK)).runner.session.state() == state


def test_it_is_saved_in_passing_and_a_damaged_save_falls_back(play, home):
    app = play(config=resume(TANK))
    app.frame(31)
    time = app.runner.session.world.time
    app.frame(31)
    (newest := home / "data/tank/tank-2.json").write_text('{"format": "pondl')
    config = resume(TANK)
    assert config.world.time == time
    assert "tank-2.json is cut off" in config.notices[0] and "last good copy" in config.notices[0]
    for _ in range(4):
        config.save(config.world)
    assert newest.read_text() == '{"format": "pondl'
    assert len(list(newest.parent.iterdir())) == 3


def test_restarting_a_kept_tank_asks_first(play):
    app = play(config=resume(TANK))
    world = app.runner.session.world
    press(app, "escape")
    choose(app, "Restart")
    press(app, "return")
    assert app.runner.session.world is world
    choose(app, "Restart")
    choose(app, "Yes, replace them")
    assert app.runner.session.world is not world


def test_the_tank_freezes_steps_and_hurries(play):
    app = play(config=resume(TANK))
    world = app.runner.session.world

    def steps(*keys):
        before = world.steps
        press(app, *keys)
        return world.steps - before

    assert [steps("p"), steps("n"), steps("n"), steps("q"), steps("p")] == [0, 1, 1, 0, 3]
    steps("f")
    assert app.runner.pace == 4 and steps("q") > 3


def test_presets_are_the_toml_that_config_reads(play, home, tmp_path):
    app = play()
    press(app, "escape")
    choose(app, "Settings")
    choose(app, "Save as a preset")
    (path,) = (home / "data/presets/littlefish").iterdir()
    assert app.runner.scene.settings().changed_by_file(path).fish == 20
    (dropped := tmp_path / "crowd.toml").write_text("fish = 77")
    send(app, pygame.DROPFILE, file=str(dropped))
    assert app.runner.session.state()["stats"]["alive"] == 77
    dropped.write_text("fsh = 1")
    send(app, pygame.DROPFILE, file=str(dropped))
    assert any('Did you mean "fish"?' in notice for notice in app.hud.notices)
    press(app, "escape")
    for label in ("Settings", "Load a preset", "preset-1"):
        choose(app, label)
    assert app.runner.session.state()["stats"]["alive"] == 20


@pytest.mark.parametrize("version", [1, 2, 4])
def test_older_preferences_open_and_newer_ones_are_left_alone(home, version):
    (path := home / "data/preferences/preferences-1.json").parent.mkdir(parents=True)
    kept = {"volume": 30, "mute": True, "camera": "on"}
    path.write_text(
        text := json.dumps({"format": "pondlight-preferences", "version": version} | kept)
    )
    preferences = Preferences()
    assert (
        (dict(preferences.now) == kept | UNTOUCHED | {"microphone": "ask"})
        == (version < 3)
        == (not preferences.problems)
    )
    preferences.change("volume", 5)
    preferences.store()
    assert path.read_text() == text
