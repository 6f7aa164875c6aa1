"""Plays every scene in the pseudo-language, in which no word is left in plain letters."""

import re
import runpy
from contextlib import closing

import pytest
from helpers import ROOT

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.app.window.app import App
from pondlight.app.window.display import Display
from pondlight.core import messages
from pondlight.core.actions import DEVICES
from pondlight.core.errors import UserError
from pondlight.core.messages import set_language
from pondlight.core.pseudo_language import PSEUDO, lengthened
from pondlight.core.scene import load
from pondlight.core.settings import label
from pondlight.scenes import SCENES
from pondlight.scenes.dominion.rules.cast import SCIENTISTS
from pondlight.scenes.tank import names
from pondlight.ui import prompts
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Menu, Slider

UNTRANSLATED = {  # minions' and fish's own names
    "dominion": {name for it in SCIENTISTS.values() for name in it.minions},
    "tank": names.NAMES,
}
KEY_CAPS = {"WASD", "IJKL", "LB", "RB"}
people = runpy.run_path(str(ROOT / "scripts" / "compare_runs.py"))["people"]


class Reader(Canvas):
    """A canvas that also keeps the lines that it draws."""

    def __init__(self, gpu):
        super().__init__(gpu)
        self.target, self.read = gpu.layer((320, 180)), set()
        self.begin(self.target)

    def text(self, text, *arguments, **options):
        self.read.add(text)
        super().text(text, *arguments, **options)

    def english(self, allowed=()):
        words = {word for line in self.read for word in re.findall(r"\b[A-Za-z]{2,}\b", line)}
        return words - {*allowed, *KEY_CAPS}


def finish(world):
    if hasattr(world, "arena"):
        world.arena.way, world.arena.winner = "stars", 0
    elif hasattr(world, "run"):
        world.run.lives = 0
    elif hasattr(world, "end_match"):
        world.end_match(0)


def play(name, changes, devices, canvas=None):
    """Return the events and the last state of half a minute, with a result near its end."""
    scene = SCENES[name]
    config = RunConfig(scene, scene.settings().changed(changes), 1, bots=int(devices == "bots"))
    session, inputs, events = Session(config, 16 / 9), people(scene, devices, 5), []
    overlay = load(scene.adapt(scene, config.settings).overlay)(session.world)
    for step in range(1800):
        events += session.step(next(inputs))
        if step == 1500:
            finish(session.world)
        if canvas and step % 40 == 0:
            canvas.begin(canvas.target)
            overlay.watching = step % 80 == 0
            overlay.draw(canvas, session.inputs.pointer)
    return events, session.state()


@pytest.mark.parametrize(
    ("name", "changes", "devices"),
    [
        *((name, {}, "mouse keys") for name, scene in SCENES.items() if scene.overlay),
        ("tank", {"ecology": True}, "mouse"),
        ("cubed", {}, "bots"),
        ("orbs", {}, "bots"),
    ],
)
def test_an_overlay_is_translated_and_the_world_is_not(gpu, name, changes, devices):
    in_english, canvas = play(name, changes, devices), Reader(gpu)
    set_language(PSEUDO)
    assert play(name, changes, devices, canvas) == in_english and in_english[0]
    assert canvas.english(UNTRANSLATED.get(name, ())) == set()
    assert sum(not line.isascii() for line in canvas.read) > 5


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_what_a_scene_declares_is_translated_where_it_is_shown(gpu, scene):
    set_language(PSEUDO)
    canvas, settings = Reader(gpu), scene.settings()
    for device in DEVICES:
        prompts.draw_prompt_bar(canvas, prompts.for_device(scene.actions, device))
    for name, declared in settings.declarations().items():
        menu = Menu([Slider(label(name), declared, lambda n=name: getattr(settings, n), print)])
        menu.place(canvas.screen)
        menu.draw(canvas)
    assert canvas.read and canvas.english() == set()
    assert scene.heading == lengthened(scene.title)
    for text in scene.summary, scene.tagline, *(it for pair in scene.gestures for it in pair):
        assert messages._(text) == lengthened(text)


def test_a_refused_setting_is_explained_in_the_language():
    set_language(PSEUDO)
    with pytest.raises(UserError) as refusal:
        SCENES["koi"].settings().changed({"speed": 99})
    assert re.findall(r"\b[A-Za-z]+\b", str(refusal.value)) == ["speed"]


FIT = runpy.run_path(str(ROOT / "scripts" / "text_fit.py"))


@pytest.mark.parametrize("name", ["launcher", *FIT["PLAYS"]])
def test_text_is_marked_and_has_room_in_a_long_language(window, name):
    with closing(Display(window)) as display:
        tour = FIT["Tour"](display, PSEUDO)
        tour.launcher() if name == "launcher" else tour.scene(name, seconds=5)
    assert len(tour.lines) > 30 and tour.faults == set()


def test_the_tour_finds_text_that_is_unmarked_or_has_no_room(window, monkeypatch):
    def draw(app):
        app.display.canvas.text("Plain English", Rect(0, 0, 500, 30))
        app.display.canvas.text("ñ" * 40, Rect(0, 0, 100, 30))
        app.display.canvas.text("ñ" * 30, Rect(-90, 0, 500, 30), align=0)
        app.display.canvas.lines(["ñ"] * 9, Rect(0, 0, 500, 30), 20)

    monkeypatch.setattr(App, "draw_over_scene", draw)
    with closing(Display(window)) as display:
        (tour := FIT["Tour"](display, PSEUDO)).scene("koi", seconds=0.1)
    faults = " ".join(tour.faults)
    assert all(it in faults for it in ("not translated", "shrinks", "runs off", "too many lines"))
