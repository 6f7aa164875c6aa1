"""The window's loop, one frame at a time, on real GL with SDL's own events and virtual pads."""

import ctypes
import time
from contextlib import closing

import numpy as np
import pygame
from helpers import start
from PIL import Image
from playing import Room, choose, click, press, seen, send
from scenes.orbs.players import Mouse

from pondlight.app import keeping
from pondlight.app.senses import Senses
from pondlight.core.inputs import Hand, Person
from pondlight.gfx.context import sdl
from pondlight.inputs.camera import Camera
from pondlight.inputs.source import Status
from pondlight.inputs.vision.sources import LiveTracking
from pondlight.scenes import SCENES


def mouths(player):
    return list(player.show.session.world.visitors.present.values())


def test_escape_pauses_and_resumes(play):
    player = play()
    press(player, "escape", "space", "escape", "down", "down")
    paused_at = player.show.session.world.time
    player.frame(0.1)
    assert player.show.session.world.time == paused_at
    press(player, "escape")
    assert player.show.session.world.time > paused_at
    assert not mouths(player)  # the menu's keys did not reach the scene


def test_a_setting_changed_in_the_menu_survives_a_restart(play):
    lines = []
    player = play(record=lines.append)
    player.frame(0.2)
    press(player, "escape")
    choose(player, "Settings")
    press(player, "right", "escape")
    choose(player, "Restart")
    assert player.show.session.world.time < 0.1
    assert len(player.show.session.state()["fish"]) > 20
    assert '"end": true' in lines[-1]


def test_restart_keeps_to_the_stage_that_was_just_solved(play):
    player = play(plan=keeping.resume(SCENES["orbs"]))
    Mouse(player.show.session).solve()
    assert player.show.session.world.finished
    press(player, "escape")
    choose(player, "Restart")
    world = player.show.session.world
    assert (world.index, world.finished, len(world.best)) == (0, False, 1)


def test_restart_keeps_to_the_cube_that_was_dealt_last(play):
    player = play(plan=start("cubed").plan)
    world = player.show.session.world
    world.phase, world.phase_time = "result", 9
    press(player, "f", "escape")
    choose(player, "Restart")
    assert player.show.session.world.cube_seed == world.cube_seed != world.seed


def test_the_tab_panel_changes_settings_and_keeps_its_clicks(play):
    player = play()
    press(player, "tab")
    player.frame(0.05)
    click(player, 520, 44)
    assert player.show.session.world.settings.speed > 6
    assert not mouths(player)
    click(player, 100, 200)
    assert mouths(player)[0].gape > 0


def test_f12_saves_the_scene_without_the_interface(play, home):
    player = play()
    press(player, "f1", "f12", "f12")
    first, _ = sorted((home / "pictures").iterdir())
    saved = np.asarray(Image.open(first))
    assert saved.shape == (360, 640, 3)
    assert saved[60:300, 200:440, 1].mean() > seen(player)[60:300, 200:440, 1].mean() + 40


def test_the_mark_shows_exactly_while_a_camera_is_on(play):
    def lamp():
        red, green, _ = seen(player)[15, 16]
        return red > 200 and green < 130

    player = play(room := Room())
    assert lamp()
    press(player, "escape")
    assert lamp()
    room.status = Status()
    assert not lamp()


def test_a_parked_mouse_is_no_mouth_while_a_camera_watches(play):
    for sources, expected in ((), 1), ((Room(),), 0):
        player = play(*sources)
        send(player, pygame.MOUSEMOTION, pos=(100, 100))
        assert len(mouths(player)) == 1
        for _ in range(12):
            player.frame(0.2)
        assert len(mouths(player)) == expected


def rest_a_hand(player, room, y):
    room.people = ()
    for step in range(22):
        room.people = (Person(1, hands=(Hand(0.5, y),)),) * (step > 11)
        player.frame(0.2)


def test_a_hovering_hand_works_the_pause_menu_but_cannot_quit_or_start_the_camera(play):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        player = play(room := Room(), camera)
        press(player, "escape")
        for y in (0.86, 0.59):
            rest_a_hand(player, room, y)
        assert player.running and not camera.on and player.menus.top.title == "Paused"
        rest_a_hand(player, room, 0.23)
    assert player.menus.top is None


def test_a_hand_in_a_film_does_not_work_menus(footage):
    with closing(LiveTracking(footage / "hands/walk.mkv", ("hands",))) as film:
        while not any(person.hands for person in film.poll(0, 1).people):
            time.sleep(0.02)
        assert Senses([film]).hand(0, 1) == (None, False)


def test_with_no_camera_the_scene_plays_on_and_says_so(play):
    with closing(Camera("no such camera", ("faces",), on=False)) as camera:
        player = play(camera)
        assert camera.status == Status()  # off until it is chosen
        press(player, "f2")
        while not camera.status.failed:
            time.sleep(0.05)
        click(player, 100, 200)
    assert any("camera" in notice and "mouse" in notice for notice in player.hud.notices)
    assert mouths(player)


def test_a_pad_steers_gapes_and_works_the_menu(play):
    player, library = play(), sdl()
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    pad = ctypes.c_void_p(library.SDL_JoystickOpen(library.SDL_JoystickAttachVirtual(1, 6, 15, 0)))

    def tap(button):
        for state in (1, 0):
            library.SDL_JoystickSetVirtualButton(pad, button, state)
            player.frame(0.05)

    player.frame(0.05)
    library.SDL_JoystickSetVirtualAxis(pad, 0, -32768)
    player.frame(0.2)
    tap(pygame.CONTROLLER_BUTTON_A)
    assert mouths(player)[0].x < 0.48 and mouths(player)[0].gape > 0.5
    for button in ("START", "DPAD_UP", "A"):
        tap(getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
    assert not player.running
