"""The headset's loop. The window only mirrors one eye, for whoever else is in the room."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress

import pygame
import xr

from pondlight.app.run_config import RunConfig
from pondlight.app.scene_runner import SceneRunner
from pondlight.app.stop_signals import stopping_by
from pondlight.app.vr import NoHeadset, refusal
from pondlight.app.vr.eye_screens import EyeScreen
from pondlight.app.vr.headset import Headset, Moment
from pondlight.app.window.display import Display
from pondlight.app.window.loop import WindowLoop
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.core.messages import N_, _, translated_pairs
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import BUZZ
from pondlight.gfx import context
from pondlight.gfx.view import Eye
from pondlight.ui import prompts, theme

RETRY_SECONDS, IDLE_SECONDS = 2.0, 0.05
LONGEST_FRAME = 0.1  # seconds; after a stall the world slows, rather than jumps
MIRROR_SIZE = (960, 540)
# Runtimes may need more than the scenes do, and some drivers give no more than they are asked for.
GL_VERSIONS = (4, 6), (4, 5), (4, 3), (4, 0), (3, 3)
KEYS = ((N_("Space"), N_("Recentre")), (N_("Esc"), N_("Pause")), ("Q", N_("Quit")))
LOST = N_("The headset is lost. Plug it back in to go on.")
AWAY = N_("Put the headset on to go on.")


def play_in_vr(
    config: RunConfig, size: tuple[int, int] | None, fullscreen: bool, seconds: float
) -> Exception | None:
    """Play until the user quits. A failure is returned, so that the recording is still kept."""
    with (
        context.window("Pondlight", size or MIRROR_SIZE, GL_VERSIONS) as window,
        closing(Display(window, fullscreen)) as display,
    ):
        context.sdl().SDL_GL_SetSwapInterval(0)  # the headset sets the pace
        try:
            app = VrApp(config, display)
        except NoHeadset as missing:
            raise refusal(config.scene, missing) from None
        try:
            with stopping_by(app.quit), closing(app), config.holding_exit():
                app.run(seconds)
        except Exception as problem:
            return problem
    return None


class VrApp(WindowLoop):
    AUTOSAVE_SECONDS = 5.0

    def __init__(self, config: RunConfig, display: Display) -> None:
        self.headset: Headset | None = Headset()
        super().__init__(display)
        display.begin_scene(config.scene.heading)
        self._listener, config.listener = config.listener, self._listen
        self.runner, self.paused = SceneRunner(config, DEFAULT_ASPECT, self.speaker), False
        self._now: Moment | None = None  # the last frame that was played
        self._pressed: set[str] = set()
        self._pulses: dict[str, float] = {}
        self._waiting, self._tried = "", time.perf_counter()

    def wanted_rate(self) -> float:
        return 0  # the headset sets the pace

    def advance(self, elapsed: float, until: float) -> None:
        """The headset's own clock times the steps, and its eyes are drawn here too."""
        self.display.target.clear(theme.INK)
        try:
            self._waiting = self._play(self.headset, until) if self.headset else self._reconnect()
        except (NoHeadset, xr.XrException) as cause:
            self.hud.say(str(cause))
            self._disconnect()
            self._waiting = _(LOST)

    def close(self) -> None:
        try:
            self.runner.close()
        finally:
            self.speaker.close()
            self._disconnect()

    def draw_eye(self, screen: EyeScreen, eye: Eye) -> None:
        self.runner.painter.draw(screen, self.runner.blend, eye)
        if self.headset and screen is self.headset.screens[0]:
            screen.mirror(self.display.target)

    def _play(self, headset: Headset, until: float) -> str:
        """Play one frame. Return what the game is waiting for, if anything."""
        moment, before, self._now = headset.wait(), self._now, None
        self.running &= not headset.quitting
        if moment is None:
            time.sleep(IDLE_SECONDS)
            return _(AWAY)
        if moment.poses and not self.paused:
            self._now = moment
            if before:
                self._pressed |= moment.held - before.held
                elapsed = min(moment.seconds - before.seconds, LONGEST_FRAME)
                self.runner.advance(elapsed, self.take_inputs, until)
        headset.show(moment, self.draw_eye)
        while self._pulses:
            with suppress(xr.SessionNotFocused):
                headset.controllers.pulse(*self._pulses.popitem())
        return "" if moment.poses else _(AWAY)

    def take_inputs(self) -> Inputs:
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
        return _(LOST)

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or key == pygame.K_q:
            self.quit()
        elif key == pygame.K_ESCAPE:
            self.paused = not self.paused
        elif key == pygame.K_F11:
            self.display.switch_fullscreen()
        elif key == pygame.K_SPACE and self.headset:
            self.headset.recentre()

    def draw(self, elapsed: float) -> None:
        canvas, waiting = self.display.canvas, _("Paused") if self.paused else self._waiting
        if waiting:
            self.hud.remind()
        self.hud.update(
            elapsed, translated_pairs(KEYS), [it.status for it in self.runner.config.sources]
        )
        canvas.begin(self.display.target)
        if waiting:
            prompts.draw_notice(canvas, waiting, canvas.screen.height / 2 - 30)
        self.hud.draw_prompts(canvas, self.runner)
        self.hud.draw_notices(canvas, self.hud.draw_marks(canvas, 0))
