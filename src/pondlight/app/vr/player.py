"""The headset's loop. The window only mirrors one eye, for whoever else is in the room."""

import math
import time
from collections.abc import Sequence
from contextlib import closing, suppress

import pygame
import xr

from pondlight.app.display import Display
from pondlight.app.hud import Hud
from pondlight.app.keeping import Preferences
from pondlight.app.session import Plan
from pondlight.app.show import Show
from pondlight.app.stopping import stopping_by
from pondlight.app.vr import NoHeadset, refusal
from pondlight.app.vr.headset import Headset, Moment
from pondlight.app.vr.screens import EyeScreen
from pondlight.audio.speaker import Speaker
from pondlight.core.errors import UserError
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import BUZZ
from pondlight.gfx import context
from pondlight.gfx.view import Eye
from pondlight.ui import prompts, theme

AUTOSAVE_SECONDS, RETRY_SECONDS, IDLE_SECONDS = 5.0, 2.0, 0.05
LONGEST_FRAME = 0.1  # seconds; after a stall the world slows, rather than jumps
MIRROR_SIZE = (960, 540)
KEYS = (("Space", "Recentre"), ("Esc", "Pause"), ("Q", "Quit"))
LOST = "The headset is lost. Plug it back in to go on."
AWAY = "Put the headset on to go on."


def play_in_vr(
    plan: Plan, size: tuple[int, int] | None, fullscreen: bool, seconds: float
) -> Exception | None:
    """Play until the user quits. A failure is returned, so that the recording is still kept."""
    with (
        context.window("Pondlight", size or MIRROR_SIZE) as window,
        closing(Display(window, fullscreen)) as display,
    ):
        context.sdl().SDL_GL_SetSwapInterval(0)  # the headset sets the pace
        try:
            player = VrPlayer(plan, display)
        except NoHeadset as missing:
            raise refusal(plan.scene, missing) from None
        try:
            with stopping_by(player.quit), closing(player):
                while player.running and player.show.session.time < seconds:
                    player.frame(seconds)
        except Exception as problem:
            return problem
    return None


class VrPlayer:
    def __init__(self, plan: Plan, display: Display) -> None:
        self.display, self.hud = display, Hud()
        self.running, self.paused = True, False
        self.headset: Headset | None = Headset()
        display.begin_scene(plan.scene.heading)
        chosen = Preferences().now
        self._speaker = Speaker(0 if chosen.mute else chosen.volume / 100)
        self._listener, plan.listener = plan.listener, self._listen
        self.show = Show(plan, DEFAULT_ASPECT, self._speaker)
        self._now: Moment | None = None  # the last frame that was played
        self._pressed: set[str] = set()
        self._pulses: dict[str, float] = {}
        self._drawn = self._saved = self._tried = time.perf_counter()

    def frame(self, until: float = math.inf) -> None:
        for event in pygame.event.get():
            self._handle(event)
        self.display.target.clear(theme.INK)
        try:
            waiting = self._play(self.headset, until) if self.headset else self._reconnect()
        except (NoHeadset, xr.XrException) as cause:
            self.hud.say(str(cause))
            self._disconnect()
            waiting = LOST
        self._save()
        self._draw_mirror("Paused" if self.paused else waiting)

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        try:
            self.show.close()
        finally:
            self._speaker.close()
            self._disconnect()

    def draw_eye(self, screen: EyeScreen, eye: Eye) -> None:
        self.show.painter.draw(screen, self.show.blend, eye)
        if self.headset and screen is self.headset.screens[0]:
            screen.mirror(self.display.target)

    def _play(self, headset: Headset, until: float) -> str:
        """Play one frame. Return what the game is waiting for, if anything."""
        moment, before, self._now = headset.wait(), self._now, None
        self.running &= not headset.quitting
        if moment is None:
            time.sleep(IDLE_SECONDS)
            return AWAY
        if moment.poses and not self.paused:
            self._now = moment
            if before:
                self._pressed |= moment.held - before.held
                elapsed = min(moment.seconds - before.seconds, LONGEST_FRAME)
                self.show.advance(elapsed, self._take_inputs, until)
        headset.show(moment, self.draw_eye)
        while self._pulses:
            with suppress(xr.SessionNotFocused):
                headset.controllers.pulse(*self._pulses.popitem())
        return "" if moment.poses else AWAY

    def _take_inputs(self) -> Inputs:
        assert self._now
        pressed, self._pressed = self._pressed, set()
        return Inputs(keys=tuple(sorted(pressed)), held=self._now.held, poses=self._now.poses)

    def _listen(self, inputs: Inputs, events: Sequence[Event]) -> None:
        for event in events:
            if event.name == BUZZ:
                self._pulses[event.details["hand"]] = event.details["strength"]
        if self._listener:
            self._listener(inputs, events)

    def _disconnect(self) -> None:
        headset, self.headset, self._now = self.headset, None, None
        self._tried = time.perf_counter()
        if headset:
            headset.close()

    def _reconnect(self) -> str:
        time.sleep(IDLE_SECONDS)
        if time.perf_counter() - self._tried > RETRY_SECONDS:
            self.headset = Headset()
        return LOST

    def _handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or key == pygame.K_q:
            self.quit()
        elif key == pygame.K_ESCAPE:
            self.paused = not self.paused
        elif key == pygame.K_F11:
            self.display.switch_fullscreen()
        elif key == pygame.K_SPACE and self.headset:
            self.headset.recentre()

    def _save(self) -> None:
        if self.show.plan.keep and time.perf_counter() - self._saved > AUTOSAVE_SECONDS:
            self._saved = time.perf_counter()
            try:
                self.show.plan.keep(self.show.session.world)
            except UserError as error:
                self.hud.say(str(error))

    def _draw_mirror(self, waiting: str) -> None:
        canvas, before, self._drawn = self.display.canvas, self._drawn, time.perf_counter()
        while self.show.plan.notices:
            self.hud.say(self.show.plan.notices.pop(0))
        if waiting:
            self.hud.remind()
        self.hud.update(self._drawn - before, KEYS, [it.status for it in self.show.plan.sources])
        canvas.begin(self.display.target)
        if waiting:
            prompts.draw_notice(canvas, waiting, canvas.screen.height / 2 - 30)
        self.hud.draw_prompts(canvas, self.show)
        self.hud.draw_notices(canvas, 0, only_camera_mark=False)
        self.display.flip()
