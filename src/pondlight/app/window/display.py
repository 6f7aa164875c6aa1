"""Puts a scene on the window, at whatever scale keeps it moving."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path

import pygame

from pondlight.app.film import write_png
from pondlight.app.video_out.capture import VideoOut
from pondlight.app.window.render_scale import RenderScale
from pondlight.app.window.sticky_keys import allow_shortcuts
from pondlight.core.file_writing import atomic_path, writing
from pondlight.core.folders import pictures_folder
from pondlight.core.messages import _
from pondlight.gfx import gpu
from pondlight.gfx.context import drawable_size, refresh_rate
from pondlight.gfx.frame_timer import FrameTimer
from pondlight.gfx.target import Size, Target
from pondlight.gfx.view import Painter
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas

ASIDE_SHARE, ASIDE_ASPECT, TITLE_BAR = 0.5, 1.1, 40


class Display:
    def __init__(self, window: pygame.Window, fullscreen: bool = False) -> None:
        self.window = window
        window.set_icon(pygame.image.load(Path(__file__).with_name("icon.png")))
        self._gpu = gpu.Gpu()
        self._still, self._timer = self._gpu.layer(), self._gpu.own(FrameTimer())
        self.canvas = Canvas(self._gpu)
        self._scales: defaultdict[type, RenderScale] = defaultdict(RenderScale)  # by kind of view
        self.render_scale = RenderScale()
        self.video: VideoOut | None = None  # it is closed with the display
        self.fullscreen = False
        if fullscreen:
            self.switch_fullscreen()

    @property
    def target(self) -> Target:
        return Target(drawable_size(self.window))

    @property
    def size(self) -> Size:
        """In the units of the mouse, which on a dense screen are larger than pixels."""
        return self.window.size

    @property
    def refresh_rate(self) -> int:
        return refresh_rate(self.window)

    def events(self) -> list[pygame.Event]:
        events = pygame.event.get()
        for event in events:
            if event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
                allow_shortcuts(event.type == pygame.WINDOWFOCUSLOST)
        return events

    def flip(self) -> None:
        self.window.flip()

    def switch_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def stand_aside(self) -> None:
        """Take the right of the desktop, and leave the left for another program."""
        if self.fullscreen:
            self.switch_fullscreen()
        across, down = pygame.display.get_desktop_sizes()[0]
        width = round(across * ASIDE_SHARE)
        self.window.size = width, min(round(width / ASIDE_ASPECT), down - 3 * TITLE_BAR)
        self.window.position = across - width, TITLE_BAR

    def begin_scene(self, title: str) -> None:
        """Fill the window while a scene loads."""
        self.window.title = _("{title} - Pondlight").format(title=title) if title else "Pondlight"
        pygame.event.pump()
        target = self.target
        target.clear(theme.INK)
        self.canvas.begin(target)
        self.canvas.text(_("Filling up…"), self.canvas.screen, color=theme.MUTED)
        self.flip()

    def draw_scene(self, painter: Painter, blend: float) -> None:
        """Draw the scene, and make the canvas ready to draw over it at full size."""
        self.render_scale = self._scales[painter.kind]
        target, scale = self.target, self.render_scale.scale
        with self._timer.timing((painter.kind, scale)):
            painter.draw(target, blend, scale=scale)
        for drawn, seconds in self._timer.take():
            if drawn == (painter.kind, self.render_scale.scale):
                self.render_scale.observe(seconds, self.refresh_rate)
        self.canvas.begin(target)

    def send_scene(self) -> None:
        """Send what is drawn so far as video. Menus, which may show the camera, come after."""
        if self.video:
            self.video.send(self.target)

    def take_notice(self) -> str:
        return self.video.take_notice() if self.video else ""

    def save_picture(self, painter: Painter, name: str) -> Path:
        """Save the scene alone, at full size."""
        self._still.fit(self.target.size)
        painter.draw(self._still)
        path = pictures_folder() / f"{name}-{datetime.now():%Y%m%d-%H%M%S-%f}.png"
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_path(path) as draft:
                write_png(draft, [self._still.read()], 0)
        return path

    def close(self) -> None:
        allow_shortcuts(True)
        if self.video:
            self.video.close()
        self._gpu.release()
