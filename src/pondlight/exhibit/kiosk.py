"""The window's loop with nobody in charge: visitors can play, and do nothing else."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from pondlight.app.hud import ways_to_play
from pondlight.app.player import MOUSE_EVENTS, Player
from pondlight.app.session import Plan
from pondlight.core.errors import UserError
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.exhibit.programme import Programme
from pondlight.exhibit.projector import Projector
from pondlight.exhibit.visitor_hud import VisitorHud
from pondlight.ui import prompts, theme

STAFF_SECONDS = 300.0  # untouched for this long, the staff's menus close by themselves
REMIND_SECONDS = 45.0  # how often the prompts come back, for whoever has just walked up
MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "alt": pygame.KMOD_ALT, "shift": pygame.KMOD_SHIFT}


class Kiosk(Player):
    AUTOSAVE_SECONDS = 5.0
    HUD = VisitorHud
    display: Projector

    def __init__(
        self, plan: Plan, projector: Projector, programme: Programme, staff: Callable[[], None]
    ) -> None:
        """`staff` opens the staff's menu."""
        self.volume, self.dark, self.attracting = programme.house.volume, True, False
        self._chord, self._staff = programme.staff_chord, staff
        self._someone, self._unreminded = False, 0.0
        self.save_fault = ""  # why the scene could not be saved the last time
        plan.listener = self._listen
        super().__init__(plan, projector)
        self._consent = None  # whoever wrote the show's file has chosen

    @property
    def locked(self) -> bool:
        return not self.menus.top

    @property
    def frame_rate(self) -> float:
        return 1 / self._frame_seconds

    @property
    def has_sound(self) -> bool:
        return self._speaker.works

    def look_for_sound(self) -> None:
        if not self._speaker.works:
            self._speaker.open()

    def save(self) -> None:
        self._unsaved = 0.0
        if self.show.plan.keep:
            try:
                self.show.plan.keep(self.show.session.world)
                self.save_fault = ""
            except UserError as error:
                self.save_fault = str(error)

    def take_someone(self) -> bool:
        """Say whether anybody has been seen, or has touched anything, since the last time."""
        someone, self._someone = self._someone, False
        return someone

    def set(self, volume: int, dark: bool) -> None:
        self.volume, self.dark = volume, dark
        self._set_volume()

    def frame(self, elapsed: float, until: float = math.inf) -> None:
        if not self.locked and self._desk_rest > STAFF_SECONDS:
            self.menus.clear()
        if self.dark:
            for event in pygame.event.get():
                self._devices.notice(event)
                self._try_staff_key(event)
            for source in self.show.plan.sources:  # so that cues are still heard
                source.glance(self.show.session.time, self._aspect)
            pygame.mouse.set_visible(False)
            self.display.darken()
            return
        self._unreminded += elapsed
        if self._unreminded > REMIND_SECONDS or self.attracting:
            self._unreminded = 0.0
            self.hud.remind()
        super().frame(elapsed, until)

    def draw(self, elapsed: float) -> None:
        super().draw(elapsed)
        if self.attracting and self.locked:
            self._invite()

    def _invite(self) -> None:
        canvas, watching = self.display.canvas, self.senses.watching and self.show.scene.tracks
        words = "Come and play: " + ("step up and wave" if watching else "press any button")
        width = min(canvas.width(words, 36, theme.BOLD) + 64, canvas.screen.width - 40)
        overlay, lift = self.show.overlay, 4 * math.sin(2 * self.show.session.time)
        room = overlay.prompt_room(canvas.screen) if overlay else canvas.screen
        pill = room.centred(width, 62)._replace(y=room.bottom - 76 + lift)
        canvas.box(pill, theme.ACCENT, 31)
        canvas.text(words, pill.inset(24, 0), 36, theme.INK, weight=theme.BOLD)

    def _listen(self, inputs: Inputs, events: Sequence[Event]) -> None:
        seen = inputs.people or inputs.silhouettes
        self._someone |= bool(seen or inputs.keys or inputs.clicks or inputs.sticks or inputs.wheel)

    def _try_staff_key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        held = {name for name, bits in MODIFIERS.items() if getattr(event, "mod", 0) & bits}
        if pressed := self.locked and (held, pygame.key.name(event.key)) == self._chord:
            self._desk_rest = 0.0
            self._staff()
        return pressed

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            event = pygame.Event(event.type, event.dict | {"pos": self.display.point(event.pos)})
        touched = event.type in (*MOUSE_EVENTS, pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN)
        self._someone |= touched and getattr(event, "rel", None) != (0, 0)
        if not self._try_staff_key(event):
            super()._handle(event)

    def _command(self, event: pygame.Event) -> Callable[[], None] | None:
        leaves_menu = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        return self.menus.back if leaves_menu and not self.locked else None

    def _lose_pad(self, seat: int) -> None:
        self._devices.give_up(seat)

    def _take_inputs(self) -> Inputs:
        inputs = super()._take_inputs()
        return replace(inputs, pointer=None) if self.attracting else inputs

    def _set_volume(self) -> None:
        self._speaker.set_volume(0 if self.dark else self.volume / 100)

    @property
    def _prompts(self) -> list[prompts.Prompt]:
        if self.attracting:  # the invitation has their place
            return []
        return ways_to_play(self.show, self.senses, self._devices.latest)

    @property
    def _shows_cursor(self) -> bool:
        return not self.locked
