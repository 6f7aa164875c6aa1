"""Turns the window's keyboard, mouse and pads into Inputs."""

from collections.abc import Collection, Sequence
from typing import Protocol

import pygame
from pygame._sdl2 import controller

from pondlight.app.persistence.own_controls import OwnControls
from pondlight.app.window.keyboard import Keyboard
from pondlight.app.window.pads import PAD_BUTTONS, PadSeats, left_stick, right_stick, start_pads
from pondlight.core.actions import (
    MOUSE_BUTTONS,
    PAD_CAPS,
    PADS,
    RIGHT_STICK,
    Action,
    Button,
    Device,
    bound_keys,
)
from pondlight.core.inputs import Controls, Inputs, Point
from pondlight.core.world import LEAVE

MOUSE_SIDES = {pygame.BUTTON_LEFT: "left", pygame.BUTTON_RIGHT: "right"}
PRESSES = pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN


class Sized(Protocol):
    @property
    def size(self) -> tuple[int, int]: ...


class Devices:
    """Collects events between steps. It passes on only the keys that the scene listens to."""

    def __init__(self, window: Sized) -> None:
        self._window, self.keyboard = window, Keyboard()
        self.own = OwnControls()
        self._toggles: set[str] = set()  # keys and buttons that stay held until their next press
        self._pads = PadSeats()
        self._pressed: list[str] = []
        self._clicks: list[Point] = []
        self._held: set[str] = set()
        self._wheel = 0.0
        self._leaving: set[int] = set()
        self.unplugged: list[str] = []  # as "pad1" to "pad4", until the window asks
        self.pointer: Point | None = None
        self.latest: Device = "mouse"
        start_pads()
        for index in filter(controller.is_controller, range(controller.get_count())):
            self._pads.plug(index)

    @property
    def pads(self) -> list[str]:
        """The seats that have a pad now, as "pad1" to "pad4"."""
        return sorted(self._pads.seats.values())

    def listen_for(self, actions: Sequence[Action], own: OwnControls) -> None:
        """Take a scene's actions, as the user has arranged them."""
        self.keyboard, self.own = Keyboard(actions, own.keys), own
        PAD_CAPS.clear()
        PAD_CAPS.update(own.pad)
        self._held -= self._toggles
        toggled = [it for it in actions if it.name in own.toggles]
        self._toggles = set(bound_keys(toggled))
        for button in (it for it in toggled if isinstance(it, Button)):
            self._toggles |= {
                MOUSE_BUTTONS.get(button.mouse, ""),
                *(f"{it}.{button.pad}" for it in PADS),
            }

    def keep_free(self, pads: Collection[str]) -> None:
        """Give none of these to a pad that is plugged in later."""
        self._pads.kept_free = pads

    def close(self) -> None:
        self._pads = PadSeats()
        self.listen_for((), OwnControls())
        controller.quit()

    def place(self, pixel: Point) -> Point:
        width, height = self._window.size
        return min(max(pixel[0] / width, 0), 1), min(max(pixel[1] / height, 0), 1)

    def notice(self, event: pygame.Event) -> None:
        """Take note of any event, even one that a menu will use, so that no key stays held."""
        match event.type:
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN:
                self.pointer, self.latest = self.place(event.pos), "mouse"
            case pygame.WINDOWLEAVE:
                self.pointer = None
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._let_go("mouse")
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_RIGHT:
                self._let_go(MOUSE_BUTTONS["right"])
            case pygame.KEYUP:  # even one that a new scene does not listen to
                self._let_go(self.keyboard.name(event))
            case pygame.KEYMAPCHANGED:
                self.keyboard.read_layout()
            case pygame.CONTROLLERBUTTONUP:
                self._let_go(self._name(event))
            case pygame.CONTROLLERBUTTONDOWN:
                self.latest = "pad"
            case pygame.CONTROLLERDEVICEADDED:
                self._pads.plug(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                name = self._pads.unplug(event.instance_id)
                self._held = {held for held in self._held if not held.startswith(f"{name}.")}
                self.unplugged += [name] if name else []

    def give_up(self, seat: int) -> None:
        """Hand a seat to a bot in the next step. It goes through Inputs, so recordings have it."""
        self._leaving.add(seat)

    def press(self, event: pygame.Event) -> None:
        """Take a press that is meant for the scene."""
        if (
            name := self._name(event) if event.type in PRESSES else ""
        ) in self._held & self._toggles:
            self._held.remove(name)
            return
        if event.type == pygame.MOUSEWHEEL:
            self._wheel += event.precise_y
        elif name == MOUSE_BUTTONS["left"]:
            self._clicks.append(self.place(event.pos))
            self._held.add(name)
        elif name:
            self._pressed.append(name)
            self._held.add(name)
            if event.type != pygame.MOUSEBUTTONDOWN:
                self.latest = "keys" if event.type == pygame.KEYDOWN else "pad"

    def take(self) -> Inputs:
        """Return one step's input. Each press goes to exactly one step."""
        pads, seats = self._pads.pads, self._pads.seats
        sticks = {
            seat + name: push
            for n, seat in seats.items()
            for name, read in (("", left_stick), (RIGHT_STICK, right_stick))
            if (push := read(pads[n].device))
        }
        if sticks:
            self.latest = "pad"
        keys, clicks, self._pressed, self._clicks = self._pressed, self._clicks, [], []
        wheel, self._wheel = self._wheel, 0.0
        leaving, self._leaving = self._leaving, set()
        gone = Controls(pressed=frozenset({LEAVE}))
        return Inputs(
            seats=tuple(
                gone if n in leaving else Controls() for n in range(len(PADS) if leaving else 0)
            ),
            keys=tuple(keys),
            clicks=tuple(clicks),
            held=frozenset(self._held),
            pointer=self.pointer,
            sticks=sticks,
            wheel=wheel,
        )

    def _let_go(self, name: str) -> None:
        if name not in self._toggles:
            self._held.discard(name)

    def _name(self, event: pygame.Event) -> str:
        """Return what the scene calls a key or button, or nothing."""
        if event.type == pygame.KEYDOWN:
            return self.keyboard.bound(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            return MOUSE_BUTTONS.get(MOUSE_SIDES.get(event.button), "")
        if event.instance_id in self._pads.seats and (pressed := PAD_BUTTONS.get(event.button)):
            button = next((it for it, to in self.own.pad.items() if to == pressed), pressed)
            return f"{self._pads.seats[event.instance_id]}.{button}"
        return ""
