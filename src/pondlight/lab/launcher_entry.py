"""The lab's button on the launcher."""

from functools import partial

from pondlight.app.screens.menu_screens import NoteScreen
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.core.messages import N_, _
from pondlight.lab.scenarios import SCENARIOS, Scenario
from pondlight.ui.menu import Choice

NOTE = N_(
    "Perch hunt minnows, and minnows eat young perch. It is a teaching model, not a forecast."
)


def _open(menus: Menus) -> None:
    def start(scenario: Scenario) -> None:
        menus.host.start(scenario.config())

    choices = [Choice(_(it.title), partial(start, it)) for it in SCENARIOS.values()]
    menus.push(NoteScreen(_("Ecology lab"), _(NOTE), [*choices, Choice(_("Back"), menus.back)]))


LAB = LauncherEntry(N_("Ecology lab"), _open)
