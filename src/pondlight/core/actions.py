"""A scene declares what can be done. Bindings turn devices into that, seat by seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pondlight.core.inputs import Controls, Inputs, Point

Device = Literal["mouse", "keys", "pad"]
DEVICES: tuple[Device, ...] = ("mouse", "keys", "pad")
PADS = ("pad1", "pad2", "pad3", "pad4")
MOUSE_BUTTONS: dict[str | None, str] = {"left": "mouse", "right": "right mouse"}
ARROWS = ("up", "left", "down", "right")
WASD = ("w", "a", "s", "d")


@dataclass(frozen=True, slots=True)
class Button:
    name: str
    meaning: str
    keys: tuple[str, ...] = ()
    mouse: Literal["left", "right", None] = None
    pad: str | None = None  # "a", "b", "x", "y", "lb" or "rb"
    dragged: bool = False  # the mouse moves while it is down

    def prompt(self, device: Device) -> str | None:
        """Return what to press on this device, if anything is bound there."""
        if device == "mouse":
            verb = "drag" if self.dragged else "click"
            return self.mouse and (f"Right-{verb}" if self.mouse == "right" else verb.title())
        name = self.pad if device == "pad" else next(iter(self.keys), None)
        return name and (name.upper() if len(name) < 3 else name.removeprefix("left ").title())


@dataclass(frozen=True, slots=True)
class Axis:
    """A direction, from sets of four keys (up, left, down, right) or a pad's left stick."""

    name: str
    meaning: str
    keys: tuple[tuple[str, str, str, str], ...] = (ARROWS, WASD)

    def prompt(self, device: Device) -> str | None:
        if device == "keys" and self.keys:
            return "Arrows" if self.keys[0] == ARROWS else "".join(self.keys[0]).upper()
        return "Stick" if device == "pad" else None


@dataclass(frozen=True, slots=True)
class Pointer:
    """A place on the stage, from the mouse."""

    name: str
    meaning: str

    def prompt(self, device: Device) -> str | None:
        return "Mouse" if device == "mouse" else None


@dataclass(frozen=True, slots=True)
class Dial:
    """An amount up or down, from the mouse's wheel."""

    name: str
    meaning: str

    def prompt(self, device: Device) -> str | None:
        return "Wheel" if device == "mouse" else None


Action = Button | Axis | Pointer | Dial


def bound_keys(actions: Sequence[Action]) -> frozenset[str]:
    """Return every key that these actions listen to."""
    keys: set[str] = set()
    for action in actions:
        if isinstance(action, Button):
            keys.update(action.keys)
        elif isinstance(action, Axis):
            keys.update(*action.keys)
    return frozenset(keys)


def bind(actions: Sequence[Action], seats: int, inputs: Inputs) -> Inputs:
    """Fill `inputs.seats` from its devices, on top of what bots have put there.

    The first seat has the keyboard and mouse, and each seat has the pad of its number. With no
    seats, as in an aquarium, every device works one shared set of controls.
    """
    pads = [PADS[seat : seat + 1] for seat in range(seats)] or [PADS]
    filled = (
        join(inputs.seat(seat), _read(actions, inputs, own, at_desk=seat == 0))
        for seat, own in enumerate(pads)
    )
    return replace(inputs, seats=tuple(filled))


def join(first: Controls, second: Controls) -> Controls:
    """Return the controls of one seat that two things are working at once."""
    return Controls(
        first.pressed | second.pressed,
        first.held | second.held,
        {**first.axes, **second.axes},
        {**first.pointers, **second.pointers},
        {**first.dials, **second.dials},
    )


def _read(
    actions: Sequence[Action], inputs: Inputs, pads: Sequence[str], at_desk: bool
) -> Controls:
    went_down = {*inputs.keys, *(["mouse"] if inputs.clicks else [])}
    down = went_down | inputs.held
    place = inputs.clicks[-1] if inputs.clicks else inputs.pointer
    pressed, held, axes, pointers, dials = set(), set(), {}, {}, {}
    for action in actions:
        if isinstance(action, Button):
            names = {f"{pad}.{action.pad}" for pad in pads}
            if at_desk:
                names |= {*action.keys, MOUSE_BUTTONS.get(action.mouse, "")}
            if names & went_down:
                pressed.add(action.name)
            if names & down:
                held.add(action.name)
        elif isinstance(action, Axis):
            pushes = [inputs.sticks[pad] for pad in pads if pad in inputs.sticks]
            for up, left, under, right in action.keys if at_desk else ():
                pushes.append(((right in down) - (left in down), (under in down) - (up in down)))
            if any(direction := _add_up(pushes)):
                axes[action.name] = direction
        elif isinstance(action, Dial):
            if at_desk and inputs.wheel:
                dials[action.name] = inputs.wheel
        elif at_desk and place:
            pointers[action.name] = place
    return Controls(frozenset(pressed), frozenset(held), axes, pointers, dials)


def _add_up(pushes: Sequence[Point]) -> Point:
    x, y = sum(x for x, _ in pushes), sum(y for _, y in pushes)
    length = max(1.0, math.hypot(x, y))
    return x / length, y / length
