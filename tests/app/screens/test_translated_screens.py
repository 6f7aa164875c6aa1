"""Reads the window's screens in the pseudo-language, in which no word is left in plain letters."""

import re

import pytest
from playing import Room, choose, press

from pondlight.app.persistence.preferences import Preferences
from pondlight.app.persistence.resume import resume
from pondlight.app.screens.camera_advice import advise
from pondlight.app.screens.menu_screens import HelpScreen
from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.classroom.launcher_entries import CLASSROOM_ENTRIES
from pondlight.core.messages import set_language
from pondlight.core.mistakes import Mistake
from pondlight.core.pseudo_language import PSEUDO, lengthened
from pondlight.core.scene import load
from pondlight.core.syntax_errors import syntax_mistake
from pondlight.inputs.source import Status
from pondlight.lab.launcher_entry import LAB
from pondlight.scenes import SCENES
from pondlight.ui.canvas import Canvas

NAMES = {"Pondlight", "WASD", "IJKL", "LB", "RB"}


@pytest.fixture(autouse=True)
def pseudo_language():
    set_language(PSEUDO)


@pytest.fixture
def read(monkeypatch):
    """Returns the lines that the app's menu on top draws, or with no menu its prompts."""
    lines, text = [], Canvas.text

    def keep(canvas, line, *arguments, **options):
        lines.append(line)
        text(canvas, line, *arguments, **options)

    def drawn(app):
        lines.clear()
        canvas = app.display.canvas
        canvas.begin(app.display.target)
        if app.menus.top:
            app.menus.top.draw(canvas)
        else:
            lines.extend([*app.hud.notices, *(it for pair in app.offered_prompts for it in pair)])
        assert len(lines) > 2
        return list(lines)

    monkeypatch.setattr(Canvas, "text", keep)
    return drawn


def english(lines):
    return set(re.findall(r"\b[A-Za-z]{2,}\b", " ".join(lines))) - NAMES


def test_the_launcher_is_translated(window, read):
    display = Display(window)
    app = App(backdrop(), display, launcher=True, entries=[LAB, *CLASSROOM_ENTRIES])
    try:
        lines = read(app)
    finally:
        app.close()
        display.close()
    assert english(lines) == set()
    assert {lengthened("Lessons"), lengthened(SCENES["koi"].tagline)} <= set(lines)


@pytest.mark.parametrize("name", ["tank", "odd-one-out"])
def test_the_prompts_the_pause_menu_and_its_screens_are_translated(play, read, name):
    app = play(Room(), config=resume(SCENES[name]))
    lines = read(app)
    press(app, "escape")
    lines += read(app)
    for label in "Settings", "Sound", "Help", "Films" if name == "odd-one-out" else "Restart":
        choose(app, lengthened(label))
        lines += read(app)
        press(app, "escape")
    assert english(lines) == set()


def test_every_scenes_help_is_translated(play, read):
    app = play()
    for scene in SCENES.values():
        app.menus.push(HelpScreen(scene, app.menus.back))
        assert english(read(app)) == set()
        app.menus.back()


def test_a_collection_is_counted_in_whole_sentences():
    films = load(SCENES["odd-one-out"].keepsakes)
    assert films.message("staff_confirm", 1) == lengthened("Delete 1 film?")
    assert films.message("staff_confirm", 3) == lengthened("Delete 3 films?")


def test_camera_advice_does_not_depend_on_the_words_of_a_status():
    missing, starting = Status("?", failed=True, no_camera=True), Status("?", starting=True)
    assert advise(missing, None, ["faces"]).heading == lengthened("No camera was found")
    assert advise(starting, None, ["faces"]).heading == lengthened("Starting the camera…")
    assert missing.is_fault and not starting.is_fault


def test_a_mistake_in_code_is_translated_and_gets_its_capital():
    with pytest.raises(SyntaxError) as raised:
        compile(source := "print((1)", "sketch.py", "exec")
    mistake = syntax_mistake(raised.value, source)
    assert mistake.sentence == lengthened("A bracket ( is opened here but never closed.")
    assert Mistake("this came from the sandbox.").sentence.startswith("This")


def test_the_menu_changes_the_language_at_once_and_it_is_kept(play, read):
    set_language("en")
    app = play()
    press(app, "escape")
    for label in "Controls and text", "Language", "Français":
        choose(app, label)
    assert "Reprendre" in read(app) and Preferences().now.language == "fr"
