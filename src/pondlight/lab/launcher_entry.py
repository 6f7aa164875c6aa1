"""The lab's button on the launcher."""

from functools import partial

from pondlight.app.screens.menu_screens import NoteScreen
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.lab.scenarios import SCENARIOS, Scenario
from pondlight.ui.menu import Choice

NOTE = "Perch hunt minnows, and minnows eat young perch. It is a teaching model, not a forecast."


def _open(menus: Menus) -> None:
    def start(scenario: Scenario) -> None:
        menus.host.start(scenario.config())

    choices = [Choice(it.title, partial(start, it)) for it in SCENARIOS.values()]
    menus.push(NoteScreen("Ecology lab", NOTE, [*choices, Choice("Back", menus.back)]))


LAB = LauncherEntry("Ecology lab", _open)
