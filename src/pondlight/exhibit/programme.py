"""A show's file: what plays, for how long, in which hours and on which screen."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pondlight.app.persistence.preferences import BalanceSettings, ComfortSettings
from pondlight.core.errors import UserError
from pondlight.core.files import lower_keys, read_text
from pondlight.core.folders import data_folder
from pondlight.core.messages import LANGUAGES, _
from pondlight.core.settings import setting
from pondlight.core.toml import parse_toml
from pondlight.exhibit.act import Act, naming_entry, read_act
from pondlight.exhibit.desk.settings import KEYS as DESK_KEYS
from pondlight.exhibit.desk.settings import DeskSettings, read_desk
from pondlight.exhibit.equipment import settings as equipment
from pondlight.exhibit.hours import Hours
from pondlight.exhibit.pages.address import STAFF_PORT, Address, read_address
from pondlight.exhibit.tables import check_keys, check_types, path_beside
from pondlight.scenes import SCENES

MOST_ACTS = 200
MODIFIERS = ("ctrl", "alt", "shift")


class ShowSettings(BalanceSettings, ComfortSettings):
    """The show's own numbers and switches."""

    volume: int = setting(70, "How loud it is", 0, 100, "%")
    overrun_minutes: float = setting(5.0, "The most that a game may run over", 0, 60, "minutes")
    empty_seconds: float = setting(30.0, "How long nobody plays before attract mode", 1, 3600, "s")
    staff_key: str = setting("ctrl+shift+s", "Opens the staff's menu", any_name=True)
    invitation: str = setting(
        "", "The words that invite people to play", any_name=True, longest=120
    )
    numbers: bool = setting(True, "Whether the tank shows its counts and graph")
    labels: bool = setting(True, "Whether prompts, names and cards about fish show")


OWN_KEYS = ("status", "logo", "staff_page")
TOP_KEYS = (*ShowSettings.declarations(), *equipment.KEYS, *OWN_KEYS)


@dataclass(frozen=True)
class Programme:
    path: Path
    settings: ShowSettings
    acts: list[Act]
    hours: Hours
    equipment: equipment.EquipmentSettings
    desk: DeskSettings
    status: Path
    logo: Path | None
    staff_page: Address | None
    text: str  # as it was checked, so that a half-made edit cannot keep a restart down

    @property
    def folder(self) -> Path:
        """Holds the show's log, calibration and tanks. A show is known by its file's name."""
        return show_folder(self.path)

    @cached_property
    def tank(self) -> Act | None:
        """Where new drawings arrive. A show that takes them has a tank, listed or not."""
        plain = Act(SCENES["tank"], {}, 0) if self.desk.takes_drawings else None
        return next((act for act in self.acts if act.shows_drawings), plain)

    @property
    def staff_chord(self) -> tuple[set[str], str]:
        *held, key = (word.strip() for word in self.settings.staff_key.lower().split("+"))
        return set(held), key


def read_programme(path: Path) -> Programme:
    return parse_programme(read_text(path), path)


def parse_programme(text: str, path: Path, to_play: bool = False) -> Programme:
    """Only the process that plays a show runs its scenes' files. The other checks them."""
    document = parse_toml(text, path)
    try:
        return _parse(lower_keys(document), text, path, to_play)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def show_folder(path: Path) -> Path:
    return data_folder() / "exhibit" / path.stem


def _parse(document: dict[str, Any], text: str, path: Path, to_play: bool) -> Programme:
    for key in document.keys() & {*DESK_KEYS}:
        raise UserError(_('"{key}" belongs under [drawings].').format(key=key))
    check_keys(document, (*TOP_KEYS, "play", "hours", "drawings"))
    check_types(document, ShowSettings)
    acts, status, logo = document.get("play"), document.get("status", ""), document.get("logo", "")
    given = {key: it for key, it in document.items() if key in ShowSettings.declarations()}
    if named := given.get("language", "").lower():  # such as "Deutsch" or "de-DE"
        codes = {name.lower(): code for code, name in LANGUAGES.items()}
        given["language"] = codes.get(named) or re.split("[-_]", named)[0]
    settings = ShowSettings().changed(
        {k: it for k, it in given.items() if (k, it) != ("invitation", "")}
    )
    if not isinstance(acts, list) or not acts or not all(isinstance(act, dict) for act in acts):
        raise UserError(_('It plays nothing. Add [[play]], and under it scene = "koi".'))
    if len(acts) > MOST_ACTS:
        raise UserError(
            _("It has {count} [[play]] entries, and the most is {most}.").format(
                count=len(acts), most=MOST_ACTS
            )
        )
    if not isinstance(status, str) or (status and not status.lower().endswith(".json")):
        raise UserError(_('"status" must name a .json file.'))
    gear = {key: document[key] for key in equipment.KEYS if key in document}
    programme = Programme(
        path,
        settings,
        [_act(lower_keys(act), number, path.parent, to_play) for number, act in enumerate(acts, 1)],
        Hours(_table(document, "hours", 'daily = "10:00-17:00"')),
        equipment.read_equipment(gear, path.parent),
        read_desk(_table(document, "drawings", 'scanner = "scans"'), path.parent),
        path.parent / status if status else show_folder(path) / "status.json",
        path_beside("logo", logo, path.parent),
        read_address("staff_page", document.get("staff_page", False), STAFF_PORT),
        text,
    )
    held, key = programme.staff_chord
    if not (held <= set(MODIFIERS) and re.fullmatch(r"f[1-9]|f1[0-2]|[a-z0-9]|escape", key)):
        raise UserError(_('"staff_key" must be like "ctrl+shift+s" or "f9".'))
    return programme


def _table(document: dict[str, Any], name: str, example: str) -> dict[str, Any]:
    if not isinstance(table := document.get(name, {}), dict):
        words = _("Write [{name}] on a line of its own, and under it {example}.")
        raise UserError(words.format(name=name, example=example))
    _check_not_misplaced(table := lower_keys(table), name)
    return table


def _check_not_misplaced(table: dict[str, Any], name: str) -> None:
    """TOML gives a line to the nearest [heading] above it, which surprises people."""
    for key in table.keys() & {*TOP_KEYS}:
        raise UserError(_('"{key}" belongs at the top of the file.').format(key=key))
    for key in table.keys() & {*DESK_KEYS} if name != "drawings" else ():
        raise UserError(_('"{key}" belongs under [drawings].').format(key=key))


def _act(table: dict[str, Any], number: int, folder: Path, to_play: bool) -> Act:
    with naming_entry(number):
        _check_not_misplaced(table, "play")
    return read_act(table, number, folder, to_play)
