"""The keys, buttons and dropped files that do the same in every scene."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame

from pondlight.app.screens.hud import Hud
from pondlight.app.screens.menus import Host, Menus
from pondlight.app.window.drawing_importer import DrawingImporter
from pondlight.app.window.panel_control import PanelControl
from pondlight.core.messages import _

Command = Callable[[], None]


class Window(Host, Protocol):
    hud: Hud
    menus: Menus
    panel: PanelControl
    importer: DrawingImporter | None


def command_for(window: Window, event: pygame.Event) -> Command | None:
    menus, keyboard = window.menus, window.devices.keyboard
    match event.type:
        case pygame.QUIT | pygame.WINDOWCLOSE:
            return window.quit
        case pygame.DROPFILE if event.file.lower().endswith(".toml"):
            return partial(menus.load_preset, Path(event.file))
        case pygame.DROPFILE if window.importer:
            return partial(window.importer.drop, Path(event.file))
        case pygame.CONTROLLERBUTTONDOWN:
            in_menu = menus.top and not menus.top.takes_buttons
            backs_out = event.button == pygame.CONTROLLER_BUTTON_B and in_menu
            if backs_out or event.button == pygame.CONTROLLER_BUTTON_START:
                return menus.escape
        case pygame.KEYDOWN if not keyboard.bound(event):
            return _keys(window).get(keyboard.name(event))
    return None


def _keys(window: Window) -> dict[str, Command]:
    menus, runner = window.menus, window.runner
    keys: dict[str, Command] = {
        "escape": menus.escape,
        "f1": menus.switch_help,
        "f2": window.live_sources.switch_cameras,
        "f3": window.switch_microphone,
        "f4": window.use_phones,
        "f11": window.display.switch_fullscreen,
        "f12": partial(_save_picture, window),
    }
    if not (menus.top and menus.top.takes_text):
        keys["m"] = partial(_switch_mute, window)
    if not menus.top:
        keys["tab"] = window.panel.switch
    if not menus.top and runner.scene.time_controls:
        keys["p"], keys["n"] = runner.switch_freeze, runner.single_step
        keys["f"] = runner.switch_pace
    return keys


def _switch_mute(window: Window) -> None:
    preferences = window.preferences
    preferences.change("mute", not preferences.now.mute)
    window.hud.say(_("Sound off") if preferences.now.mute else _("Sound on"))
    preferences.store()


def _save_picture(window: Window) -> None:
    path = window.display.save_picture(window.runner.painter, window.runner.scene.name)
    window.hud.say(_("Saved {path}").format(path=path))
