"""Works the window's loop one frame at a time, through SDL's own events."""

import pygame

from pondlight.core.inputs import Inputs
from pondlight.inputs.source import Source, Status


class Room(Source):
    """Stands where a camera would, showing whoever the test puts there."""

    live, people, taps, status = True, (), (), Status(camera_on=True)

    def poll(self, time, aspect):
        taps, self.taps = self.taps, ()
        return Inputs(people=self.people, clicks=taps)


def send(player, kind, **fields):
    pygame.event.post(pygame.Event(kind, fields))
    player.frame(0.05)


def press(player, *keys):
    for key in keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key)))
        send(player, pygame.KEYUP, key=pygame.key.key_code(key))


def click(player, x, y):
    send(player, pygame.MOUSEMOTION, pos=(x, y))
    send(player, pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    send(player, pygame.MOUSEBUTTONUP, pos=(x, y), button=1)


def choose(player, label):
    """Walk the menu with the arrows, and press Enter on a choice."""
    menu = player.menus.top.menu
    for key in ["down"] * len(menu.items) + ["left"] * len(menu.items):
        if menu.items[menu.focus].label != label:
            press(player, key)
    assert menu.items[menu.focus].label == label
    press(player, "return")


def seen(player):
    player.draw(0)
    return player.display.target.read().astype(int)
