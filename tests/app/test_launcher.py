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

from pondlight.app import keeping
from pondlight.app.player import backdrop
from pondlight.core.inputs import Hand, Person
from pondlight.inputs.camera import Camera
from pondlight.scenes import SCENES

TANK = SCENES["tank"]


def second_card(player):
    """Find the middle of the tank's card by moving the focus to it."""
    player.frame(0.05)
    press(player, "right")
    rows, columns = (abs(seen(player) - (255, 212, 102)).max(axis=2) < 6).nonzero()
    press(player, "left")
    return int(columns.mean()), int(rows.min() + rows.max()) // 2


def test_keys_mouse_a_hand_and_a_touch_each_open_a_scene_and_the_water_lives_meanwhile(play):
    player = play(room := Room(), plan=backdrop(), launcher=True)
    x, y = second_card(player)
    assert player.show.session.time > 0

    def by_hand():
        room.people = (Person(1, hands=(Hand(x / 640, y / 360),)),)
        for _ in range(19):
            player.frame(0.2)
        room.people = ()

    def by_touch():
        room.taps = ((x / 640, y / 360),)
        player.frame(0.02)

    at_desk = lambda: press(player, "right", "return"), lambda: click(player, x, y)
    for way in (*at_desk, by_hand, by_touch):
        way()
        assert (player.show.scene.name, player.menus.top) == ("tank", None)
        press(player, "escape")
        choose(player, "All scenes")
        assert player.menus.in_launcher


def test_going_from_scene_to_scene_leaks_nothing(play):
    player = play(plan=backdrop(), launcher=True)
    worlds = weakref.WeakSet()

    def tour():
        for scene in (*SCENES.values(), None):
            player.play(scene)
            press(player, "tab", "f1")
            worlds.add(player.show.session.world)
        gc.collect()
        kinds = gl.glIsTexture, gl.glIsBuffer, gl.glIsProgram, gl.glIsFramebuffer
        alive = [sum(map(bool, map(is_kind, range(1, 3000)))) for is_kind in kinds]
        return alive, len(worlds), threading.active_count(), len(os.listdir("/dev/fd"))  # noqa: PTH208

    first = tour()
    assert tour() == first and first[1] == 1


def test_the_answer_about_the_camera_and_the_volume_are_remembered(play):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        player = play(camera, plan=backdrop(), launcher=True)
        assert keeping.Preferences().now.camera == "ask"
        press(player, "down")
        choose(player, "Use the camera")
        assert camera.on and keeping.Preferences().now.camera == "on"
        press(player, "right", "return", "left", "escape", "m", "f2")
    assert dict(keeping.Preferences().now) == {"volume": 75, "mute": True, "camera": "off"}


@pytest.mark.parametrize(
    ("keys", "answer"),
    [(("up", "return"), "on"), (("f2",), "on"), (("space",), "off"), (("escape",), "off")],
)
def test_the_first_camera_scene_asks_once_and_only_a_yes_turns_it_on(play, keys, answer):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        player = play(camera, plan=backdrop(), launcher=True)
        player.play(TANK)
        assert not player.menus.top
        player.play(SCENES["littlefish"])
        player.frame(0.05)
        assert player.menus.top.title == "Use the camera?" and not camera.on
        assert player.show.session.time > 0  # or --seconds would never end
        press(player, *keys)
        assert (camera.on, keeping.Preferences().now.camera) == (answer == "on", answer)
        assert not player.menus.top
        player.play(SCENES["littlefish"])
        assert not player.menus.top and camera.on == (answer == "on")


def test_leaving_with_the_question_open_is_no_answer(play):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        play(camera, plan=backdrop(), launcher=True).play(SCENES["littlefish"])
        play()
    assert keeping.Preferences().now.camera == "ask"


def test_the_camera_menu_turns_it_off(play):
    with closing(Camera("no such camera", ("hands",), on=True)) as camera:
        player = play(camera)
        press(player, "escape")
        for label in ("Camera", "Set it up", "Turn it off"):
            choose(player, label)
        assert not camera.on and keeping.Preferences().now.camera == "off"


def test_the_tank_is_there_again_at_the_next_start(play):
    player = play(plan=keeping.resume(TANK))
    press(player, "h")
    click(player, 320, 150)
    state = player.show.session.state()
    play()
    assert play(plan=keeping.resume(TANK)).show.session.state() == state


def test_it_is_saved_in_passing_and_a_damaged_save_falls_back(play, home):
    player = play(plan=keeping.resume(TANK))
    player.frame(31)
    time = player.show.session.world.time
    player.frame(31)
    (newest := home / "data/tank/tank-2.json").write_text('{"format": "pondl')
    plan = keeping.resume(TANK)
    assert plan.world.time == time
    assert "tank-2.json is cut off" in plan.notices[0] and "last good copy" in plan.notices[0]
    for _ in range(4):
        plan.keep(plan.world)
    assert newest.read_text() == '{"format": "pondl'
    assert len(list(newest.parent.iterdir())) == 3


def test_restarting_a_kept_tank_asks_first(play):
    player = play(plan=keeping.resume(TANK))
    world = player.show.session.world
    press(player, "escape")
    choose(player, "Restart")
    press(player, "return")
    assert player.show.session.world is world
    choose(player, "Restart")
    choose(player, "Yes, replace them")
    assert player.show.session.world is not world


def test_the_tank_freezes_steps_and_hurries(play):
    player = play(plan=keeping.resume(TANK))
    world = player.show.session.world

    def steps(*keys):
        before = world.steps
        press(player, *keys)
        return world.steps - before

    assert [steps("p"), steps("n"), steps("n"), steps("q"), steps("p")] == [0, 1, 1, 0, 3]
    steps("f")
    assert player.show.pace == 4 and steps("q") > 3


def test_presets_are_the_toml_that_config_reads(play, home, tmp_path):
    player = play()
    press(player, "escape")
    choose(player, "Settings")
    choose(player, "Save as a preset")
    (path,) = (home / "data/presets/littlefish").iterdir()
    assert player.show.scene.settings().changed_by_file(path).fish == 20
    (dropped := tmp_path / "crowd.toml").write_text("fish = 77")
    send(player, pygame.DROPFILE, file=str(dropped))
    assert player.show.session.state()["stats"]["alive"] == 77
    dropped.write_text("fsh = 1")
    send(player, pygame.DROPFILE, file=str(dropped))
    assert any('Did you mean "fish"?' in notice for notice in player.hud.notices)
    press(player, "escape")
    for label in ("Settings", "Load a preset", "preset-1"):
        choose(player, label)
    assert player.show.session.state()["stats"]["alive"] == 20


@pytest.mark.parametrize("version", [1, 2])
def test_preferences_of_version_1_open_and_newer_ones_are_left_alone(home, version):
    (path := home / "data/preferences/preferences-1.json").parent.mkdir(parents=True)
    kept = {"volume": 30, "mute": True, "camera": "on"}
    path.write_text(
        text := json.dumps({"format": "pondlight-preferences", "version": version} | kept)
    )
    preferences = keeping.Preferences()
    assert (dict(preferences.now) == kept) == (version == 1) == (not preferences.problems)
    preferences.change("volume", 5)
    preferences.store()
    assert path.read_text() == text
