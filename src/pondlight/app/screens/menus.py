"""The screens over a scene, as a stack, and what each choice on them does."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from pondlight.app.persistence.collections import CollectionStore
from pondlight.app.persistence.preferences import Preferences
from pondlight.app.persistence.presets import presets, save_preset
from pondlight.app.run_config import RunConfig
from pondlight.app.scene_runner import SceneRunner
from pondlight.app.screens.controls_menu import ControlsMenu
from pondlight.app.screens.hud import Hud
from pondlight.app.screens.launcher import Launcher
from pondlight.app.screens.menu_screens import (
    HelpScreen,
    MenuScreen,
    NoteScreen,
    SettingsScreen,
    UnpluggedScreen,
)
from pondlight.app.window.devices import Devices
from pondlight.app.window.display import Display
from pondlight.app.window.live_sources import LiveSources
from pondlight.core.messages import LANGUAGES, _, set_language
from pondlight.core.scene import Scene
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes import SCENES
from pondlight.ui.menu import Choice

LANGUAGE = "Language"  # not translated


class Host(Protocol):
    """What the menus need from the app."""

    runner: SceneRunner
    display: Display
    live_sources: LiveSources
    devices: Devices
    hud: Hud
    preferences: Preferences

    @property
    def chosen_scene(self) -> Scene: ...
    def play(self, scene: Scene | None) -> None: ...
    def start(self, config: RunConfig) -> None: ...
    def restart(self) -> None: ...
    def switch_microphone(self) -> None: ...
    def use_phones(self) -> None: ...
    def quit(self) -> None: ...


class LauncherEntry(NamedTuple):
    """A button on the launcher that leads to more than one scene, such as the lab."""

    label: str  # marked with `N_`
    open: Callable[["Menus"], None]
    by_hand: bool = True


class Menus:
    def __init__(self, host: Host, entries: Sequence[LauncherEntry] = ()) -> None:
        self.host, self._entries = host, entries
        self._stack: list[MenuScreen] = []
        self._pause_menu: MenuScreen | None = None

    @property
    def top(self) -> MenuScreen | None:
        return self._stack[-1] if self._stack else None

    @property
    def in_launcher(self) -> bool:
        return any(isinstance(screen, Launcher) for screen in self._stack)

    @property
    def pausing(self) -> bool:
        return bool(self._stack) and not self.in_launcher

    @property
    def offers_scenes(self) -> bool:
        """Whether the launcher or the pause menu is on top."""
        return isinstance(self.top, Launcher) or bool(self.top and self.top is self._pause_menu)

    @property
    def stopping_time(self) -> bool:
        return self.pausing and any(screen.stops_time for screen in self._stack)

    def dismiss(self, kind: type[MenuScreen]) -> None:
        """Close any screen of this kind, wherever it lies in the stack."""
        for screen in [it for it in self._stack if isinstance(it, kind)]:
            self._stack.remove(screen)
            screen.close()

    def push(self, screen: MenuScreen) -> None:
        self._stack.append(screen)

    def back(self) -> None:
        self._stack.pop().close()
        self.host.hud.remind()
        self.host.preferences.store()

    def clear(self) -> None:
        while self._stack:
            self._stack.pop().close()

    def escape(self) -> None:
        if isinstance(self.top, Launcher):
            self.top.menu.focus = len(self.top.menu.items) - 1
        elif self._stack:
            self.back()
        else:
            self._pause()

    def open_launcher(self) -> None:
        def buttons() -> list[Choice]:
            return [
                *(
                    Choice(_(it.label), partial(it.open, self), by_hand=it.by_hand)
                    for it in self._entries
                ),
                *self._camera(),
                Choice(_("Options"), self._options),
                Choice(_("Quit"), self.host.quit, by_hand=False),
            ]

        self.push(Launcher(list(SCENES.values()), self.host.play, buttons))

    def switch_help(self) -> None:
        if isinstance(self.top, HelpScreen):
            self.back()
        elif not self.in_launcher:
            self.push(HelpScreen(self.host.chosen_scene, self.back))

    def offer_seat(self, seat: int, give_up: Callable[[int], None]) -> None:
        """Pause because a seat's pad has been pulled out."""

        def hand_over() -> None:
            give_up(seat)
            self.back()

        player = _(SEAT_NAMES[seat])
        note = _(
            "Plug it back in and carry on, or let a bot play until {player} presses A again."
        ).format(player=player)
        choices = (
            Choice(_("Carry on"), self.back),
            Choice(_("Let a bot play {player}").format(player=player), hand_over),
        )
        self.push(
            UnpluggedScreen(_("{player}'s pad is unplugged").format(player=player), note, choices)
        )

    def save_preset(self) -> None:
        runner = self.host.runner
        self.host.hud.say(_("Saved {path}").format(path=save_preset(runner.scene, runner.settings)))

    def load_preset(self, path: Path) -> None:
        runner = self.host.runner
        # A ready preset changes only what it names, so that a tank keeps its habitat, say.
        base = runner.settings if path.parent == runner.scene.presets else runner.scene.settings()
        for name, value in base.changed_by_file(path):
            runner.change(name, value)
        self.host.hud.say(_("Loaded {preset}").format(preset=path.stem))

    def choose_preset(self) -> None:
        paths = presets(self.host.runner.scene)
        choices = [
            Choice(path.stem, self._then_clear(partial(self.load_preset, path))) for path in paths
        ]
        self._open(
            _("Presets") if paths else _("No presets yet"), *choices, Choice(_("Back"), self.back)
        )

    def _open(self, title: str, *choices: Choice) -> None:
        self.push(
            MenuScreen(
                title, choices, row_height={9: 52, 10: 48, 11: 42, 12: 38}.get(len(choices), 56)
            )
        )

    def _then_clear(self, action: Callable[[], None]) -> Callable[[], None]:
        def both() -> None:
            self.clear()
            action()

        return both

    def _pause(self) -> None:
        host = self.host
        self._open(
            _("Paused"),
            Choice(_("Resume"), self.back),
            Choice(
                _("Restart"), self._confirm_restart if host.runner.scene.saves else host.restart
            ),
            *([Choice(_("Settings"), self._settings)] if host.runner.settings.sliders() else []),
            Choice(_("Sound"), self._sound),
            self._screen_size(),
            *(self._camera() if host.runner.scene.tracks or host.live_sources.camera_on else []),
            *self._phones(),
            *self._collection_choices(),
            Choice(_("Controls and text"), self._comfort),
            Choice(_("Help"), self.switch_help),
            Choice(_("All scenes"), partial(host.play, None)),
            Choice(_("Quit"), host.quit, by_hand=False),
        )
        self._pause_menu = self.top

    def _confirm_restart(self) -> None:
        keep, replace = Choice(_("No, keep these fish"), self.back), _("Yes, replace them")
        self._open(_("Start again?"), keep, Choice(replace, self.host.restart, by_hand=False))

    def _collection_choices(self) -> list[Choice]:
        runner = self.host.runner
        if not runner.scene.keepsakes:
            return []
        collection = runner.config.collection or CollectionStore(runner.scene)
        return [
            Choice(collection.kind.message("title"), partial(self._open_collection, collection))
        ]

    def _open_collection(self, collection: CollectionStore) -> None:
        host, kind = self.host, collection.kind
        world = host.runner.session.world
        if host.runner.config.save:
            host.runner.config.save(world)

        def delete() -> None:
            collection.delete(world)
            host.restart()  # or the world would go on using them
            host.hud.say(kind.message("deleted"))

        count = len(collection.files())
        choices = [
            Choice(_("Back"), self.back),
            Choice(_("Delete all, and restart"), delete, by_hand=False),
        ]
        title = kind.message("count" if count else "none", count)
        self.push(NoteScreen(title, _(kind.about), choices[: 1 + bool(count)]))

    def _settings(self) -> None:
        runner = self.host.runner
        choices = [
            Choice(_("Save as a preset"), self._then_clear(self.save_preset)),
            Choice(_("Load a preset"), self.choose_preset),
            Choice(_("Done"), self.back),
        ]
        self.push(SettingsScreen(_("Settings"), lambda: runner.settings, runner.change, choices))

    def _sound(self) -> None:
        kept, done = self.host.preferences, [Choice(_("Done"), self.back)]
        if self.host.live_sources.microphone:
            on = self.host.live_sources.listening
            label = _("Turn the microphone off") if on else _("Use the microphone")
            done.insert(0, Choice(label, self._switch_microphone, by_hand=False))
        sliders = "volume", "mute", "music", "effects", "ambience"
        self.push(SettingsScreen(_("Sound"), lambda: kept.now, kept.change, done, sliders))

    def _options(self) -> None:
        kept, sliders = self.host.preferences, ("text_size", "reduced_motion", "game_speed")
        choices = (
            self._language(),
            Choice(_("Sound"), self._sound),
            self._screen_size(),
            Choice(_("Done"), self.back),
        )
        self.push(SettingsScreen(_("Options"), lambda: kept.now, kept.change, choices, sliders))

    def _comfort(self) -> None:
        host, kept = self.host, self.host.preferences
        controls = ControlsMenu(self, host.runner.scene, host.devices)
        choices = (
            Choice(_("Keys and buttons"), controls.open),
            self._language(),
            Choice(_("Done"), self.back),
        )
        sliders = ["text_size", "reduced_motion", *["game_speed"] * bool(host.runner.scene.seats)]
        title = _("Controls and text")
        self.push(SettingsScreen(title, lambda: kept.now, kept.change, choices, sliders))

    def _language(self) -> Choice:
        """It keeps the English word too, for whoever cannot read the present language."""
        return Choice(" / ".join(dict.fromkeys([_("Language"), LANGUAGE])), self._choose_language)

    def _choose_language(self) -> None:
        def use(code: str) -> None:
            set_language(code)
            self.host.preferences.change("language", code)
            self.host.preferences.store()
            reopen = self.open_launcher if self.in_launcher else self._pause
            self.clear()  # those below were written in the old language
            reopen()

        choices = (Choice(name, partial(use, code)) for code, name in LANGUAGES.items())
        self._open(_("Language"), *choices, Choice(_("Back"), self.back))

    def _switch_microphone(self) -> None:
        self.back()
        self.host.switch_microphone()

    def _screen_size(self) -> Choice:
        """The menus offer this too, since macOS keeps F11 for itself."""
        display = self.host.display

        def switch() -> None:
            display.switch_fullscreen()
            self.back()

        return Choice(_("Window") if display.fullscreen else _("Full screen"), switch)

    def _phones(self) -> list[Choice]:
        phones, plays = self.host.live_sources.phones, self.host.runner.scene.seats
        choice = Choice(_("Use phones"), self.host.use_phones, by_hand=False)
        return [choice] if phones and (plays or phones.link) else []

    def _camera(self) -> list[Choice]:
        if self.host.live_sources.camera_on:
            return [Choice(_("Camera"), self._camera_menu)]
        return [Choice(_("Use the camera"), self._switch_camera, by_hand=False)]

    def _camera_menu(self) -> None:
        choices = (
            Choice(_("Set it up"), self._set_up),
            Choice(_("Turn it off"), self._switch_camera, by_hand=False),
        )
        self._open(_("Camera"), *choices, Choice(_("Back"), self.back))

    def _set_up(self) -> None:
        from pondlight.app.screens.camera_setup import CameraSetup

        self.push(CameraSetup(self.host.live_sources.cameras[0], self.back))

    def _switch_camera(self) -> None:
        while self._stack and not isinstance(self.top, Launcher):
            self.back()
        self.host.live_sources.switch_cameras()
