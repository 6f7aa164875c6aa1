"""The window's loop: it plays one scene at a time, or the launcher."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from pondlight.app import keeping
from pondlight.app.consent import CameraConsent
from pondlight.app.devices import Devices
from pondlight.app.display import Display
from pondlight.app.drawing_importer import DrawingImporter
from pondlight.app.hud import Hud, ways_to_play, window_prompts
from pondlight.app.menus import Door, Menus
from pondlight.app.senses import Senses
from pondlight.app.session import Plan
from pondlight.app.show import Show
from pondlight.audio.speaker import Speaker
from pondlight.core.actions import bound_keys
from pondlight.core.errors import UserError
from pondlight.core.folders import inbox_folder
from pondlight.core.inputs import Inputs
from pondlight.core.scene import Scene
from pondlight.core.stage import stage_aspect
from pondlight.inputs.osc.source import OscInput
from pondlight.scenes import BACKDROP
from pondlight.ui import prompts
from pondlight.ui.menu import DWELL_SECONDS

if TYPE_CHECKING:
    from pondlight.app.panel import Panel

MOST_FRAMES_A_SECOND = 125  # only matters where the screen does not pace us
CURSOR_SECONDS, ALBUM_SECONDS = 1.5, 0.5
DESK_SECONDS = 2.0  # after the keys or mouse are used, a hand does not take the focus
MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL


class Player:
    AUTOSAVE_SECONDS = 30.0
    HUD = Hud

    def __init__(
        self, plan: Plan, display: Display, launcher: bool = False, doors: Sequence[Door] = ()
    ) -> None:
        self.display, self.running = display, True
        self.senses, self.menus, self.hud = Senses(plan.sources), Menus(self, doors), Hud()
        self._devices, self._speaker = Devices(display, frozenset()), Speaker()
        self.preferences = keeping.Preferences(self._set_volume)
        self._set_volume()
        self._consent: CameraConsent | None = CameraConsent(self, self.menus)
        self._desk_rest = math.inf  # seconds since a key, button or the mouse was used
        self._panel: Panel | None = None
        self._mouse, self._mouse_rest = (-1.0, -1.0), 0.0
        self._frame_seconds, self._unsaved = 1 / 60, 0.0
        self._importer = DrawingImporter(inbox_folder())
        self._open(plan, launcher, self.preferences.problems)

    def run(self, seconds: float = math.inf) -> None:
        pace, last = pygame.Clock(), time.perf_counter()
        while self.running and self.show.session.time < seconds:
            now = time.perf_counter()
            self.frame(now - last, seconds)
            last = now
            pace.tick(MOST_FRAMES_A_SECOND)

    def frame(self, elapsed: float, until: float = math.inf) -> None:
        self._mouse_rest, self._desk_rest = self._mouse_rest + elapsed, self._desk_rest + elapsed
        self._frame_seconds += (elapsed - self._frame_seconds) * 0.05
        for event in pygame.event.get():
            with self._telling():
                self._handle(event)
        if screen := self.menus.top:
            hand, tapped = self.senses.hand(self.show.session.time, self._aspect)
            hand = hand if tapped or self._desk_rest > DESK_SECONDS else None
            rested = DWELL_SECONDS if tapped else elapsed
            with self._telling():
                screen.hover(hand and self.display.canvas.at(hand), rested)
        if self._consent:
            with self._telling():
                self._consent.remember()
        if not self.menus.stopping_time:
            self.show.advance(elapsed, self._take_inputs, until)
        while self.show.plan.notices:
            self.hud.say(self.show.plan.notices.pop(0))
        while not self._importer.news.empty():
            self.hud.say(self._importer.news.get())
        self._unsaved += elapsed
        # An album writes only what is new, such as a score, so that need not wait.
        if self._unsaved > (ALBUM_SECONDS if self.show.plan.album else self.AUTOSAVE_SECONDS):
            self.save()
        self.draw(elapsed)
        self.display.flip()

    def save(self) -> None:
        self._unsaved = 0.0
        if self.show.plan.keep:
            with self._telling():
                self.show.plan.keep(self.show.session.world)

    def play(self, scene: Scene | None) -> None:
        """Go to a scene as it was kept, or with None to the launcher."""
        problems = self._leave()
        self._enter(keeping.resume(scene) if scene else backdrop(), problems)

    def start(self, plan: Plan) -> None:
        self._enter(plan, self._leave())

    def _enter(self, plan: Plan, problems: Sequence[str]) -> None:
        """Live sources and listeners come along."""
        old, launcher = self.show.plan, plan.scene is BACKDROP
        plan.sources = [source for source in old.sources if source.live]
        plan.listener, old.keep = old.listener, None  # which frees its saves for another window
        self._open(plan, launcher, problems)
        self.ask_about_camera()

    def ask_about_camera(self) -> None:
        if self._consent:
            self._consent.ask()

    def restart(self) -> None:
        seed, changes = self.show.session.world.over_again()
        old, settings = self.show.plan, self.show.settings.changed(changes)
        notices = self._leave() + (["The recording ends at the restart."] if old.record else [])
        for source in old.sources:
            source.rewind()
        seed = keeping.new_seed() if old.world else seed
        self._open(
            replace(old, settings=settings, seed=seed, world=None, record=None, notices=[]),
            False,
            notices,
        )

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        problems = self._leave()
        self._importer.close()
        self._speaker.close()
        self._devices.close()
        self.preferences.store()
        if problems:
            raise UserError(problems[0])

    @property
    def _aspect(self) -> float:
        return stage_aspect(*self.display.target.size)

    def _open(self, plan: Plan, launcher: bool, notices: Sequence[str]) -> None:
        for source in plan.sources:
            if isinstance(source, OscInput):
                source.settings = plan.settings
            source.look_for(plan.scene.tracks, plan.scene.lanes)
        if plan.beside:
            self.display.stand_aside()
        self.display.begin_scene("" if launcher else plan.scene.heading)
        self.show, self.hud = Show(plan, self._aspect, self._speaker), self.HUD()
        self._devices.keys = bound_keys(plan.scene.actions)
        if launcher:
            self.menus.open_launcher()
        elif plan.scene.summary and not (plan.world or plan.quiet):
            self.hud.introduce(plan.scene.summary)
        for notice in notices:
            self.hud.say(notice)

    def _leave(self) -> list[str]:
        """Close the scene and all that is over it. Return why it could not be saved, if so."""
        self.menus.clear()
        if self._panel:
            self._switch_panel()
        try:
            self.show.close()
        except UserError as error:
            return [str(error)]
        return []

    @contextmanager
    def _telling(self) -> Iterator[None]:
        """A file that cannot be read or written is news for the screen, not the end of the show."""
        try:
            yield
        except UserError as error:
            self.hud.say(str(error))

    def _set_volume(self) -> None:
        chosen = self.preferences.now
        self._speaker.set_volume(0 if chosen.mute else chosen.volume / 100)

    def _take_inputs(self) -> Inputs:
        inputs = self.senses.without_parked_mouse(self._devices.take(), self._mouse_rest)
        if self.menus.top:
            inputs = Inputs()
        elif self._over_panel:
            inputs = replace(inputs, pointer=None)
        return replace(inputs, aspect=None if self.show.plan.stage else self._aspect)

    @property
    def _over_panel(self) -> bool:
        return self._panel is not None and self._panel.covers(self._mouse)

    def _handle(self, event: pygame.Event) -> None:
        self._devices.notice(event)
        while self._devices.unplugged:
            world = self.show.session.world
            if (seat := world.pads.index(self._devices.unplugged.pop())) in world.pad_seats:
                self._lose_pad(seat)
        if self._panel and not self.menus.top:
            self._panel.notice(event)
        if event.type in MOUSE_EVENTS:
            self._mouse, self._mouse_rest = getattr(event, "pos", self._mouse), 0.0
        if event.type in (*MOUSE_EVENTS, pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN):
            self._desk_rest = 0.0
        if command := self._command(event):
            command()
        elif screen := self.menus.top:
            screen.handle(event, self.display.canvas.at(self._devices.pointer or (-1, -1)))
        elif not (event.type in MOUSE_EVENTS and self._over_panel):
            self._devices.press(event)
            bound = (
                event.type == pygame.KEYDOWN and pygame.key.name(event.key) in self._devices.keys
            )
            if self.show.frozen and (bound or event.type == pygame.MOUSEBUTTONDOWN):
                self.show.single_step()  # or nothing would seem to happen

    def _lose_pad(self, seat: int) -> None:
        self.menus.offer_seat(seat, self._devices.give_up)

    def _command(self, event: pygame.Event) -> Callable[[], None] | None:
        """Return what an event does in every scene, if anything."""
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return self.quit
            case pygame.DROPFILE if event.file.lower().endswith(".toml"):
                return partial(self.menus.load_preset, Path(event.file))
            case pygame.DROPFILE:
                return partial(self._importer.drop, Path(event.file))
            case pygame.CONTROLLERBUTTONDOWN:
                backs_out = event.button == pygame.CONTROLLER_BUTTON_B and self.menus.top
                if backs_out or event.button == pygame.CONTROLLER_BUTTON_START:
                    return self.menus.escape
            case pygame.KEYDOWN if pygame.key.name(event.key) not in self._devices.keys:
                return self._keys().get(event.key)
        return None

    def _keys(self) -> dict[int, Callable[[], None]]:
        keys = {
            pygame.K_ESCAPE: self.menus.escape,
            pygame.K_F1: self.menus.switch_help,
            pygame.K_F2: self.senses.switch_cameras,
            pygame.K_F11: self.display.switch_fullscreen,
            pygame.K_F12: self._save_picture,
            pygame.K_m: self._switch_mute,
        }
        if not self.menus.top:
            keys[pygame.K_TAB] = self._switch_panel
        if not self.menus.top and self.show.scene.time_controls:
            keys[pygame.K_p], keys[pygame.K_n] = self.show.switch_freeze, self.show.single_step
            keys[pygame.K_f] = self.show.switch_pace
        return keys

    def _switch_mute(self) -> None:
        self.preferences.change("mute", not self.preferences.now.mute)
        self.hud.say("Sound off" if self.preferences.now.mute else "Sound on")
        self.preferences.store()

    def _switch_panel(self) -> None:
        from pondlight.app.panel import Panel  # ImGui is slow to import, and seldom wanted

        if self._panel:
            self._panel.release()
        buttons = {"Save preset": self.menus.save_preset, "Load preset": self.menus.choose_preset}
        self._panel = None if self._panel else Panel(self.show.change, buttons)

    def _save_picture(self) -> None:
        self.hud.say(f"Saved {self.display.save_picture(self.show.painter, self.show.scene.name)}")

    def draw(self, elapsed: float) -> None:
        display, canvas, show, screen = self.display, self.display.canvas, self.show, self.menus.top
        display.draw_scene(show.painter, show.blend)
        pointer = None if screen or self._over_panel else self._devices.pointer
        top = 0.0
        if show.overlay:
            show.overlay.watching = self.senses.watching
            top = show.overlay.draw(canvas, pointer)
        self.hud.update(0.0 if self.menus.pausing else elapsed, self._prompts, self.senses.statuses)
        if screen:
            screen.draw(canvas)
            if screen.hand:
                prompts.draw_hand_cursor(canvas, screen.hand)
        else:
            self.hud.draw_prompts(canvas, show)
        self.hud.draw_notices(canvas, top, only_camera_mark=self.menus.pausing)
        if self._panel and not screen:
            pace = f"{1 / self._frame_seconds:.0f} frames/s at scale {display.render_scale.scale:g}"
            if skipped := sum(it.skipped for it in show.plan.sources if isinstance(it, OscInput)):
                pace += f"\nOSC messages skipped: {skipped}"
            chosen = self._panel.draw(display.target, display.size, show.settings, pace, elapsed)
            with self._telling():
                for button in chosen:
                    button()
        pygame.mouse.set_visible(self._shows_cursor)

    @property
    def _prompts(self) -> list[prompts.Prompt]:
        asked = self.show, self.senses, self._devices.latest
        return [*ways_to_play(*asked), *window_prompts(*asked)]

    @property
    def _shows_cursor(self) -> bool:
        return bool(self.menus.top or self._panel) or self._mouse_rest < CURSOR_SECONDS


def backdrop() -> Plan:
    """Plan the water behind the launcher."""
    return Plan(BACKDROP, BACKDROP.settings().changed({"fish": 120}), keeping.new_seed())
