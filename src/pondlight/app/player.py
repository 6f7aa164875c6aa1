"""Plays a scene in a window."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import pygame

from pondlight.app.clock import StepClock
from pondlight.app.devices import Devices
from pondlight.app.display import Display
from pondlight.app.hud import Hud
from pondlight.app.screens import HelpScreen, Screen, SettingsScreen
from pondlight.app.senses import Senses
from pondlight.app.session import Plan, Session
from pondlight.core.actions import bound_keys
from pondlight.core.errors import UserError
from pondlight.core.inputs import SettingValue
from pondlight.core.settings import Settings
from pondlight.core.stage import stage_aspect
from pondlight.gfx.view import Painter
from pondlight.ui import prompts
from pondlight.ui.menu import Choice

if TYPE_CHECKING:
    from pondlight.app.panel import Panel

MOST_FRAMES_A_SECOND = 125  # only matters where the screen does not pace us
CURSOR_SECONDS = 1.5


class Player:
    def __init__(
        self, plan: Plan, display: Display, record: Callable[[str], None] | None = None
    ) -> None:
        self._scene, self.display = plan.scene, display
        display.show_waiting("Filling the tank…")  # a first start compiles for some seconds
        self.session = Session(plan, self._aspect, record)
        self._painter = Painter(plan.scene, self.session.world)
        self._devices = Devices(display.window, bound_keys(plan.scene.actions))
        self._senses, self.hud, self._clock = Senses(plan.sources), Hud(), StepClock()
        self._changes: dict[str, SettingValue] = {}
        self._panel: Panel | None = None
        self.screens: list[Screen] = []  # the scene is paused while there is one
        self.running = True
        self._mouse = -1.0, -1.0
        self._mouse_rest, self._frame_seconds = 0.0, 1 / 60
        if plan.scene.summary:
            self.hud.say(plan.scene.summary)

    @property
    def settings(self) -> Settings:
        """The settings, with the changes that the next step will bring in."""
        return self.session.world.settings.changed(self._changes)  # type: ignore[no-any-return]

    @property
    def _aspect(self) -> float:
        return stage_aspect(*self.display.target.size)

    def run(self, seconds: float = math.inf) -> None:
        pace, last = pygame.Clock(), time.perf_counter()
        while self.running and self.session.world.time < seconds:
            now = time.perf_counter()
            self.frame(now - last, seconds)
            last = now
            pace.tick(MOST_FRAMES_A_SECOND)

    def frame(self, elapsed: float, until: float = math.inf) -> None:
        self._mouse_rest += elapsed
        self._frame_seconds += (elapsed - self._frame_seconds) * 0.05
        for event in pygame.event.get():
            self._handle(event)
        for _ in range(0 if self.screens else self._clock.steps(elapsed)):
            if self.session.world.time < until:
                self._step()
        self.draw(elapsed)
        self.display.window.flip()

    def close(self) -> None:
        self.session.finish()
        self._painter.release()
        self._devices.close()
        if self._panel:
            self._panel.release()

    def _step(self) -> None:
        inputs = self._senses.without_parked_mouse(self._devices.take(), self._mouse_rest)
        if self._panel and self._panel.covers(self._mouse):
            inputs = replace(inputs, pointer=None)
        aspect = None if self.session.plan.stage else self._aspect
        inputs, self._changes = replace(inputs, changes=self._changes, aspect=aspect), {}
        self._painter.observe(self.session.step(inputs))

    def _handle(self, event: pygame.Event) -> None:
        self._devices.notice(event)
        if self._panel and not self.screens:
            self._panel.notice(event)
        by_mouse = event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)
        if by_mouse:
            self._mouse, self._mouse_rest = getattr(event, "pos", self._mouse), 0.0
        if command := self._command(event):
            command()
        elif self.screens:
            mouse = self.display.canvas.at(self._devices.pointer or (-1, -1))
            self.screens[-1].handle(event, mouse)
        elif not (by_mouse and self._panel and self._panel.covers(self._mouse)):
            self._devices.press(event)

    def _command(self, event: pygame.Event) -> Callable[[], None] | None:
        """Return what an event does in every scene, if anything."""
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            return self._quit
        if event.type == pygame.CONTROLLERBUTTONDOWN:
            backs_out = event.button == pygame.CONTROLLER_BUTTON_B and self.screens
            return (
                self._escape
                if backs_out or event.button == pygame.CONTROLLER_BUTTON_START
                else None
            )
        if event.type != pygame.KEYDOWN:
            return None
        return {
            pygame.K_ESCAPE: self._escape,
            pygame.K_TAB: self._switch_panel,
            pygame.K_F1: self._switch_help,
            pygame.K_F2: self._senses.switch_cameras,
            pygame.K_F11: self.display.switch_fullscreen,
            pygame.K_F12: self._save_picture,
        }.get(event.key)

    def _escape(self) -> None:
        if self.screens:
            self._back()
            return
        choices = [Choice("Resume", self._back), Choice("Restart", self._restart)]
        choices += [Choice("Settings", self._open_settings), Choice("Help", self._switch_help)]
        if self._senses.cameras:
            switch = "Turn the camera off" if self._senses.camera_on else "Use the camera"
            choices.append(Choice(switch, self._switch_cameras))
        self.screens.append(Screen("Paused", [*choices, Choice("Quit", self._quit)]))

    def _back(self) -> None:
        self.screens.pop()
        self.hud.remind()

    def _quit(self) -> None:
        self.running = False

    def _restart(self) -> None:
        if self.session.recording:
            self.hud.say("The recording ends at the restart.")
        plan = replace(self.session.plan, settings=self.settings)
        self.session.finish()
        for source in plan.sources:
            source.rewind()
        self._painter.release()
        self.session = Session(plan, self._aspect)
        self._painter = Painter(self._scene, self.session.world)
        self._back()

    def _change(self, name: str, value: SettingValue) -> None:
        self._changes[name] = value

    def _open_settings(self) -> None:
        self.screens.append(SettingsScreen(lambda: self.settings, self._change, self._back))

    def _switch_help(self) -> None:
        if self.screens and isinstance(self.screens[-1], HelpScreen):
            self._back()
        else:
            self.screens.append(HelpScreen(self._scene, self._back))

    def _switch_cameras(self) -> None:
        self._senses.switch_cameras()
        self._back()

    def _switch_panel(self) -> None:
        from pondlight.app.panel import Panel  # ImGui is slow to import, and seldom wanted

        if self._panel:
            self._panel.release()
        self._panel = None if self._panel else Panel(self._change)

    def _save_picture(self) -> None:
        try:
            self.hud.say(f"Saved {self.display.save_picture(self._painter, self._scene.name)}")
        except UserError as error:
            self.hud.say(str(error))

    def _prompts(self) -> list[prompts.Prompt]:
        if self._senses.watching and self._scene.gestures:
            offered = list(self._scene.gestures)
        else:
            offered = prompts.for_device(self._scene.actions, self._devices.latest)
        if self._devices.latest == "pad":
            return [*offered, ("Start", "Pause")]
        if self._senses.cameras and not self._senses.camera_on:
            offered.append(("F2", "Use the camera"))
        return [*offered, ("Esc", "Pause"), ("F1", "Help")]

    def draw(self, elapsed: float) -> None:
        display, canvas = self.display, self.display.canvas
        display.draw_scene(self._painter, self._clock.blend)
        self.hud.update(0.0 if self.screens else elapsed, self._prompts(), self._senses.statuses)
        if self.screens:
            screen = self.screens[-1]
            screen.draw(canvas)
            hand = self._senses.hand(self.session.world.time, self._aspect)
            screen.menu.hover(hand and canvas.at(hand), elapsed)
            if hand:
                prompts.draw_hand_cursor(canvas, canvas.at(hand))
        else:
            self.hud.draw(canvas)
        self.hud.draw_camera_mark(canvas)
        if self._panel and not self.screens:
            pace = f"{1 / self._frame_seconds:.0f} frames/s at scale {display.render_scale.scale:g}"
            self._panel.draw(display.target, display.window, self.settings, pace, elapsed)
        pygame.mouse.set_visible(
            bool(self.screens or self._panel) or self._mouse_rest < CURSOR_SECONDS
        )
