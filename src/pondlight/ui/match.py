"""The pieces of a game's overlay: seat cards, the countdown, banners and the result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pondlight.core.inputs import Point
from pondlight.core.world import SEAT_NAMES
from pondlight.gfx.color import rgb
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.prompts import Prompt
from pondlight.ui.theme import Rgba

SEAT_COLORS: tuple[Rgba, ...] = tuple(
    (*rgb(code), 1.0) for code in ("ffa63c", "c9a0ff", "b4e858", "ff8cb4")
)
CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 320, 200, 20
POP_SECONDS = 0.22


@dataclass(frozen=True, slots=True)
class SeatCard:
    seat: int
    status: str  # a few large words: "Raise a hand", "Ready!"
    hint: str = ""
    ways: Sequence[Prompt] = ()  # what to press instead
    ready: bool = False
    progress: float = 0.0  # of a gesture that must be held


def faded(color: Rgba, opacity: float) -> Rgba:
    return *color[:3], color[3] * min(max(opacity, 0), 1)


def popped(size: float, age: float) -> float:
    """Return the size of something that has just appeared. It has few values, to reuse glyphs."""
    return size * (1 + round(4 * max(1 - age / POP_SECONDS, 0) ** 2) / 10)


def shout(canvas: Canvas, text: str, at: Point, size: float, color: Rgba = theme.TEXT) -> None:
    """Draw bold words with a dark edge, which read over any picture."""
    room = min(canvas.width(text, size, theme.BOLD) + 4, canvas.screen.width - 40)
    x = min(max(at[0] - room / 2, 10), canvas.screen.width - room - 10)
    edge, ink = max(size / 30, 1.5), faded(theme.INK, 0.8 * color[3] ** 2)
    for across, down in (-1, -0.7), (1, -0.7), (-1, 1.6), (1, 1.6):
        rect = Rect(x + across * edge, at[1] + down * edge, room, 0)
        canvas.text(text, rect, size, ink, weight=theme.BOLD)
    canvas.text(text, Rect(x, at[1], room, 0), size, color, weight=theme.BOLD)


def draw_banner(
    canvas: Canvas, title: str, line: str, y: float, age: float = 1, color: Rgba = theme.TEXT
) -> None:
    """Announce something across the screen, with the title's middle at `y`."""
    middle = canvas.screen.width / 2
    shout(canvas, title, (middle, y), popped(76, age), color)
    if line:
        draw_caption(canvas, line, y + 78)


def draw_caption(canvas: Canvas, line: str, y: float, size: float = 28) -> None:
    """Draw one line on a pill, with its middle at `y`."""
    width = min(canvas.width(line, size) + 52, canvas.screen.width - 24)
    pill = Rect(0, y, canvas.screen.width, 0).centred(width, size + 24)
    canvas.box(pill, theme.PILL, pill.height)
    canvas.text(line, pill.inset(20, 0), size)


def draw_countdown(canvas: Canvas, left: float, y: float, go: str = "Go!") -> None:
    """Count down the seconds `left`. It shows `go` for a moment after they pass 0."""
    at = canvas.screen.width / 2, y
    if left > 0:
        shout(canvas, str(math.ceil(left)), at, popped(150, -left % 1), theme.ACCENT)
    elif left > -0.8:
        shout(canvas, go, at, popped(130, -left), faded(theme.ACCENT, (0.8 + left) / 0.3))


def draw_meter(canvas: Canvas, rect: Rect, share: float, color: Rgba, way: int = 1) -> None:
    """Fill a bar from its left, or with a `way` of -1 from its right."""
    canvas.box(rect, faded(theme.TEXT, 0.16), rect.height)
    if share > 0:
        width = max(rect.width * min(share, 1), rect.height)
        left = rect.x if way > 0 else rect.right - width
        canvas.box(rect._replace(x=left, width=width), color, rect.height)


def draw_lobby(
    canvas: Canvas, cards: Sequence[SeatCard], top: float, gap: float = CARD_GAP
) -> None:
    """Draw seat cards side by side, narrower where the screen is."""
    width = min(CARD_WIDTH, (canvas.screen.width - CARD_GAP) / len(cards) - CARD_GAP)
    spare = canvas.screen.width - 2 * CARD_GAP - len(cards) * width
    row = Rect(0, top, canvas.screen.width, CARD_HEIGHT)
    cells = row.across(len(cards), width, min(gap, spare / max(len(cards) - 1, 1)))
    for card, rect in zip(cards, cells, strict=True):
        draw_seat_card(canvas, card, rect)


def draw_seat_card(canvas: Canvas, card: SeatCard, rect: Rect) -> None:
    color = SEAT_COLORS[card.seat]
    canvas.box(rect, color if card.ready else theme.CARD, 28, theme.TEXT if card.ready else color)
    ink = theme.INK if card.ready else None
    name, rest = rect.inset(16, 12).cut_top(42)
    status, rest = rest.cut_top(54)
    hint, rest = rest.cut_top(38 if card.ways else 50, 2)
    canvas.text(SEAT_NAMES[card.seat], name, 28, ink or color, weight=theme.BOLD)
    canvas.text(card.status, status, 40, ink or theme.TEXT, weight=theme.BOLD)
    if card.progress:
        draw_meter(canvas, hint.centred(hint.width - 30, 14), card.progress, ink or color)
    elif card.hint:
        canvas.text(card.hint, hint, 23, ink or theme.MUTED)
    if card.ways:
        canvas.box(rest.inset(14, -2), theme.PILL if card.ready else theme.CLEAR, 16)
        prompts.draw_prompt_row(canvas, card.ways, rest)


def draw_result(
    canvas: Canvas,
    winner: int | None,
    lines: Sequence[str],
    rematch: Sequence[Prompt],
    age: float,
    title: str = "",
    rise: float = 0,
) -> Rect:
    """Say which seat won, or with None that nobody did. Return the card's place."""
    color = theme.TEXT if winner is None else SEAT_COLORS[winner]
    title = title or ("A draw!" if winner is None else f"{SEAT_NAMES[winner]} wins!")
    card = canvas.screen.centred(640, 206 + 40 * len(lines))
    card = card._replace(y=card.y - rise + 60 * max(1 - age / 0.4, 0) ** 2)
    canvas.opacity = min(age / 0.3, 1)
    canvas.box(card, theme.CARD, 36, color)
    heading, rest = card.inset(28, 16).cut_top(104)
    canvas.text(title, heading, 76, color, weight=theme.BOLD)
    for line in lines:
        row, rest = rest.cut_top(40)
        canvas.text(line, row, 27)
    prompts.draw_prompt_row(canvas, rematch, rest)
    canvas.opacity = 1.0
    return card


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(int(seconds), 0), 60))
