"""The app as visitors meet it: they can play, and cannot reach a menu or quit."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from pondlight.app.persistence.preferences import ComfortSettings
from pondlight.app.run_config import RunConfig
from pondlight.app.screens.hud import ways_to_play
from pondlight.app.window.app import MOUSE_EVENTS, App
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.exhibit.equipment.projector import Projector
from pondlight.exhibit.programme import Programme
from pondlight.exhibit.visitor_hud import VisitorHud
from pondlight.gfx.aquarium.guests import Guests
from pondlight.ui import prompts
from pondlight.ui.gesture_pictures import Cue, at_the_side, draw_cue, wave

STAFF_SECONDS = 300.0  # untouched for this long, the staff's menus close by themselves
REMIND_SECONDS = 45.0  # how often the prompts come back, for whoever has just walked up
MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "alt": pygame.KMOD_ALT, "shift": pygame.KMOD_SHIFT}


class Kiosk(App):
    AUTOSAVE_SECONDS = 5.0
    HUD = VisitorHud
    ASKS_ABOUT_CAMERA = False  # whoever wrote the show's file has chosen
    PAUSES_BY_HAND = False
    IMPORTS_DRAWINGS = False  # the supervisor does, and has them wait for the staff
    display: Projector

    def __init__(
        self,
        config: RunConfig,
        projector: Projector,
        programme: Programme,
        staff: Callable[[], None],
        draw_over: Callable[[], None],
    ) -> None:
        """`staff` opens the staff's menu. `draw_over` adds the venue's signs to each frame."""
        self.volume, self.dark, self.attracting = programme.settings.volume, True, False
        self.programme, self._staff, self._draw_over = programme, staff, draw_over
        self._someone, self._unreminded = False, 0.0
        self.has_banner = False  # whether other words lie where the prompts would
        self.save_fault = ""  # why the scene could not be saved the last time
        self._pass_on, config.listener = config.listener, self._listen
        super().__init__(config, projector)

    @property
    def locked(self) -> bool:
        return not self.menus.top

    @property
    def comfort(self) -> ComfortSettings:
        return self.programme.settings

    @property
    def has_sound(self) -> bool:
        return self.speaker.works

    @property
    def people_in_view(self) -> int:
        inputs = self.runner.session.inputs
        return len(inputs.people) or len(inputs.silhouettes)

    def look_for_sound(self) -> None:
        if not self.speaker.works:
            self.speaker.open()

    def report_save(self, fault: str) -> None:
        self.save_fault = fault

    def take_someone(self) -> bool:
        """Say whether anybody has been seen, or has touched anything, since the last time."""
        someone, self._someone = self._someone, False
        return someone

    def set(self, volume: int, dark: bool) -> None:
        """Set the volume, and whether the screen is black and silent."""
        self.volume, self.dark = volume, dark
        self.apply_volume()

    def frame(self, elapsed: float, until: float = math.inf) -> None:
        if not self.locked and self.idle_seconds > STAFF_SECONDS:
            self.menus.clear()
        if self.dark:
            for event in self.display.events():
                self.devices.notice(event)
                self._try_staff_key(event)
            for source in self.runner.config.sources:  # so that cues are still heard
                source.glance(self.runner.session.time, self.aspect)
            pygame.mouse.set_visible(False)
            self.display.darken()
            return
        self._unreminded += elapsed
        if self._unreminded > REMIND_SECONDS or self.attracting:
            self._unreminded = 0.0
            self.hud.remind()
        super().frame(elapsed, until)

    def draw(self, elapsed: float) -> None:
        settings = self.programme.settings
        if overlay := self.runner.overlay:
            overlay.shows_numbers = settings.numbers
            overlay.shows_labels = settings.labels and not (self.has_banner or self.attracting)
        if guests := self.guests:
            guests.shows_names = settings.labels
        if not settings.labels:
            self.hud.notices.clear()
        super().draw(elapsed)

    def draw_gestures(self, elapsed: float) -> None:
        """While it waits for visitors, the picture is the invitation's."""
        canvas = self.display.canvas
        if self.attracting and self.programme.settings.labels:
            draw_cue(canvas, Cue(wave, at_the_side(canvas.screen)), self.runner.session.time)
        elif not self.attracting and (self.runner.scene.seats or self.programme.settings.labels):
            super().draw_gestures(elapsed)

    def draw_over_scene(self) -> None:
        self._draw_over()

    @property
    def guests(self) -> Guests | None:
        """The drawings that swim in the scene, if it is one that has them."""
        guests = getattr(self.runner.painter.view, "guests", None)
        return guests if isinstance(guests, Guests) else None

    def _listen(self, inputs: Inputs, events: Sequence[Event]) -> None:
        if self._pass_on:
            self._pass_on(inputs, events)
        seen = inputs.people or inputs.silhouettes
        self._someone |= bool(seen or inputs.keys or inputs.clicks or inputs.sticks or inputs.wheel)

    def _try_staff_key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        held = {name for name, bits in MODIFIERS.items() if getattr(event, "mod", 0) & bits}
        if (
            pressed := self.locked
            and (held, pygame.key.name(event.key)) == self.programme.staff_chord
        ):
            self.idle_seconds = 0.0
            self._staff()
        return pressed

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            event = pygame.Event(event.type, event.dict | {"pos": self.display.point(event.pos)})
        touched = event.type in (*MOUSE_EVENTS, pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN)
        self._someone |= touched and self.locked and getattr(event, "rel", None) != (0, 0)
        if not self._try_staff_key(event):
            super().handle(event)

    def command_for(self, event: pygame.Event) -> Callable[[], None] | None:
        leaves_menu = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        return self.menus.back if leaves_menu and not self.locked else None

    def pad_unplugged(self, seat: int) -> None:
        self.devices.give_up(seat)

    def take_inputs(self) -> Inputs:
        inputs = super().take_inputs()
        return replace(inputs, pointer=None) if self.attracting else inputs

    def apply_volume(self) -> None:
        self.speaker.set_volume(
            0 if self.dark else self.volume / 100, self.programme.settings.balance
        )

    @property
    def offered_prompts(self) -> list[prompts.Prompt]:
        if self.has_banner or self.attracting or not self.programme.settings.labels:
            return []
        return ways_to_play(self.runner, self.live_sources, self.devices.latest)

    @property
    def shows_cursor(self) -> bool:
        return not self.locked
