"""Turns the window's keyboard, mouse and pads into Inputs."""

import math
import os

import pygame
from pygame._sdl2 import controller

from pondlight.core.actions import PADS, Device
from pondlight.core.inputs import Inputs, Point

DEAD_ZONE = 0.18
PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
}


def start_pads() -> None:
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    controller.init()


def pad_names() -> list[str]:
    found = filter(controller.is_controller, range(controller.get_count()))
    return [controller.Controller(index).name for index in found]


class Devices:
    """Collects events between steps. It passes on only the `keys` that the scene listens to."""

    def __init__(self, window: pygame.Window, keys: frozenset[str]) -> None:
        self._window, self.keys = window, keys
        self._pads: dict[int, tuple[str, controller.Controller]] = {}  # by SDL's instance id
        self._pressed: list[str] = []
        self._clicks: list[Point] = []
        self._held: set[str] = set()
        self._wheel = 0.0
        self.pointer: Point | None = None
        self.latest: Device = "mouse"
        start_pads()

    def close(self) -> None:
        self._pads.clear()
        controller.quit()

    def place(self, pixel: Point) -> Point:
        width, height = self._window.size
        return min(max(pixel[0] / width, 0), 1), min(max(pixel[1] / height, 0), 1)

    def notice(self, event: pygame.Event) -> None:
        """Take note of any event, even one that a menu will use, so that nothing sticks down."""
        match event.type:
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN:
                self.pointer, self.latest = self.place(event.pos), "mouse"
            case pygame.WINDOWLEAVE:
                self.pointer = None
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._held.discard("mouse")
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_RIGHT:
                self._held.discard("right mouse")
            case pygame.KEYUP | pygame.CONTROLLERBUTTONUP:
                self._held.discard(self._name(event))
            case pygame.CONTROLLERBUTTONDOWN:
                self.latest = "pad"
            case pygame.CONTROLLERDEVICEADDED:
                self._plug(controller.Controller(event.device_index))
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self._pads:
                name, _ = self._pads.pop(event.instance_id)
                self._held = {held for held in self._held if not held.startswith(f"{name}.")}

    def press(self, event: pygame.Event) -> None:
        """Take a press that is meant for the scene."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._clicks.append(self.place(event.pos))
            self._held.add("mouse")
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._pressed.append("right mouse")
            self._held.add("right mouse")
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel += event.precise_y
        elif event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN) and self._name(event):
            self._pressed.append(self._name(event))
            self._held.add(self._name(event))
            self.latest = "keys" if event.type == pygame.KEYDOWN else "pad"

    def take(self) -> Inputs:
        """Return one step's input. Each press goes to exactly one step."""
        sticks = {name: push for name, pad in self._pads.values() if (push := _stick(pad))}
        if sticks:
            self.latest = "pad"
        keys, clicks, self._pressed, self._clicks = self._pressed, self._clicks, [], []
        wheel, self._wheel = self._wheel, 0.0
        return Inputs(
            keys=tuple(keys),
            clicks=tuple(clicks),
            held=frozenset(self._held),
            pointer=self.pointer,
            sticks=sticks,
            wheel=wheel,
        )

    def _name(self, event: pygame.Event) -> str:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            name = pygame.key.name(event.key)
            return name if name in self.keys else ""
        if event.instance_id in self._pads and event.button in PAD_BUTTONS:
            return f"{self._pads[event.instance_id][0]}.{PAD_BUTTONS[event.button]}"
        return ""

    def _plug(self, pad: controller.Controller) -> None:
        taken = {name for name, _ in self._pads.values()}
        if free := [name for name in PADS if name not in taken]:
            self._pads.setdefault(pad.as_joystick().get_instance_id(), (free[0], pad))


def _stick(pad: controller.Controller) -> Point | None:
    x = pad.get_axis(pygame.CONTROLLER_AXIS_LEFTX) / 32768
    y = pad.get_axis(pygame.CONTROLLER_AXIS_LEFTY) / 32768
    length = math.hypot(x, y)
    if length <= DEAD_ZONE:
        return None
    scale = min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length
    return x * scale, y * scale
