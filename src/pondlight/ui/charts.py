"""The parts that small charts share."""

from pondlight.ui import theme
from pondlight.ui.canvas import RIGHT, Canvas
from pondlight.ui.layout import Rect

TINY = 16


def round_top(highest: float, step: int) -> int:
    """Return the top of a scale: the first multiple of `step` that holds `highest`."""
    return max(step, -(-int(highest) // step) * step)


def draw_axes(canvas: Canvas, rect: Rect, top: int, scale_width: float, gap: float) -> Rect:
    """Draw a scale from 0 to `top`, and an empty plot to the right of it. Return the plot."""
    scale, plot = rect.cut_left(scale_width, gap)
    canvas.box(plot, theme.ROW, 2)
    canvas.text(str(top), scale._replace(height=12), TINY, theme.MUTED, RIGHT)
    canvas.text("0", scale._replace(y=scale.bottom - 12, height=12), TINY, theme.MUTED, RIGHT)
    return plot
