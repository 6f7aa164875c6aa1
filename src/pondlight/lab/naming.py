"""What a report calls the species, settings and outcomes, in words that a pupil knows."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from pondlight.core.inputs import SettingValue
from pondlight.core.messages import N_, _, mid_sentence
from pondlight.core.settings import label
from pondlight.lab.outcomes import Outcome
from pondlight.scenes.tank.settings import TankSettings

OUTCOMES = {
    Outcome.STEADY: N_("numbers held steady"),
    Outcome.CYCLES: N_("numbers rose and fell in cycles"),
    Outcome.A_EXTINCT: N_("{a} died out"),
    Outcome.B_EXTINCT: N_("{b} died out"),
    Outcome.BOTH_EXTINCT: N_("both died out"),
}
TITLES = {
    "temperature": N_("water temperature"),
    "seasons": N_("summer warming"),
    "appetite": N_("appetite for the eggs of {a}"),
    "regrowth": N_("plankton growth"),
    "cover": N_("weed cover"),
    "share_a": N_("starting share of {a}"),
    "fish": N_("starting number of fish"),
    "water": N_("tank size"),
    "species_a": N_("first species"),
    "species_b": N_("second species"),
}
SHORT_UNITS = "°C", "mm", "years", "units", "s"  # the others would need explaining


class Names(NamedTuple):
    a: str
    b: str

    def outcome(self, outcome: Outcome) -> str:
        return _(OUTCOMES[outcome]).format(a=self.a, b=self.b)

    def title(self, setting: str) -> str:
        if setting == "with_a":
            return self.a
        if setting[:2] in ("a_", "b_"):
            words, figure = _("{figure} of {name}"), mid_sentence(label(setting[2:]))
            return words.format(figure=figure, name=self[setting[0] == "b"])
        if setting in TITLES:
            return _(TITLES[setting]).format(a=self.a)
        return mid_sentence(label(setting))

    def setting(self, name: str, value: SettingValue) -> str:
        """Return words such as "water temperature at 29 °C", which can follow "with"."""
        if name == "with_a":
            return self.a if value else _("no {name}").format(name=self.a)
        if name.startswith("species_"):
            return _(str(value))
        return self.at(name, shown(value))

    def at(self, setting: str, values: str) -> str:
        words = _("{setting} at {values}")
        return words.format(setting=self.title(setting), values=with_unit(setting, values))

    def meaning(self, setting: str) -> str:
        """Explain a setting, with the species' names in place of its A and B."""
        words = _(TankSettings.declarations()[setting].meaning)
        return re.sub(r"\b[AB]\b(?='s|$)", lambda it: self[it[0] == "B"], words)


def shown(value: SettingValue) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, str):
        return _(value)
    return f"{value:g}" if isinstance(value, float) else str(value)


def with_unit(setting: str, values: str) -> str:
    unit = TankSettings.declarations()[setting].unit
    return f"{values} {_(unit)}" if unit in SHORT_UNITS else values


def centimetres(millimetres: float) -> str:
    return _("{length:.3g} cm").format(length=round(millimetres / 10, 1))


def from_to(first: object, last: object) -> str:
    return _("{first} to {last}").format(first=first, last=last)


def either(choices: Iterable[str]) -> str:
    return reduce(lambda a, b: _("{one} or {other}").format(one=a, other=b), choices)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return f"{capital(words)}."
