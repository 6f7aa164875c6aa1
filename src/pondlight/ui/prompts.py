"""Key caps, pills and cards: the pieces that screens are made of."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pondlight.core.actions import Action, Device
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.ui import theme, typeface
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect

Prompt = tuple[str, str]  # what to press or do, and what comes of it, both already translated
MARGIN, PILL_HEIGHT, CAP_HEIGHT = 20, 50, 32
CAP_GAP, PROMPT_GAP = 10, 26
WIDEST_ROW, WIDEST_NOTICE = 830, 630  # so that the screen's corners stay free for the game


def for_device(actions: Sequence[Action], device: Device, seat: int = 0) -> list[Prompt]:
    """Return translated prompts. An action with no meaning is left out."""
    shown = (action for action in actions if action.meaning)
    return [(cap, _(action.meaning)) for action in shown if (cap := action.prompt(device, seat))]


def merged(prompts: Iterable[Prompt]) -> list[Prompt]:
    """Give prompts that mean the same one cap, such as "Q / E"."""
    caps: dict[str, list[str]] = {}
    for cap, meaning in prompts:
        caps.setdefault(meaning, []).append(cap)
    return [(" / ".join(alike), meaning) for meaning, alike in caps.items()]


def cap_width(canvas: Canvas, cap: str) -> float:
    return max(canvas.width(cap, theme.SMALL, theme.BOLD) + 20, CAP_HEIGHT)


def draw_cap(canvas: Canvas, cap: str, rect: Rect) -> None:
    canvas.box(rect.centred(rect.width, CAP_HEIGHT), theme.TEXT, 9)
    canvas.text(cap, rect.inset(4, 0), theme.SMALL, theme.INK, weight=theme.BOLD)


def _width(canvas: Canvas, prompts: Sequence[Prompt]) -> float:
    widths = (cap_width(canvas, cap) + canvas.width(text, theme.SMALL) for cap, text in prompts)
    return sum(widths) + len(prompts) * (CAP_GAP + PROMPT_GAP) - PROMPT_GAP


def draw_prompt_row(canvas: Canvas, prompts: Sequence[Prompt], rect: Rect) -> None:
    """A row that is too wide for its place is drawn smaller."""
    width = _width(canvas, prompts)
    share = min(rect.width / width, 1) if width > 0 else 1
    rest = rect.centred(width * share, rect.height)
    for cap, meaning in prompts:
        key, rest = rest.cut_left(cap_width(canvas, cap) * share, CAP_GAP * share)
        draw_cap(canvas, cap, key)
        label, rest = rest.cut_left(canvas.width(meaning, theme.SMALL) * share, PROMPT_GAP * share)
        canvas.text(meaning, label, theme.SMALL, align=LEFT)


def draw_prompts(canvas: Canvas, prompts: Sequence[Prompt], rect: Rect, stacked: bool) -> None:
    """Draw prompts side by side, or one under another."""
    rows = [[prompt] for prompt in prompts] if stacked else [prompts]
    for number, row in enumerate(rows):
        step = rect.height / len(rows)
        draw_prompt_row(canvas, row, rect._replace(y=rect.y + number * step, height=step))


def in_rows(canvas: Canvas, prompts: Sequence[Prompt]) -> list[list[Prompt]]:
    """Share prompts out evenly among as few rows as hold them."""
    widest = min(canvas.screen.width - 4 * MARGIN, WIDEST_ROW)
    for count in range(1, len(prompts) + 1):
        ends = [round(len(prompts) * row / count) for row in range(count + 1)]
        rows = [list(prompts[start:end]) for start, end in pairwise(ends)]
        if count == len(prompts) or all(_width(canvas, row) <= widest for row in rows):
            return rows
    return []


def draw_prompt_bar(canvas: Canvas, prompts: Sequence[Prompt], room: Rect | None = None) -> None:
    """Show prompts along the bottom of the screen, or of `room`."""
    room = room or canvas.screen
    for rise, row in enumerate(reversed(in_rows(canvas, prompts)), 1):
        top = room.bottom - MARGIN + 8 - rise * (PILL_HEIGHT + 8)
        strip = room._replace(y=top, height=PILL_HEIGHT)
        canvas.box(strip.centred(_width(canvas, row) + 36, PILL_HEIGHT), theme.PILL, 18)
        draw_prompt_row(canvas, row, strip)


def draw_notice(canvas: Canvas, text: str, top: float, progress: float | None = None) -> float:
    """Show a message in the middle, from `top` down. Return where the next one may start."""
    lines = canvas.wrap(text, theme.SMALL, min(canvas.screen.width - 6 * MARGIN, WIDEST_NOTICE))
    if len(lines) > 1:  # lines of one length hide less, and leave no word alone
        mean = canvas.width(text, theme.SMALL) / len(lines)
        even = canvas.wrap(text, theme.SMALL, min(mean + 60, canvas.width(lines[0], theme.SMALL)))
        lines = even if len(even) == len(lines) else lines
    width = max(canvas.width(line, theme.SMALL) for line in lines) + 48
    height = len(lines) * theme.SMALL * typeface.LINE_HEIGHT + 22
    rect = Rect((canvas.screen.width - width) / 2, top, width, height)
    canvas.box(rect._replace(height=height + 14 * (progress is not None)), theme.PILL, 18)
    canvas.lines(lines, rect, theme.SMALL)
    if progress is not None:
        bar = Rect(rect.x + 24, rect.bottom - 4, width - 48, 6)
        canvas.box(bar, theme.RIM, 3)
        canvas.box(bar._replace(width=max(bar.width * progress, 6)), theme.ACCENT, 3)
    return rect.bottom + (8 if progress is None else 22)


def draw_edge_notice(canvas: Canvas, text: str, at_top: bool) -> None:
    """Show a message in the prompts' place, or a tall card's title's. It hides what is under it."""
    top, height, least = (14, 84, 600) if at_top else (canvas.screen.height - 60, 58, 0)
    room = canvas.screen._replace(y=top, height=height)
    room = room.centred(min(room.width - 2 * MARGIN, WIDEST_ROW), height)
    lines, size = canvas.fitted(text, room.inset(20, 0), theme.SMALL / canvas.text_size**0.5)
    widest = max(canvas.width(line, size) for line in lines)
    pill = room.centred(min(max(widest + 40, least), room.width), height)
    canvas.box(pill, (*theme.CARD[:3], 1.0), 18, theme.RIM)
    canvas.lines(lines, pill, size)


def draw_on_mark(canvas: Canvas, label: str, top: float) -> float:
    """Show that the camera or the microphone is on. Return where the mark ends."""
    pill = Rect(10, top, canvas.width(label, theme.SMALL, theme.BOLD) + 58, 40)
    canvas.box(pill, theme.PILL, 20)
    lamp, rest = pill.cut_left(40)
    canvas.dot((lamp.middle[0] + 2, lamp.middle[1]), 8, theme.ALERT, theme.TEXT)
    canvas.text(label, rest, theme.SMALL, align=LEFT, weight=theme.BOLD)
    return pill.bottom


def draw_card(canvas: Canvas, title: str, width: float, height: float, title_size: float) -> Rect:
    """Dim the scene and show a titled card. Return its inside, which has the size asked for."""
    canvas.box(canvas.screen, theme.VEIL)
    heading = title_size * 1.5
    card = canvas.screen.centred(width + 72, height + heading + 56)
    canvas.box(card, theme.CARD, 32, theme.RIM)
    top, inside = card.inset(36, 18).cut_top(heading, 6)
    canvas.text(title, top, title_size, weight=theme.BOLD)
    return inside._replace(height=height)


def draw_pause_ring(canvas: Canvas, at: Point, share: float) -> None:
    """Draw a pause sign in a ring that fills clockwise from its top."""
    (x, y), turns = at, [math.tau * step / 64 for step in range(65)]
    canvas.dot(at, 76, theme.CARD, theme.RIM)
    for part, color in (1.0, theme.MUTED), (share, theme.ACCENT):
        arc = [(x + 58 * math.sin(part * it), y - 58 * math.cos(part * it)) for it in turns]
        canvas.line(arc, 14 if color is theme.ACCENT else 3, color)
    for across in (-21, 6):
        canvas.box(Rect(x + across, y - 25, 15, 50), theme.TEXT, 5)


def draw_hand_cursor(canvas: Canvas, at: Point) -> None:
    """It is both dark and light, to be found from across a room over any picture."""
    canvas.dot(at, 26, (*theme.INK[:3], 0.7), theme.TEXT)
    canvas.dot(at, 11, theme.TEXT, theme.INK)
