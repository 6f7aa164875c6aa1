from contextlib import closing

import pytest
from playing import choose, press, seen

from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.lab.launcher_entry import LAB
from pondlight.lab.scenarios import SCENARIOS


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
    assert app.runner.settings.temperature == 22
