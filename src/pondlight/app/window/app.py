"""The desktop app: it plays one scene at a time, or shows the launcher."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from pondlight.app.persistence.own_controls import controls_of
from pondlight.app.persistence.preferences import ComfortSettings
from pondlight.app.persistence.resume import resume
from pondlight.app.run_config import RunConfig, new_seed
from pondlight.app.scene_runner import SceneRunner
from pondlight.app.screens.camera_consent import CameraConsent
from pondlight.app.screens.hud import Hud, ways_to_play, window_prompts
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.app.window import shortcuts
from pondlight.app.window.devices import Devices
from pondlight.app.window.display import Display
from pondlight.app.window.drawing_importer import DrawingImporter
from pondlight.app.window.hand_control import HandControl
from pondlight.app.window.live_sources import LiveSources, with_pause_gesture
from pondlight.app.window.loop import WindowLoop
from pondlight.app.window.panel_control import PanelControl
from pondlight.app.window.phone_control import PhoneControl
from pondlight.app.window.screen_copies import ScreenCopies
from pondlight.app.window.voice_control import VoiceControl
from pondlight.app.window.waiting import Waiting
from pondlight.core.errors import UserError
from pondlight.core.folders import inbox_folder
from pondlight.core.inputs import Inputs
from pondlight.core.messages import _
from pondlight.core.scene import Scene
from pondlight.core.stage import stage_aspect
from pondlight.gfx.target import is_software
from pondlight.inputs.camera import Camera
from pondlight.inputs.osc.source import OscInput
from pondlight.scenes import BACKDROP, BACKDROP_SETTINGS
from pondlight.ui import prompts

CURSOR_SECONDS = 1.5  # for which the cursor shows after the mouse has moved
DESK_SECONDS = 2.0  # after the keys or mouse are used, a hand does not take the focus
ADVICE_SECONDS = 4.0  # nor is anyone told to step back, or how to pause by hand
WAITING_RATE = 12  # frames a second with no GPU, which leaves the processor time to compile
MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL


class App(WindowLoop):
    """Adds devices, menus and switching scenes to the loop.

    To change what the user can do, as an exhibit does, override `command_for`, `take_inputs`,
    `pad_unplugged`, `offered_prompts`, `shows_cursor`, `comfort`, `draw_over_scene`,
    `draw_gestures`, `HUD`, `ASKS_ABOUT_CAMERA`, `PAUSES_BY_HAND` or `IMPORTS_DRAWINGS`.
    """

    HUD = Hud
    ASKS_ABOUT_CAMERA = True
    PAUSES_BY_HAND = True
    IMPORTS_DRAWINGS = True

    def __init__(
        self,
        config: RunConfig,
        display: Display,
        launcher: bool = False,
        entries: Sequence[LauncherEntry] = (),
    ) -> None:
        super().__init__(display)
        self.live_sources, self.menus = LiveSources(config.sources), Menus(self, entries)
        self.devices, self.hands = Devices(display), HandControl()
        self.idle_seconds = math.inf  # since a key, a button or the mouse was used
        self._consent = CameraConsent(self, self.menus) if self.ASKS_ABOUT_CAMERA else None
        self.voice = VoiceControl(self, self.menus)
        phones = self.live_sources.phones
        self.phones = phones and PhoneControl(self, self.menus, self.devices, phones)
        self.panel = PanelControl(self, self.menus)
        self._mouse, self._mouse_rest = (-1.0, -1.0), 0.0
        self.importer = DrawingImporter(inbox_folder()) if self.IMPORTS_DRAWINGS else None
        self.waiting = Waiting()
        self._open(config, launcher, self.preferences.problems)
        self.screen_copies = ScreenCopies(config.sources)
        if phones and phones.link:
            self.use_phones()

    def frame(self, elapsed: float, until: float = math.inf) -> None:
        self._mouse_rest += elapsed
        self.idle_seconds += elapsed
        super().frame(elapsed, until)

    @property
    def chosen_scene(self) -> Scene:
        """The scene that is playing, or that is being waited for."""
        return (self.waiting.config or self.runner).scene

    @property
    def seconds_played(self) -> float:
        return 0.0 if self.waiting.config else super().seconds_played

    @property
    def comfort(self) -> ComfortSettings:
        return self.preferences.now

    def wanted_rate(self) -> float:
        slow = WAITING_RATE if self.waiting.config else self.menus.top and self.menus.top.frame_rate
        return slow if slow and is_software() else super().wanted_rate()

    def advance(self, elapsed: float, until: float) -> None:
        if config := self.waiting.take_if_ready():
            stand_in = self.runner
            self._run(config)
            stand_in.painter.release()
        with self.showing_errors():
            self._follow_hands(elapsed)
        with self.showing_errors():
            self.voice.follow()
        if self.phones:
            self.phones.follow()
        if self._consent:
            with self.showing_errors():
                self._consent.remember()
        if not self.menus.stopping_time:
            speed = self.comfort.game_speed / 100 if self.runner.scene.seats else 1
            self.runner.advance(
                speed * elapsed, self.take_inputs, math.inf if self.waiting.config else until
            )
        while self.importer and not self.importer.news.empty():
            self.hud.say(self.importer.news.get())

    def _follow_hands(self, elapsed: float) -> None:
        session, screen, aspect = self.runner.session, self.menus.top, self.aspect
        if screen or self.runner.frozen:
            seen = self.live_sources.for_window(lambda it: it.glance(session.time, aspect))
        else:  # a glance would take a touch table's taps from the scene
            seen = self.live_sources.for_window(lambda it: session.polled.get(it, Inputs()))
        self.hands.seconds += elapsed
        if screen:
            hand, rested = self.hands.point(seen, aspect, elapsed)
            if not seen.clicks and self.idle_seconds <= DESK_SECONDS:
                hand, rested = None, elapsed
            screen.hover(hand and self.display.canvas.at(hand), rested)
        elif self.PAUSES_BY_HAND and self.hands.asks_to_pause(seen.people, aspect, elapsed):
            self.menus.escape()
        people, tracks = seen.people if screen else session.inputs.people, self.runner.scene.tracks
        needs_hands = screen or ("faces" not in tracks and {"hands", "bodies"} & {*tracks})
        advised = needs_hands and self.idle_seconds > ADVICE_SECONDS
        self.hands.check_distance(people if advised else (), aspect, elapsed)

    def play(self, scene: Scene | None) -> None:
        """Go on with a scene as the user left it. None opens the launcher."""
        problems = self._leave()
        self._switch_to(resume(scene) if scene else backdrop(), problems)

    def start(self, config: RunConfig) -> None:
        self._switch_to(config, self._leave())

    def _switch_to(self, config: RunConfig, problems: Sequence[str]) -> None:
        """Switch scene, keeping the camera and OSC connections open."""
        old, launcher = self.runner.config, config.scene is BACKDROP
        old.on_leave()
        config.sources = [source for source in old.sources if source.live]
        config.listener, old.save = old.listener, None  # which frees its saves for another window
        self._open(config, launcher, problems)
        if not config.quiet:
            self.ask_about_camera()

    def ask_about_camera(self) -> None:
        if self._consent:
            self._consent.ask()

    def switch_microphone(self) -> None:
        self.voice.switch()

    def use_phones(self) -> None:
        if self.phones:
            self.phones.open()

    def restart(self) -> None:
        if self.waiting.config:  # it has yet to start
            self.menus.clear()
            return
        seed, changes = self.runner.session.world.over_again()
        old, settings = self.runner.config, self.runner.settings.changed(changes)
        notices = self._leave() + ([_("The recording ends at the restart.")] if old.record else [])
        for source in old.sources:
            source.rewind()
        seed = new_seed() if old.world else seed
        self._open(
            replace(old, settings=settings, seed=seed, world=None, record=None, notices=[]),
            False,
            notices,
        )

    def close(self) -> None:
        problems = self._leave()
        self.runner.config.on_leave()
        self.waiting.close()
        if self.importer:
            self.importer.close()
        self.screen_copies.close()
        self.speaker.close()
        self.devices.close()
        self.preferences.store()
        if problems:
            raise UserError(problems[0])

    @property
    def aspect(self) -> float:
        return stage_aspect(*self.display.target.size)

    def _open(self, config: RunConfig, launcher: bool, notices: Sequence[str]) -> None:
        for source in config.sources:
            if isinstance(source, OscInput):
                source.settings = config.settings
            tracks, pauses = config.scene.tracks, self.PAUSES_BY_HAND and isinstance(source, Camera)
            source.look_for(with_pause_gesture(tracks) if pauses else tracks, config.scene.lanes)
        if config.beside:
            self.display.stand_aside()
        self.display.begin_scene("" if launcher else config.scene.heading)
        self.hud = self.HUD(self.hud)
        self._run(self.waiting.stand_in_for(config) or config, introduced=not launcher)
        if launcher:
            self.menus.open_launcher()
        for notice in notices:
            self.hud.say(notice)

    def _run(self, config: RunConfig, introduced: bool = True) -> None:
        self.panel.close()
        self.runner = SceneRunner(config, self.aspect, self.speaker)
        own, problems = controls_of(config.scene.name)
        self.devices.listen_for(config.scene.actions, own)
        config.notices += problems
        self.hud.remind()
        quiet = config.world or config.quiet or self.menus.in_launcher
        if config.scene.summary and introduced and not quiet:
            self.hud.introduce(_(config.scene.summary))

    def _leave(self) -> list[str]:
        """Close the scene and its menus. Return the reason, if it could not be saved."""
        self.menus.clear()
        self.panel.close()
        try:
            self.runner.close()
            self.waiting.give_up()
        except UserError as error:
            return [str(error)]
        return []

    def take_inputs(self) -> Inputs:
        inputs = self.live_sources.without_parked_mouse(self.devices.take(), self._mouse_rest)
        if self.menus.top:
            inputs = Inputs()
        elif self.panel.covers(self._mouse):
            inputs = replace(inputs, pointer=None)
        return replace(inputs, aspect=None if self.runner.config.stage else self.aspect)

    def handle(self, event: pygame.Event) -> None:
        self.devices.notice(event)
        while self.devices.unplugged:
            world = self.runner.session.world
            if (seat := world.pads.index(self.devices.unplugged.pop())) in world.pad_seats:
                self.pad_unplugged(seat)
        self.panel.notice(event)
        if event.type in MOUSE_EVENTS:
            self._mouse, self._mouse_rest = getattr(event, "pos", self._mouse), 0.0
        if event.type in (*MOUSE_EVENTS, pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN):
            self.idle_seconds = 0.0
        if command := self.command_for(event):
            command()
        elif screen := self.menus.top:
            screen.handle(event, self.display.canvas.at(self.devices.pointer or (-1, -1)))
        elif not (event.type in MOUSE_EVENTS and self.panel.covers(self._mouse)):
            self.devices.press(event)
            bound = event.type == pygame.KEYDOWN and self.devices.keyboard.bound(event)
            if self.runner.frozen and (bound or event.type == pygame.MOUSEBUTTONDOWN):
                self.runner.single_step()  # or nothing would seem to happen

    def pad_unplugged(self, seat: int) -> None:
        self.menus.offer_seat(seat, self.devices.give_up)

    def command_for(self, event: pygame.Event) -> Callable[[], None] | None:
        """Return what an event does in every scene, if anything."""
        if self.phones and (command := self.phones.command_for(event)):
            return command
        return shortcuts.command_for(self, event)

    def draw(self, elapsed: float) -> None:
        display, canvas, runner, screen = (
            self.display,
            self.display.canvas,
            self.runner,
            self.menus.top,
        )
        canvas.text_size = self.comfort.text_size / 100
        canvas.reduced_motion = runner.painter.view.reduced_motion = self.comfort.reduced_motion
        display.draw_scene(runner.painter, runner.blend)
        pointer = None if screen or self.panel.covers(self._mouse) else self.devices.pointer
        top = 0.0
        if runner.overlay:
            runner.overlay.watching = self.live_sources.watching
            runner.overlay.listening = self.live_sources.listening
            top = runner.overlay.draw(canvas, pointer)
        self.draw_over_scene()
        display.send_scene()  # what follows may show the camera or a secret
        if self.phones:
            self.phones.draw(canvas)
        statuses = [*self.live_sources.statuses, *self.waiting.statuses(self.menus.in_launcher)]
        self.hud.update(0.0 if self.menus.pausing else elapsed, self.offered_prompts, statuses)
        if screen:
            screen.draw(canvas)
            if screen.hand:
                self.hands.draw_pointing(canvas, screen.hand, self.menus.in_launcher)
            elif self.idle_seconds > DESK_SECONDS:
                self.hands.draw_in_menu(canvas, self._sees_bodies and self.menus.in_launcher)
        else:
            if self._sees_bodies and runner.scene.tracks:
                self.draw_gestures(elapsed)
            reminder = self.hands.reminder(runner.session.time, bool(runner.scene.tracks))
            self.hud.draw_prompts(canvas, runner, reminder * (self.idle_seconds > ADVICE_SECONDS))
        top = self.hud.draw_marks(canvas, top, runner.overlay)
        if not self.menus.pausing:
            on_card = bool(screen and not self.menus.offers_scenes)
            crowded = bool(runner.overlay and runner.overlay.crowded)
            self.hud.draw_notices(canvas, top, crowded, on_card)
        if not screen:
            self.hands.draw_in_play(canvas)
            self.panel.draw(elapsed)
        pygame.mouse.set_visible(self.shows_cursor)
        self.screen_copies.take(display.target)

    @property
    def _watches_the_room(self) -> bool:
        return any(source.watching for source in self.live_sources.in_the_room)

    @property
    def _sees_bodies(self) -> bool:
        return self._watches_the_room and not self.hands.touched

    def draw_gestures(self, elapsed: float) -> None:
        """Show someone at the camera what to do, unless the keys or the mouse are in use."""
        if self.idle_seconds > ADVICE_SECONDS:
            self.hud.gesture_guide.draw(self.display.canvas, self.runner, elapsed)

    def draw_over_scene(self) -> None:
        """Add what belongs with the scene. It lies under any menu, and goes out as video."""

    @property
    def offered_prompts(self) -> list[prompts.Prompt]:
        asked = self.runner, self.live_sources, self.devices.latest
        return [
            *[self.hands.pause_prompt] * self._watches_the_room,
            *ways_to_play(*asked),
            *window_prompts(*asked),
        ]

    @property
    def shows_cursor(self) -> bool:
        return bool(self.menus.top or self.panel.is_open) or self._mouse_rest < CURSOR_SECONDS


def backdrop() -> RunConfig:
    """Configure the water behind the launcher."""
    return RunConfig(BACKDROP, BACKDROP.settings().changed(BACKDROP_SETTINGS), new_seed())
