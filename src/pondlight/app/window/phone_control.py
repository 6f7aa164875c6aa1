"""The window's side of phones as pads: inviting them, and offering that in a lobby."""

from collections.abc import Callable
from functools import partial

import pygame

from pondlight.app.screens.menus import Host, Menus
from pondlight.app.window.devices import Devices
from pondlight.core.actions import key_label
from pondlight.core.messages import _
from pondlight.core.world import SEAT_NAMES
from pondlight.game.phases import Game
from pondlight.inputs.phones import Phone, Phones
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice

OFFER_WIDTH, OFFER_HEIGHT, MARGIN = 190, 44, 16
RAISED = 76  # on a narrow screen, it goes above the prompts


class PhoneControl:
    def __init__(self, host: Host, menus: Menus, devices: Devices, phones: Phones) -> None:
        self._host, self._menus, self._devices, self._phones = host, menus, devices, phones
        self._offer: Rect | None = None

    def open(self) -> None:
        from pondlight.app.screens.phones_screen import (
            PhonesScreen,
        )  # its QR code is slow to import

        self._phones.invite()
        if not isinstance(self._menus.top, PhonesScreen):
            self._menus.push(PhonesScreen(self._phones, self._choices))

    def follow(self) -> None:
        """Call in each frame. A phone can pause and carry on, and work no other menu."""
        phones, menus = self._phones, self._menus
        phones.scene, phones.seating = self._host.chosen_scene, self._host.runner.session.world.pads
        phones.real_pads, phones.paused = self._devices.pads, menus.stopping_time
        self._devices.keep_free([it.pad for it in phones.joined])
        if phones.take_pause() and (not menus.top or (menus.pausing and menus.offers_scenes)):
            menus.escape()

    def command_for(self, event: pygame.Event) -> Callable[[], None] | None:
        if event.type == pygame.MOUSEBUTTONDOWN and self._offer and not self._menus.top:
            at = self._host.display.canvas.at(self._devices.place(event.pos))
            return self.open if self._offer.holds(at) else None
        return None

    def draw(self, canvas: Canvas) -> None:
        world, self._offer = self._host.runner.session.world, None
        if isinstance(world, Game) and world.in_lobby and not self._menus.top:
            left = canvas.screen.width - OFFER_WIDTH - MARGIN
            top = canvas.screen.height - OFFER_HEIGHT - (MARGIN if canvas.aspect > 1.7 else RAISED)
            self._offer = Rect(left, top, OFFER_WIDTH, OFFER_HEIGHT)
            canvas.box(self._offer, theme.PILL, OFFER_HEIGHT / 2, theme.RIM)
            inside = self._offer.inset(10, 0)
            prompts.draw_prompt_row(canvas, [(key_label("f4"), _("Use phones"))], inside)

    def _choices(self) -> list[Choice]:
        phones = self._phones
        removals = [
            Choice(
                (_("Remove {player}") if it.here else _("Remove {player} (away)")).format(
                    player=_(SEAT_NAMES[phones.seat_of(it)])
                ),
                partial(self._remove, it),
            )
            for it in phones.joined
        ]
        lock = _("Let more phones join") if phones.locked else _("Lock the room")
        return [
            Choice(_("Play"), self._menus.back if self._menus.in_launcher else self._menus.clear),
            Choice(lock, partial(setattr, phones, "locked", not phones.locked)),
            Choice(_("Stop using phones"), self._stop),
            *removals,
        ]

    def _remove(self, phone: Phone) -> None:
        if (seat := self._phones.seat_of(phone)) in self._host.runner.session.world.pad_seats:
            self._devices.give_up(seat)
        self._phones.remove(phone)

    def _stop(self) -> None:
        for phone in self._phones.joined:
            self._remove(phone)
        self._phones.close()
        self._menus.back()
