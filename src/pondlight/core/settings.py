"""A setting is declared once. Sliders, `--set`, TOML and validation all derive from that."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from pondlight.core.errors import UserError, suggestion
from pondlight.core.files import read_toml
from pondlight.core.inputs import SettingValue
from pondlight.core.messages import N_, _, ngettext

SLIDER_NOTCHES = 20
LONGEST_NAME = 60
LONGEST_QUOTED = 80  # letters of a refused value
REFUSAL = N_('"{name}" must be {allowed}, not {given}.')
REFUSALS: dict[type, str] = {
    int: N_('"{name}" must be a whole number, {allowed}, not {given}.'),
    float: N_('"{name}" must be a number, {allowed}, not {given}.'),
}


@dataclass(frozen=True, slots=True)
class Declaration:
    default: SettingValue
    meaning: str
    unit: str
    low: float
    high: float
    choices: tuple[str, ...]
    any_name: bool = False  # the choices are only suggestions
    longest: int = LONGEST_NAME

    @property
    def is_number(self) -> bool:
        return type(self.default) in (int, float)

    @property
    def curved(self) -> bool:
        """Whether the default would be lost at the low end of a linear slider."""
        return self.is_number and 0 < float(self.default) - self.low < (self.high - self.low) / 20

    @property
    def allowed(self) -> str:
        if self.is_number:
            span = _("{low:.10g} to {high:.10g} {unit}")
            return span.format(low=self.low, high=self.high, unit=_(self.unit)).strip()
        # The choices are not translated, since they are what has to be typed.
        own = ngettext(
            "a name of up to {count} letter", "a name of up to {count} letters", self.longest
        ).format(count=self.longest)
        options = [*self.choices, *[own] * self.any_name] or ["true", "false"]
        return reduce(lambda a, b: _("{one} or {other}").format(one=a, other=b), options)

    def parse(self, name: str, value: object) -> SettingValue:
        """Return `value`, typed or as text, as this setting's own type."""
        kind = type(self.default)
        if self.any_name and type(value) is int:  # a name such as 7, with no quotes in a file
            value = str(value)
        if isinstance(value, str):
            value = value.strip()
            value = next((word for word in self.choices if word.lower() == value.lower()), value)
        given = json.dumps(value, default=str)
        given = given if len(given) <= LONGEST_QUOTED else f"{given[:LONGEST_QUOTED]}.."
        refusal = _(REFUSALS.get(kind, REFUSAL)).format(
            name=name, allowed=self.allowed, given=given
        )
        if self.is_number and isinstance(value, str) and "," in value:
            refusal += " " + _("Write numbers with no comma, as in 1500 or 1.5.")
        try:
            parsed: SettingValue = TypeAdapter(kind).validate_python(value)
        except ValidationError:
            raise UserError(refusal) from None
        if isinstance(parsed, str):
            is_name = 0 < len(parsed) <= self.longest and parsed.isprintable()
            fits = parsed in self.choices or (self.any_name and is_name)
        else:
            fits = kind is bool or (self.low <= parsed <= self.high and type(value) is not bool)
        if not fits:
            raise UserError(refusal)
        return parsed

    def share(self, value: float) -> float:
        """Return where a number lies along its slider, from 0 to 1."""
        share = (value - self.low) / (self.high - self.low)
        return float(share**0.25 if self.curved else share)

    def at_share(self, share: float) -> float:
        share = min(max(share, 0.0), 1.0)
        value = self.low + (self.high - self.low) * (share**4 if self.curved else share)
        value = min(max(float(f"{value:.3g}"), self.low), self.high)
        return round(value) if type(self.default) is int else float(value)

    def nudge(self, value: SettingValue, way: int) -> SettingValue:
        """Return the next value up (1) or down (-1), as an arrow key gives."""
        if isinstance(value, bool):
            return not value
        if isinstance(value, str):
            index = self.choices.index(value) + way if value in self.choices else 0
            return self.choices[index % len(self.choices)]
        moved = self.at_share(self.share(value) + way / SLIDER_NOTCHES)
        if moved == value and self.low <= value + way <= self.high:
            return value + way
        return moved


def setting(
    default: SettingValue,
    meaning: str,
    low: float = 0,
    high: float = 1,
    unit: str = "",
    choices: Iterable[str] = (),
    any_name: bool = False,
    longest: int = LONGEST_NAME,
) -> Any:
    """Declare a setting. It takes its default's type; a text setting needs `choices`."""
    field: Any = Field(default)
    declaration = Declaration(default, meaning, unit, low, high, tuple(choices), any_name, longest)
    field.metadata.append(declaration)
    return field


def declared_name(typed: str, declared: Collection[str]) -> str:
    name = typed.strip().lower().replace("-", "_")
    if name not in declared:
        hint = suggestion(name, declared) if declared else _("This scene has none.")
        unknown = _('There is no setting "{name}".').format(name=typed)
        raise UserError(f"{unknown} {hint}")
    return name


class Settings(BaseModel):
    """A scene's settings. Subclass it, and declare each field with `setting`."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    STOCK: ClassVar[tuple[str, ...]] = ("fish",)  # settings that take effect only on restocking

    @classmethod
    def declarations(cls) -> dict[str, Declaration]:
        return {
            name: note
            for name, field in cls.model_fields.items()
            for note in field.metadata
            if isinstance(note, Declaration)
        }

    def sliders(self) -> dict[str, Declaration]:
        """Return the settings that a menu should offer now, the most useful first."""
        return self.declarations()

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Return a copy with these values checked and applied."""
        return self.model_copy(update=self.checked(changes))

    def checked(self, changes: Mapping[str, object]) -> dict[str, SettingValue]:
        """Return changes under the settings' own names, and in their own types."""
        declared, checked = self.declarations(), {}
        for typed, value in changes.items():
            name = declared_name(typed, declared)
            checked[name] = declared[name].parse(name, value)
        return checked

    def changed_by_file(self, path: Path) -> Self:
        """Return a copy with the values of a TOML file applied."""
        changes = read_toml(path)
        try:
            return self.changed(changes)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None

    def to_toml(self, names: Iterable[str] = ()) -> str:
        """Return these settings, or all, as commented TOML that `changed_by_file` reads back."""
        declared = self.declarations()
        return "\n".join(
            f"# {_(declared[name].meaning)} ({declared[name].allowed})\n"
            f"{name} = {json.dumps(getattr(self, name), ensure_ascii=False)}\n"
            for name in names or declared
        )


def label(name: str) -> str:
    """Return a setting's name as a slider shows it, translated."""
    return _(label_id(name))


def label_id(name: str) -> str:
    """Return the English label, under which a catalogue lists it."""
    words = name.capitalize().split("_")
    return " ".join(word.upper() if len(word) == 1 else word for word in words)
