"""Words that are pinned to things in a scene: pills and speech bubbles."""

from pondlight.core.inputs import Point
from pondlight.ui import theme, typeface
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.theme import INK, Rgba


def draw_pill(
    canvas: Canvas,
    text: str,
    rect: Rect,
    size: float,
    fill: Rgba,
    ink: Rgba = INK,
    rim: Rgba = theme.CLEAR,
) -> None:
    """Draw bold words on a round-ended label. With no width, it fits them round `rect.x`."""
    rect = (
        rect
        if rect.width
        else rect.centred(canvas.width(text, size, theme.BOLD) + 1.5 * size, rect.height)
    )
    canvas.box(rect, fill, rect.height, rim)
    canvas.text(text, rect.inset(8, 0), size, ink, weight=theme.BOLD)


def draw_bubble(
    canvas: Canvas,
    text: str,
    at: Point,
    width: float,
    fill: Rgba,
    rim: Rgba = INK,
    size: float = 19,
    ink: Rgba = INK,
) -> Rect:
    """Draw a few lines of dark text, as near to a point as fits. Return where they are."""
    lines, screen = canvas.wrap(text, size, width), canvas.screen
    width = max(canvas.width(line, size) for line in lines) + 26
    height = len(lines) * size * typeface.LINE_HEIGHT + 12
    x = min(max(at[0] - width / 2, 4), screen.width - width - 4)
    rect = Rect(x, min(max(at[1] - height / 2, 4), screen.height - height - 4), width, height)
    canvas.box(rect.inset(-3, -3), rim, 17)
    canvas.box(rect, fill, 14)
    canvas.lines(lines, rect, size, ink)
    return rect
