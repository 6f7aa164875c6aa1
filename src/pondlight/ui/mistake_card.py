"""Shows a mistake in a user's code, with its line."""

from pondlight.core.messages import _
from pondlight.core.mistakes import Mistake
from pondlight.ui import theme, typeface
from pondlight.ui.canvas import LEFT, Canvas

PAPER, RUST, SAND = map(theme.rgba, ("fff8e8", "b8400c", "ffe4b0"))
MARGIN = 12


def draw_mistake(canvas: Canvas, mistake: Mistake, file: str, footer: str, bottom: float) -> float:
    """Draw the card with its lower edge at `bottom`, and return its top."""
    width, step = min(canvas.screen.width - 2 * MARGIN, 780), 23 * typeface.LINE_HEIGHT
    lines = canvas.wrap(mistake.sentence, 23, width - 48)
    height = 86 + step * len(lines) + 50 * bool(mistake.code)
    card = canvas.screen.centred(width, 0)._replace(y=bottom - height, height=height)
    canvas.box(card, PAPER, 22, theme.DEEP_ACCENT)
    heading, rest = card.inset(24, 12).cut_top(34, 2)
    words = _("Look at line {line} of {file}") if mistake.line else _("Look at {file}")
    where = words.format(line=mistake.line, file=file)
    canvas.text(where, heading, theme.BODY, RUST, LEFT, theme.BOLD)
    if mistake.code:
        code, rest = rest.cut_top(42, 8)
        canvas.box(code, SAND, 10)
        canvas.text(mistake.code[:80].expandtabs(1), code.inset(14, 0), 22, theme.INK, LEFT)
    for line in lines:
        place, rest = rest.cut_top(step)
        canvas.text(line, place, 23, theme.INK, LEFT)
    canvas.text(footer, rest, 17, (*theme.INK[:3], 0.7), LEFT)
    return card.y
