"""The menus that move a scene's keys and pad buttons, and turn its holds into toggles."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

import pygame

from pondlight.app.persistence.own_controls import OwnControls, keep_controls
from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen
from pondlight.app.window.devices import Devices
from pondlight.app.window.keyboard import printed_on
from pondlight.app.window.pads import PAD_BUTTONS
from pondlight.core.actions import KEY_CAPS, Axis, Button, bound_keys, key_label
from pondlight.core.inputs import Point
from pondlight.core.messages import N_all, _
from pondlight.core.scene import Scene
from pondlight.ui.menu import Choice

WAYS = N_all("Up", "Left", "Down", "Right")
WINDOW_KEYS, TIME_KEYS, ROW = r"|escape|tab|m|f\d+", "p|n|f", 44


class Stack(Protocol):
    def push(self, screen: MenuScreen) -> None: ...
    def back(self) -> None: ...


class ChangingMenu(MenuScreen):
    """Its rows say how things stand, so they are made afresh for each frame."""

    def __init__(self, title: str, rows: Callable[[], list[Choice]]) -> None:
        super().__init__(title, rows(), ROW)
        self._rows = rows

    def hover(self, hand: Point | None, elapsed: float) -> None:
        self.menu.items = self._rows()
        super().hover(hand, elapsed)


class PressScreen(NoteScreen):
    """Gives each key or button to `take`, which returns why it will not do, if it will not."""

    takes_text = takes_buttons = True

    def __init__(self, title: str, kind: int, take: Callable[[pygame.Event], str], back: Choice):
        super().__init__(title, _("Esc leaves it as it is."), [back], ROW)
        self._kind, self._take = kind, take

    def handle(self, event: pygame.Event, mouse: Point) -> None:
        if event.type == self._kind:
            self.note = self._take(event)
        else:
            super().handle(event, mouse)


class ControlsMenu:
    def __init__(self, stack: Stack, scene: Scene, devices: Devices) -> None:
        self._stack, self._scene, self._devices = stack, scene, devices
        self._back = Choice(_("Back"), stack.back)

    def open(self) -> None:
        self._stack.push(ChangingMenu(_("Keys and buttons"), self._action_rows))

    def _action_rows(self) -> list[Choice]:
        rows = []
        for action in self._scene.actions:
            if isinstance(action, Button | Axis) and (words := _words_for(action)):
                caps = action.prompt("keys") or action.prompt("mouse") or action.prompt("pad")
                menu = partial(ChangingMenu, words, partial(self._rows_of, action))
                label = _("{action}: {key}").format(action=words, key=caps)
                rows.append(Choice(label, partial(self._open, menu)))
        reset = Choice(_("Put them all back"), partial(self._keep, OwnControls()), by_hand=False)
        return [*rows, reset, self._back]

    def _open(self, screen: Callable[[], MenuScreen]) -> None:
        self._stack.push(screen())

    def _rows_of(self, action: Button | Axis) -> list[Choice]:
        rows = [
            Choice(
                _("{action}: {key}").format(action=words, key=key_label(key)),
                partial(self._ask_for_key, key),
                by_hand=False,
            )
            for words, key in _keys_of(action)
        ]
        if isinstance(action, Button) and action.pad:
            label = _("Pad button: {button}").format(button=action.prompt("pad"))
            rows.append(Choice(label, partial(self._ask_for_button, action.pad), by_hand=False))
        if isinstance(action, Button) and action.own_toggle:
            return [*rows, self._back]
        toggles = action.name in self._devices.own.toggles
        label = _("Toggle: on") if toggles else _("Toggle: off")
        return [*rows, Choice(label, partial(self._switch_toggle, action.name)), self._back]

    def _ask_for_key(self, key: str) -> None:
        def take(event: pygame.Event) -> str:
            reserved = f"{WINDOW_KEYS}|{TIME_KEYS}" if self._scene.time_controls else WINDOW_KEYS
            if re.fullmatch(reserved, pressed := printed_on(event)):
                return _("The window needs that key. Press another.")
            now = {it: KEY_CAPS.get(it, it) for it in bound_keys(self._scene.actions)}
            return self._moved("keys", now, key, pressed)

        self._stack.push(PressScreen(_("Press a key"), pygame.KEYDOWN, take, self._back))

    def _ask_for_button(self, button: str) -> None:
        def take(event: pygame.Event) -> str:
            if event.button not in PAD_BUTTONS:
                return _("Press A, B, X, Y or a shoulder button.")
            now = {it: self._devices.own.pad.get(it, it) for it in PAD_BUTTONS.values()}
            return self._moved("pad", now, button, PAD_BUTTONS[event.button])

        kind = pygame.CONTROLLERBUTTONDOWN
        self._stack.push(PressScreen(_("Press a pad's button"), kind, take, self._back))

    def _moved(self, device: str, now: dict[str, str], name: str, to: str) -> str:
        """Whatever had that key or button gets the one that is freed, so nothing is left out."""
        changes = {other: now[name] for other in now if now[other] == to} | {name: to}
        own = self._devices.own
        self._stack.back()
        self._keep(own.model_copy(update={device: getattr(own, device) | changes}))
        return ""

    def _switch_toggle(self, name: str) -> None:
        own = self._devices.own
        self._keep(own.model_copy(update={"toggles": tuple(sorted({*own.toggles} ^ {name}))}))

    def _keep(self, own: OwnControls) -> None:
        self._devices.listen_for(self._scene.actions, own)
        keep_controls(self._scene.name, own)


def _words_for(action: Button | Axis) -> str:
    """Return nothing for what the screen keeps quiet about too, or for a stick with no keys."""
    if isinstance(action, Axis):
        return _(action.meaning) if action.keys else ""
    return _(action.label or action.meaning) if action.keys or action.pad or action.mouse else ""


def _keys_of(action: Button | Axis) -> Iterator[tuple[str, str]]:
    """Yield the words for each key that can be moved, and the key."""
    for seat in 0, 1:
        for keys in action.keys_of(seat)[:1]:
            named = (
                [(_("Key"), keys)]
                if isinstance(keys, str)
                else zip(map(_, WAYS), keys, strict=True)
            )
            for name, key in named:
                words = _("Second player, {name}").format(name=name.lower()) if seat else name
                yield words, key
