from contextlib import closing

import pygame
import pytest
from helpers import wait_for
from playing import choose, click, press, seen, send

from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.lab.launcher_entry import LAB, experiments_folder
from pondlight.lab.results import Results
from pondlight.lab.scenarios import SCENARIOS
from pondlight.lab.screens.planning import species_folder
from pondlight.lab.screens.results import ResultsScreen


@pytest.fixture
def app(window):
    with (
        closing(Display(window)) as display,
        closing(App(backdrop(), display, True, [LAB])) as opened,
    ):
        yield opened


def test_each_scenario_opens_from_the_launcher_and_leaves_the_kept_tank_alone(app, home):
    for scenario in SCENARIOS.values():
        next(it for it in app.menus.top.menu.items if it.label == "Ecology lab").choose()
        choose(app, "Watch a tank")
        choose(app, scenario.title)
        settings = app.runner.settings
        assert settings.ecology and scenario.changes.items() <= dict(settings).items()
        assert app.runner.session.state()["stats"]["b"]["alive"] > 60
        app.play(None)
    assert not list(home.rglob("tank-*.json"))


def test_the_stress_sliders_come_first_and_the_plots_can_be_hidden(app):
    app.start(SCENARIOS["balance"].config())
    with_plots = seen(app)[250:310, 40:200].mean()
    press(app, "c")
    assert seen(app)[250:310, 40:200].mean() > with_plots + 15
    press(app, "escape")
    choose(app, "Settings")
    assert [it.label for it in app.menus.top.menu.items[:3]] == [
        "Temperature",
        "Seasons",
        "Pollution",
    ]
    press(app, "right")
    assert app.runner.settings.temperature == 25.5


def click_on(app, start):
    app.frame(0.05)
    menu, canvas = app.menus.top.menu, app.display.canvas
    index = next(n for n, it in enumerate(menu.items) if it.label.startswith(start))
    x, y = menu._rows[index].middle
    scale = app.display.size[0] / canvas.screen.width
    click(app, x * scale, y * scale)


def test_from_the_launcher_to_a_saved_report_with_the_mouse(app, home, monkeypatch):
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    species_folder().mkdir(parents=True)
    (species_folder() / "ours.csv").write_text(
        "name,life_span,maturity,length,diet\nPike,9,3,1 m,fish"
    )
    for label in ("Ecology lab", "Do an experiment", "A question of my own", "Hunter", "Pike"):
        click_on(app, label)
    for label in ("Prey", "Walleye"):
        click_on(app, label)
    assert "Pike and Walleye are both hunters" in app.menus.top.note
    click_on(app, "Next")
    press(app, "m", "space")
    send(app, pygame.TEXTINPUT, text="my hunch")
    assert not app.preferences.now.mute
    click_on(app, "There will be more Pike")
    wait_for(lambda: app.menus.top.hover(None, 0) or isinstance(app.menus.top, ResultsScreen))

    click_on(app, "Open the report")
    report = experiments_folder() / "Experiment 1" / "report.html"
    wait_for(lambda: opened == [report.as_uri()])
    for words in ("Pike died out in every run", "did not show that", "my hunch", "both hunters"):
        assert words in report.read_text(encoding="utf-8")
    click_on(app, "Run 2")
    assert app.runner.config.seed == Results.open(report.parent).trial(2).seed
    for label in ("Back to results", "Done", "My experiments", "1. What happens to the number"):
        click_on(app, label)
    assert isinstance(app.menus.top, ResultsScreen)
