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

from pondlight.app.persistence.resume import resume
from pondlight.app.window.live_sources import LiveSources
from pondlight.core.inputs import Hand, Inputs, Person
from pondlight.gfx.context import sdl
from pondlight.inputs.camera import Camera
from pondlight.inputs.source import Status
from pondlight.inputs.vision.sources import LiveTracking
from pondlight.scenes import SCENES


def mouths(app):
    return list(app.runner.session.world.visitors.present.values())


def test_escape_pauses_and_resumes(play):
    app = play()
    press(app, "escape", "space", "escape", "down", "down")
    paused_at = app.runner.session.world.time
    app.frame(0.1)
    assert app.runner.session.world.time == paused_at
    press(app, "escape")
    assert app.runner.session.world.time > paused_at
    assert not mouths(app)  # the menu's keys did not reach the scene


def test_a_setting_changed_in_the_menu_survives_a_restart(play):
    lines = []
    app = play(record=lines.append)
    app.frame(0.2)
    press(app, "escape")
    choose(app, "Settings")
    press(app, "right", "escape")
    choose(app, "Restart")
    assert app.runner.session.world.time < 0.1
    assert len(app.runner.session.state()["fish"]) > 20
    assert '"end": true' in lines[-1]


def test_restart_keeps_to_the_stage_that_was_just_solved(play):
    app = play(config=resume(SCENES["orbs"]))
    Mouse(app.runner.session).solve()
    assert app.runner.session.world.finished
    press(app, "escape")
    choose(app, "Restart")
    world = app.runner.session.world
    assert (world.index, world.finished, len(world.best)) == (0, False, 1)


def test_restart_keeps_to_the_cube_that_was_dealt_last(play):
    app = play(config=start("cubed").config)
    world = app.runner.session.world
    world.phase, world.phase_time = "result", 9
    press(app, "f", "escape")
    choose(app, "Restart")
    assert app.runner.session.world.cube_seed == world.cube_seed != world.seed


def test_the_tab_panel_changes_settings_and_keeps_its_clicks(play):
    app = play()
    press(app, "tab")
    app.frame(0.05)
    click(app, 520, 44)
    assert app.runner.session.world.settings.speed > 6
    assert not mouths(app)
    click(app, 100, 200)
    assert mouths(app)[0].gape > 0


def test_f12_saves_the_scene_without_the_interface(play, home):
    app = play()
    press(app, "f1", "f12", "f12")
    first, _ = sorted((home / "pictures").iterdir())
    saved = np.asarray(Image.open(first))
    assert saved.shape == (360, 640, 3)
    assert saved[60:300, 200:440, 1].mean() > seen(app)[60:300, 200:440, 1].mean() + 40


def test_the_mark_shows_exactly_while_a_camera_is_on(play):
    def lamp():
        red, green, _ = seen(app)[15, 16]
        return red > 200 and green < 130

    app = play(room := Room())
    assert lamp()
    press(app, "escape")
    assert lamp()
    room.status = Status()
    assert not lamp()


def test_a_parked_mouse_is_no_mouth_while_a_camera_watches(play):
    for sources, expected in ((), 1), ((Room(),), 0):
        app = play(*sources)
        send(app, pygame.MOUSEMOTION, pos=(100, 100))
        assert len(mouths(app)) == 1
        for _ in range(12):
            app.frame(0.2)
        assert len(mouths(app)) == expected


def rest_a_hand(app, room, y):
    room.people = ()
    for step in range(22):
        room.people = (Person(1, hands=(Hand(0.5, y),)),) * (step > 11)
        app.frame(0.2)


def test_a_hovering_hand_works_the_pause_menu_but_cannot_quit_or_start_the_camera(play):
    with closing(Camera("no such camera", ("hands",), on=False)) as camera:
        app = play(room := Room(), camera)
        press(app, "escape")
        menu, height = app.menus.top.menu, app.display.canvas.screen.height
        rows = {menu.items[at].label: row.middle[1] / height for at, row in menu._rows.items()}
        for label in "Quit", "Use the camera":
            rest_a_hand(app, room, rows[label])
        assert app.running and not camera.on and app.menus.top.title == "Paused"
        rest_a_hand(app, room, rows["Resume"])
    assert app.menus.top is None


def test_a_hand_in_a_film_does_not_work_menus(footage):
    with closing(LiveTracking(footage / "hands/walk.mkv", ("hands",))) as film:
        while not any(person.hands for person in film.poll(0, 1).people):
            time.sleep(0.02)
        assert LiveSources([film]).for_window(lambda it: it.poll(0, 1)) == Inputs()


def test_with_no_camera_the_scene_plays_on_and_says_so(play):
    with closing(Camera("no such camera", ("faces",), on=False)) as camera:
        app = play(camera)
        assert camera.status == Status()  # off until it is chosen
        press(app, "f2")
        while not camera.status.failed:
            time.sleep(0.05)
        click(app, 100, 200)
        assert any("camera" in notice and "mouse" in notice for notice in app.hud.notices)
        assert mouths(app)
        app.restart()
        app.frame(0.1)
        assert camera.status.failed and not any("mouse" in notice for notice in app.hud.notices)


def test_a_pad_steers_gapes_and_works_the_menu(play):
    app, library = play(), sdl()
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    pad = ctypes.c_void_p(library.SDL_JoystickOpen(library.SDL_JoystickAttachVirtual(1, 6, 15, 0)))

    def tap(button):
        for state in (1, 0):
            library.SDL_JoystickSetVirtualButton(pad, button, state)
            app.frame(0.05)

    app.frame(0.05)
    library.SDL_JoystickSetVirtualAxis(pad, 0, -32768)
    app.frame(0.2)
    tap(pygame.CONTROLLER_BUTTON_A)
    assert mouths(app)[0].x < 0.48 and mouths(app)[0].gape > 0.5
    for button in ("START", "DPAD_UP", "A"):
        tap(getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
    assert not app.running


def test_a_ready_preset_keeps_the_tanks_habitat(play):
    app = play(config=start("tank", habitat="reef").config)
    app.menus.choose_preset()
    choose(app, "slow-lives")
    assert (app.runner.settings.habitat, app.runner.settings.slowness) == ("reef", 3000)
