"""The microphone in the window: the question, the mark, and spoken commands."""

import queue

import pytest
from helpers import start
from playing import choose, press, seen

from pondlight.app.persistence.preferences import Preferences
from pondlight.inputs.source import Status
from pondlight.inputs.voice import microphone


class Ear:
    """Stands where the child process would. tests/inputs/voice runs the real one."""

    def __init__(self, phrases):
        self.phrases, self.heard, self.failure = phrases, queue.SimpleQueue(), ""
        self.status, self.thread = Status(microphone_on=True), self

    stop = join = is_alive = lambda *_: None


@pytest.fixture
def app(play, monkeypatch):
    monkeypatch.setattr(microphone, "_Listening", Ear)
    return play(microphone.Microphone((), on=False), config=start("odd-one-out").config)


def say(app, phrase):
    app.frame(0.02)
    if phrase in (ear := app.live_sources.microphone._listening).phrases:
        ear.heard.put(phrase)
    app.frame(0.02)


def test_it_is_off_until_a_yes_and_then_has_a_mark(app):
    press(app, "f3", "space")
    assert not app.live_sources.listening and not app.menus.top
    before = seen(app)[39:57, 6:80]
    press(app, "f3")
    choose(app, "Yes, use the microphone")
    assert app.live_sources.listening and Preferences().now.microphone == "on"
    assert abs(seen(app)[39:57, 6:80] - before).mean() > 30
    press(app, "f3")
    assert not app.live_sources.listening and Preferences().now.microphone == "off"


def test_calls_reach_the_scene_and_commands_work_the_menus(app):
    app.live_sources.microphone.switch()
    events = []
    app.runner.config.listener = lambda inputs, new: events.extend(new)
    for phrase in "Frenzy", "fox", "pause", "bear":
        say(app, phrase)
    assert app.menus.top.title == "Paused"
    say(app, "resume")
    assert not app.menus.top
    assert [it.details for it in events if it.name == "heard"] == [{"phrase": "fox"}]
    say(app, "pause"), say(app, "Orbs")
    assert app.chosen_scene.name == "orbs"
