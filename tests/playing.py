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


def send(app, kind, **fields):
    pygame.event.post(pygame.Event(kind, fields))
    app.frame(0.05)


def press(app, *keys):
    for key in keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key)))
        send(app, pygame.KEYUP, key=pygame.key.key_code(key))


def click(app, x, y):
    send(app, pygame.MOUSEMOTION, pos=(x, y))
    send(app, pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    send(app, pygame.MOUSEBUTTONUP, pos=(x, y), button=1)


def choose(app, label):
    """Walk the menu with the arrows, and press Enter on a choice."""
    menu = app.menus.top.menu
    row = ["left"] * len(menu.items) + ["right"] * len(menu.items)
    for key in ["down"] * len(menu.items) + [*row, "up", *row]:  # the launcher's buttons can wrap
        if menu.items[menu.focus].label != label:
            press(app, key)
    assert menu.items[menu.focus].label == label
    press(app, "return")


def seen(app):
    app.draw(0)
    return app.display.target.read().astype(int)
