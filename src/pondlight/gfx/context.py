"""Opens OpenGL, in a window or off screen."""

import ctypes
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

import pygame

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.suppress_stderr import suppress_stderr

Versions = Sequence[tuple[int, int]]  # of OpenGL, of which the first that starts is used

GL_VERSIONS = ((3, 3),)
MIN_WINDOW = (320, 240)
USUAL_RATE = 60  # hertz, for a display that does not say
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
DEBIAN_PACKAGES = "libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri"  # not translated


def has_display() -> bool:
    """Whether a window would be seen. With no display, SDL silently draws off screen."""
    try:
        return start_display()
    finally:
        pygame.display.quit()


def start_display() -> bool:
    """Like `has_display`, but it stays connected: a second start might fall back to off screen."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    with suppress(pygame.error), suppress_stderr():
        pygame.display.init()
        if pygame.display.get_driver() not in UNSEEN_DRIVERS:
            return True
    pygame.display.quit()
    return False


@contextmanager
def offscreen(size: tuple[int, int] = (64, 64)) -> Iterator[pygame.Window]:
    """Hold a GL context that needs no display."""
    if sys.platform == "linux":
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    with _open("Pondlight", size, True, GL_VERSIONS) as opened:  # not translated
        yield opened


@contextmanager
def window(
    title: str, size: tuple[int, int] | None, versions: Versions = GL_VERSIONS
) -> Iterator[pygame.Window]:
    """Hold a window and its GL context. With no size, it takes most of the desktop."""
    if not start_display():
        raise UserError(
            _(
                "There is no display to open a window on. "
                "Make a film instead: pondlight render littlefish --out littlefish.mp4"
            )
        )
    with _open(title, size, False, versions) as opened:
        opened.minimum_size = MIN_WINDOW
        sdl().SDL_GL_SetSwapInterval(1)
        yield opened


def _create(title: str, size: tuple[int, int], hidden: bool, versions: Versions) -> pygame.Window:
    (major, minor), *older = versions
    for attribute, value in (
        (pygame.GL_CONTEXT_MAJOR_VERSION, major),
        (pygame.GL_CONTEXT_MINOR_VERSION, minor),
        (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
        (pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG),
        (pygame.GL_DEPTH_SIZE, 0),
    ):
        pygame.display.gl_set_attribute(attribute, value)
    try:
        return pygame.Window(
            title, size, opengl=True, hidden=hidden, resizable=True, allow_high_dpi=True
        )
    except pygame.error:
        if not older:
            raise
    return _create(title, size, hidden, older)


@contextmanager
def _open(
    title: str, size: tuple[int, int] | None, hidden: bool, versions: Versions
) -> Iterator[pygame.Window]:
    try:
        pygame.display.init()
        opened = _create(title, size or _comfortable_size(), hidden, versions)
    except pygame.error as error:
        pygame.display.quit()
        cure = _("Update the graphics driver.")
        if sys.platform == "linux":
            cure = _("On Debian or Ubuntu, run: sudo apt-get install {packages}")
            cure = cure.format(packages=DEBIAN_PACKAGES)
        fault = _("OpenGL 3.3 could not start ({error}).").format(error=error)
        raise UserError(f"{fault} {cure}") from None
    # A user's scene may end with pygame.quit(), which would take the window from under us.
    quit_pygame, pygame.quit = pygame.quit, lambda: None
    try:
        yield opened
    finally:
        pygame.quit = quit_pygame
        opened.destroy()
        pygame.quit()


def _comfortable_size() -> tuple[int, int]:
    across, down = pygame.display.get_desktop_sizes()[0]
    width = int(min(max(1280, 0.66 * across), 0.95 * across, 0.88 * down * 16 / 9))
    return width, width * 9 // 16


def drawable_size(opened: pygame.Window) -> tuple[int, int]:
    """Return the window's size in pixels, which on a dense screen is more than its `size`."""
    width, height = ctypes.c_int(), ctypes.c_int()
    handle = ctypes.c_void_p(sdl().SDL_GetWindowFromID(opened.id))
    sdl().SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
    return max(width.value, 1), max(height.value, 1)


def refresh_rate(opened: pygame.Window) -> int:
    """Return the hertz of the display that the window is on."""
    handle = ctypes.c_void_p(sdl().SDL_GetWindowFromID(opened.id))
    mode = (ctypes.c_int * 6)()  # SDL_DisplayMode: format, width, height, rate and a pointer
    sdl().SDL_GetCurrentDisplayMode(sdl().SDL_GetWindowDisplayIndex(handle), mode)
    return int(mode[3]) or USUAL_RATE


@cache
def sdl() -> ctypes.CDLL:
    """Return pygame's own SDL, for the few calls that pygame does not offer."""
    library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
    library.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return library
