"""Tanks of two types, ready to watch."""

from typing import TYPE_CHECKING, NamedTuple

from pondlight.app.run_config import RunConfig, new_seed
from pondlight.core.inputs import SettingValue
from pondlight.core.messages import _
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.scenes.tank import SCENE

if TYPE_CHECKING:
    from pondlight.lab.trial import Trial


class Scenario(NamedTuple):
    title: str
    hint: str
    changes: dict[str, SettingValue]

    def config(self) -> RunConfig:
        settings = SCENE.settings().changed({"ecology": True, **self.changes})
        return RunConfig(SCENE, settings, new_seed(), notices=[_(self.hint)])


SCENARIOS = {
    "boom-and-bust": Scenario(
        "Boom and bust", "Which type peaks first? F runs the years faster.", {}
    ),
    "balance": Scenario(
        "A balance",
        "There is less plankton, and B eats more of A's young. Do the swings die down?",
        {"appetite": 0.55, "regrowth": 0.18},
    ),
    "raiders": Scenario(
        "The prey strikes back",
        "B is greedy for A's young. Can you save A with the sliders?",
        {"appetite": 0.8},
    ),
    "seasons": Scenario(
        "Summer and winter",
        "Fish feed less in the cold. Which type feels each winter?",
        {"temperature": 16, "seasons": 9},
    ),
    "heatwave": Scenario(
        "A heatwave",
        "Perch stop feeding at 28 °C, and minnows at 30. How warm dare you go?",
        {"temperature": 27.2},
    ),
    "spill": Scenario(
        "A chemical spill",
        "Pollution harms both types. Why might there be more of B?",
        {"pollution": 7.5},
    ),
}


def replay_of(trial: "Trial", number: int) -> RunConfig:
    """The stage keeps the shape that the run had, whatever the window's."""
    notice = _("Run {number}: {outcome}. F runs it faster. A click or slider changes it.")
    notice = notice.format(number=number, outcome=_(trial.figures.outcome))
    settings = SCENE.settings().changed(trial.settings)
    return RunConfig(SCENE, settings, trial.seed, stage=DEFAULT_ASPECT, notices=[notice])
