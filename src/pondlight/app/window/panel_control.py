"""Opens, feeds and closes the panel of settings that Tab brings up."""

from typing import TYPE_CHECKING

import pygame

from pondlight.app.screens.menus import Menus
from pondlight.app.window.loop import WindowLoop
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.inputs.osc.source import OscInput

if TYPE_CHECKING:
    from pondlight.app.screens.settings_panel import SettingsPanel


class PanelControl:
    def __init__(self, loop: WindowLoop, menus: Menus) -> None:
        self._loop, self._menus = loop, menus
        self._panel: SettingsPanel | None = None

    @property
    def is_open(self) -> bool:
        return self._panel is not None

    def covers(self, mouse: Point) -> bool:
        return self._panel is not None and self._panel.covers(mouse)

    def switch(self) -> None:
        if self._panel:
            self.close()
            return
        # ImGui is slow to import, and seldom wanted.
        from pondlight.app.screens.settings_panel import SettingsPanel

        buttons = {
            _("Save preset"): self._menus.save_preset,
            _("Load preset"): self._menus.choose_preset,
        }
        self._panel = SettingsPanel(self._loop.runner.change, buttons)

    def close(self) -> None:
        if self._panel:
            self._panel.release()
        self._panel = None

    def notice(self, event: pygame.Event) -> None:
        if self._panel and not self._menus.top:
            self._panel.notice(event)

    def draw(self, elapsed: float) -> None:
        if not self._panel:
            return
        loop, display, runner = self._loop, self._loop.display, self._loop.runner
        pace = _("{frame_rate:.0f} frames/s at scale {scale:g}").format(
            frame_rate=loop.frame_rate, scale=display.render_scale.scale
        )
        if skipped := sum(it.skipped for it in runner.config.sources if isinstance(it, OscInput)):
            pace += "\n" + _("OSC messages skipped: {count}").format(count=skipped)
        chosen = self._panel.draw(display.target, display.size, runner.settings, pace, elapsed)
        with loop.showing_errors():
            for button in chosen:
                button()
