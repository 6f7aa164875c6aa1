"""The gamepads that are plugged in: their seats, their buttons and their sticks."""

import math
import os
from collections.abc import Collection
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from pondlight.core.actions import (
    PADS,
)
from pondlight.core.inputs import Point

DEAD_ZONE = 0.18
RESERVED_SECONDS = 20.0  # an unplugged pad's seat is the last to be given to another, for so long
PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
}
DIRECTION_PAD = (
    pygame.CONTROLLER_BUTTON_DPAD_UP,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
)


def start_pads() -> None:
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    controller.init()


def pad_names() -> list[str]:
    found = filter(controller.is_controller, range(controller.get_count()))
    return [controller.Controller(index).name for index in found]


class Pad(NamedTuple):
    device: controller.Controller
    model: str  # SDL cannot tell two pads of one model apart


class PadSeats:
    """Gives each pad a seat. One that is plugged back in gets the seat that it had."""

    def __init__(self) -> None:
        self.seats: dict[int, str] = {}  # by SDL's instance id
        self.pads: dict[int, Pad] = {}  # a fifth pad is here too, and waits for a seat
        self.kept_free: Collection[str] = ()  # the phones'
        self._left: dict[str, tuple[str, float]] = {}  # by seat: the model that left it, and when

    def plug(self, index: int) -> None:
        with suppress(pygame.error):  # it has already been pulled out again
            device = controller.Controller(index)
            joystick = device.as_joystick()
            self.pads.setdefault(joystick.get_instance_id(), Pad(device, joystick.get_guid()))
        self._seat_the_waiting()

    def unplug(self, instance: int) -> str | None:
        """Return the seat that it had."""
        pad, seat = self.pads.pop(instance, None), self.seats.pop(instance, None)
        if pad and seat:
            self._left[seat] = pad.model, monotonic()
        self._seat_the_waiting()
        return seat

    def _seat_the_waiting(self) -> None:
        for instance, pad in self.pads.items():
            free = [seat for seat in PADS if seat not in (*self.seats.values(), *self.kept_free)]
            if free and instance not in self.seats:
                self.seats[instance] = self._best(free, pad.model)

    def _best(self, free: list[str], model: str) -> str:
        left = {seat: self._left[seat] for seat in free if seat in self._left}
        if own := [(when, seat) for seat, (was, when) in left.items() if was == model]:
            return max(own)[1]
        reserved = {s for s, (_, when) in left.items() if monotonic() - when < RESERVED_SECONDS}
        return min(free, key=lambda seat: seat in reserved)


def left_stick(pad: controller.Controller) -> Point | None:
    """Return the push of the left stick and the direction pad together."""
    up, left, down, right = map(pad.get_button, DIRECTION_PAD)
    x = pad.get_axis(pygame.CONTROLLER_AXIS_LEFTX) / 32768 + right - left
    y = pad.get_axis(pygame.CONTROLLER_AXIS_LEFTY) / 32768 + down - up
    return _past_dead_zone(x, y)


def right_stick(pad: controller.Controller) -> Point | None:
    axes = pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY
    return _past_dead_zone(*(pad.get_axis(axis) / 32768 for axis in axes))


def _past_dead_zone(x: float, y: float) -> Point | None:
    length = math.hypot(x, y)
    if length <= DEAD_ZONE:
        return None
    scale = min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length
    return x * scale, y * scale
