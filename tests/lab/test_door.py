from contextlib import closing

import pytest
from playing import choose, press, seen

from pondlight.app.display import Display
from pondlight.app.player import Player, backdrop
from pondlight.lab.door import LAB
from pondlight.lab.scenarios import SCENARIOS


@pytest.fixture
def player(window):
    with (
        closing(Display(window)) as display,
        closing(Player(backdrop(), display, True, [LAB])) as opened,
    ):
        yield opened


def test_each_scenario_opens_from_the_launcher_and_leaves_the_kept_tank_alone(player, home):
    for scenario in SCENARIOS.values():
        next(it for it in player.menus.top.menu.items if it.label == "Ecology lab").choose()
        choose(player, scenario.title)
        settings = player.show.settings
        assert settings.ecology and scenario.changes.items() <= dict(settings).items()
        assert player.show.session.state()["stats"]["b"]["alive"] > 60
        player.play(None)
    assert not list(home.rglob("tank-*.json"))


def test_the_stress_sliders_come_first_and_the_plots_can_be_hidden(player):
    player.start(SCENARIOS["balance"].plan())
    with_plots = seen(player)[250:310, 40:200].mean()
    press(player, "c")
    assert seen(player)[250:310, 40:200].mean() > with_plots + 15
    press(player, "escape")
    choose(player, "Settings")
    assert [it.label for it in player.menus.top.menu.items[:3]] == [
        "Temperature",
        "Seasons",
        "Pollution",
    ]
    press(player, "right")
    assert player.show.settings.temperature == 22
