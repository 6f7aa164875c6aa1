"""The pieces of a game's overlay: seat cards, the countdown, banners and the result."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.core.world import SEAT_NAMES
from pondlight.gfx.color import rgb
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.prompts import Prompt
from pondlight.ui.seat_marks import draw_seat_mark
from pondlight.ui.theme import Rgba

SEAT_COLORS: tuple[Rgba, ...] = tuple(
    (*rgb(code), 1.0) for code in ("ffa63c", "c9a0ff", "b4e858", "ff8cb4")
)
CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 320, 200, 20
POP_SECONDS = 0.22
HURRY_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Style:
    """A game's own colours for the shared cards."""

    card: Rgba = theme.CARD
    text: Rgba = theme.TEXT
    muted: Rgba = theme.MUTED
    ink: Rgba = theme.INK
    lit_rim: Rgba = theme.TEXT


USUAL = Style()


@dataclass(frozen=True, slots=True)
class SeatCard:
    seat: int
    status: str  # a few large words: "Raise a hand", "Ready!"
    hint: str = ""
    ways: Sequence[Prompt] = ()  # what to press instead
    ready: bool = False
    progress: float = 0.0  # of a gesture that must be held


def seat_label(seat: int) -> str:
    return _(SEAT_NAMES[seat])


def faded(color: Rgba, opacity: float) -> Rgba:
    return *color[:3], color[3] * min(max(opacity, 0), 1)


def popped(canvas: Canvas, size: float, age: float) -> float:
    """Return the size of something that has just appeared. It has few values, to reuse glyphs."""
    return size * (1 + round(canvas.lively(4) * max(1 - age / POP_SECONDS, 0) ** 2) / 10)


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
    shout(canvas, title, (middle, y), popped(canvas, 76, age), color)
    if line:
        draw_caption(canvas, line, y + 78)


def draw_caption(canvas: Canvas, line: str, y: float, size: float = 28) -> None:
    """Draw one line on a pill, with its middle at `y`."""
    width = min(canvas.width(line, size) + 52, canvas.screen.width - 24)
    pill = Rect(0, y, canvas.screen.width, 0).centred(width, size + 24)
    canvas.box(pill, theme.PILL, pill.height)
    canvas.text(line, pill.inset(20, 0), size)


def draw_countdown(canvas: Canvas, left: float, y: float, go: str = "") -> None:
    """Count down the seconds `left`. It shows `go` for a moment after they pass 0."""
    at = canvas.screen.width / 2, y
    if left > 0:
        shout(canvas, str(math.ceil(left)), at, popped(canvas, 150, -left % 1), theme.ACCENT)
    elif left > -0.8:
        shout(
            canvas,
            go or _("Go!"),
            at,
            popped(canvas, 130, -left),
            faded(theme.ACCENT, (0.8 + left) / 0.3),
        )


def draw_meter(canvas: Canvas, rect: Rect, share: float, color: Rgba, way: int = 1) -> None:
    """Fill a bar from its left, or with a `way` of -1 from its right."""
    canvas.box(rect, faded(theme.TEXT, 0.16), rect.height)
    if share > 0:
        width = max(rect.width * min(share, 1), rect.height)
        left = rect.x if way > 0 else rect.right - width
        canvas.box(rect._replace(x=left, width=width), color, rect.height)


def draw_clock(canvas: Canvas, left: float, rect: Rect, size: float) -> None:
    seconds = math.ceil(round(max(left, 0), 3))
    color = theme.ALERT if seconds <= HURRY_SECONDS else theme.TEXT
    canvas.text(minutes(seconds), rect, size, color, weight=theme.BOLD)


def draw_lobby(
    canvas: Canvas,
    cards: Sequence[SeatCard],
    top: float,
    gap: float = CARD_GAP,
    size: Point = (CARD_WIDTH, CARD_HEIGHT),
    style: Style = USUAL,
    room: Rect | None = None,
) -> None:
    """Draw seat cards side by side across the screen, or across `room`, narrower if need be.

    `gap` is left in the middle.
    """
    apart, count = min(gap, CARD_GAP * size[1] / CARD_HEIGHT), len(cards)
    row = (room or canvas.screen)._replace(y=top, height=size[1])
    cells = row.across(count, min(size[0], (row.width - apart) / count - apart), apart)
    spread = min((gap - apart) / 2, cells[0].x - apart) * (count % 2 == 0)
    for number, (card, rect) in enumerate(zip(cards, cells, strict=True)):
        moved = rect.x + (spread if 2 * number >= count else -spread)
        draw_seat_card(canvas, card, rect._replace(x=moved), style)


def draw_seat_card(canvas: Canvas, card: SeatCard, rect: Rect, style: Style = USUAL) -> None:
    """A shorter card than usual has smaller words and fewer rows. A taller one stacks its ways."""
    color, full = SEAT_COLORS[card.seat], rect.height >= CARD_HEIGHT
    fill, rim, ink = (color, style.lit_rim, style.ink) if card.ready else (style.card, color, None)
    canvas.box(rect, fill, 28 if full else 20, rim)
    inside = rect.inset(16, 12) if full else rect.inset(8, 4 + 4 * (rect.height > 80))
    name, rest = inside.cut_top(42 if full else 28 + 4 * (rect.height > 80))
    bare = not (full or card.hint or card.ways) or rect.height < 80
    status, rest = rest.cut_top(54 if full else rest.height if bare else 25)
    _draw_seat_name(canvas, card.seat, name, 28 if full else 26, ink or color)
    size = 40 if full else 32 if status.height > 40 else 19
    canvas.text(card.status, status, size, ink or style.text, weight=theme.BOLD)
    if bare:
        return
    hint, rest = rest.cut_top(38 if card.ways else 50, 2) if full else (rest, rest)
    if card.progress:
        draw_meter(canvas, hint.centred(hint.width - 30, 14), card.progress, ink or color)
    elif card.hint:
        canvas.text(card.hint, hint, 23 if full else 19, ink or style.muted)
    if card.ways:
        canvas.box(rest.inset(14, -2), theme.PILL if card.ready else theme.CLEAR, 16)
        prompts.draw_prompts(canvas, card.ways, rest, stacked=rect.height > CARD_HEIGHT)


def _draw_seat_name(canvas: Canvas, seat: int, rect: Rect, size: float, color: Rgba) -> None:
    width = canvas.width(seat_label(seat), size, theme.BOLD) + 26
    mark, words = rect.centred(min(width, rect.width), rect.height).cut_left(19, 6)
    draw_seat_mark(canvas, seat, mark.middle, 19, color)
    canvas.text(seat_label(seat), words, size, color, weight=theme.BOLD)


def draw_result(
    canvas: Canvas,
    winner: int | None,
    lines: Sequence[str],
    rematch: Sequence[Prompt],
    age: float,
    title: str = "",
    rise: float = 0,
    *,
    place: Rect | None = None,
    size: float = 76,
    heading: Rect | None = None,
    color: Rgba | None = None,
    body: Callable[[Rect], Rect] = lambda room: room,
    style: Style = USUAL,
) -> Rect:
    """Say which seat won, or with None that nobody did. Return the card's place.

    `size` is the title's, and `heading` is where it goes if not at the top. `body` may draw in the
    room under the lines, and returns what it leaves.
    """
    if winner is None:
        title, color = title or _("A draw!"), color or style.text
    else:
        title = title or _("{player} wins!").format(player=seat_label(winner))
        color = color or SEAT_COLORS[winner]
    card, scale = place or canvas.screen.centred(640, 206 + 40 * len(lines)), size / 76
    card = card._replace(y=card.y - rise + canvas.lively(60) * scale * max(1 - age / 0.4, 0) ** 2)
    canvas.opacity = min(max(age, 0) / 0.3, 1)
    canvas.box(card, style.card, max(36 * scale, 24), color)
    top, rest = card.inset(28 * scale, 16 * scale).cut_top(104 * scale)
    canvas.text(title, heading or top, size, color, weight=theme.BOLD)
    for line in lines:
        row, rest = rest.cut_top(max(40 * scale, 28))
        canvas.text(line, row, max(27 * scale, 22), style.text)
    prompts.draw_prompts(canvas, rematch, body(rest), stacked=card.width <= 400)
    canvas.opacity = 1.0
    return card


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(int(seconds), 0), 60))
