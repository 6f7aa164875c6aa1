"""The banner and confetti with which a visitor's fish comes in."""

import numpy as np

from pondlight.core.messages import _
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.qr_code import no_icons

SECONDS, PIECES = 6.5, 130
COLOURS = np.array([theme.rgba(it) for it in ("ffd466", "ff8ca0", "8cf070", "78d0ff", "ffffff")])
# For each piece: its direction, speed, spin and sway.
CHANCES = np.random.default_rng(1).random((4, PIECES))


def draw_welcome(canvas: Canvas, artist: str, since: float) -> None:
    if since >= SECONDS:
        return
    canvas.opacity = min(since / 0.25, (SECONDS - since) / 0.6, 1.0)
    if not canvas.reduced_motion:
        _draw_confetti(canvas, since)
    words = _("Here comes {name}'s fish!").format(name=artist) if artist else _("A new fish!")
    size, screen = 54, canvas.screen
    width = min(canvas.width(words, size, theme.BOLD) + 100, screen.width - 40)
    rise = canvas.lively(60) * np.exp(-6 * since) * np.cos(9 * since)
    banner = Rect(screen.middle[0] - width / 2, 0.8 * screen.height + rise, width, 92)
    canvas.box(banner.inset(-5, -5), theme.TEXT, banner.height)
    draw_pill(canvas, words, banner, size, theme.ACCENT)
    canvas.opacity = 1.0


def _draw_confetti(canvas: Canvas, since: float) -> None:
    """It bursts from where the fish splashes in, and sinks slowly, as paper does in water."""
    way, speed, spin, sway = CHANCES
    reach = (140 + 520 * speed) * (1 - np.exp(-2.2 * since))
    rows = np.zeros((PIECES, 12))
    rows[:, 0] = canvas.screen.middle[0] + 1.25 * reach * np.cos(np.pi * way)
    rows[:, 0] += 14 * np.sin(2 * since + 9 * sway)
    rows[:, 1] = 0.55 * reach * np.sin(np.pi * way) + (22 + 30 * sway) * since
    rows[:, 2], rows[:, 3] = 15, 3 + 6 * np.abs(np.sin((1 + 2 * spin) * since + 7 * sway))
    rows[:, 4:8] = COLOURS[np.arange(PIECES) % len(COLOURS)]
    rows[:, 8], rows[:, 9], rows[:, 10] = -1, 2, 9 * way + 3 * (spin - 0.5) * since
    canvas.stamps(no_icons, 1, rows)
