"""A setting is declared once. Sliders, `--set`, TOML and validation all derive from that."""

import json
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from pondlight.core.errors import UserError, suggestion
from pondlight.core.files import reading
from pondlight.core.inputs import SettingValue

MAX_CONFIG_BYTES = 1_000_000
SLIDER_NOTCHES = 20


@dataclass(frozen=True, slots=True)
class Declaration:
    default: SettingValue
    meaning: str
    unit: str
    low: float
    high: float
    choices: tuple[str, ...]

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
            return f"{self.low:.10g} to {self.high:.10g} {self.unit}".strip()
        return " or ".join(self.choices or ("true", "false"))

    def parse(self, name: str, value: object) -> SettingValue:
        """Return `value`, typed or as text, as this setting's own type."""
        kind = type(self.default)
        if isinstance(value, str):
            value = value.strip()
            value = next((word for word in self.choices if word.lower() == value.lower()), value)
        what = {int: "a whole number, ", float: "a number, "}.get(kind, "")
        refusal = f'"{name}" must be {what}{self.allowed}, not {json.dumps(value, default=str)}.'
        if self.is_number and isinstance(value, str) and "," in value:
            refusal += " Write numbers with no comma, as in 1500 or 1.5."
        try:
            parsed: SettingValue = TypeAdapter(kind).validate_python(value)
        except ValidationError:
            raise UserError(refusal) from None
        if isinstance(parsed, str):
            fits = parsed in self.choices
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
            return self.choices[(self.choices.index(value) + way) % len(self.choices)]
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
) -> Any:
    """Declare a setting. It takes its default's type; a text setting needs `choices`."""
    field: Any = Field(default)
    declaration = Declaration(default, meaning, unit, low, high, tuple(choices))
    field.metadata.append(declaration)
    return field


class Settings(BaseModel):
    """A scene's settings. Subclass it, and declare each field with `setting`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def declarations(cls) -> dict[str, Declaration]:
        return {
            name: note
            for name, field in cls.model_fields.items()
            for note in field.metadata
            if isinstance(note, Declaration)
        }

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Return a copy with these values checked and applied."""
        declared, checked = self.declarations(), {}
        for typed, value in changes.items():
            name = typed.strip().lower().replace("-", "_")
            if name not in declared:
                hint = suggestion(name, declared) if declared else "This scene has none."
                raise UserError(f'There is no setting "{typed}". {hint}')
            checked[name] = declared[name].parse(name, value)
        return self.model_copy(update=checked)

    def changed_by_file(self, path: Path) -> Self:
        """Return a copy with the values of a TOML file applied."""
        with reading(path), path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CONFIG_BYTES + 1)
        if len(text) > MAX_CONFIG_BYTES:
            raise UserError(f"{path} is over 1 MB, too large to be a settings file.")
        try:
            return self.changed(tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            raise UserError(f"{path} is not valid TOML: {error}.") from None
        except UserError as error:
            raise UserError(f"{path}: {error}") from None

    def to_toml(self) -> str:
        """Return every setting as commented TOML, which `changed_by_file` reads back."""
        return "\n".join(
            f"# {declared.meaning} ({declared.allowed})\n"
            f"{name} = {json.dumps(getattr(self, name), ensure_ascii=False)}\n"
            for name, declared in self.declarations().items()
        )


def label(name: str) -> str:
    """Return a setting's name as a slider shows it."""
    return name.replace("_", " ").capitalize()
