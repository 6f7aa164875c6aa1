"""A list of choices with one in focus, worked by mouse, keys, pad or a hovering hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from pondlight.core.inputs import Point, SettingValue
from pondlight.core.messages import _
from pondlight.core.settings import Declaration
from pondlight.ui import theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.layout import Rect

Move = Literal["up", "down", "left", "right", "accept"]
DWELL_SECONDS = 1.3  # how long a hand hovers to choose
SCROLL_SECONDS = 0.35
GAP = 8
WAYS = {"right": 1, "down": 1j, "left": -1, "up": -1j}


@dataclass(frozen=True)
class Choice:
    label: str
    choose: Callable[[], None]
    by_hand: bool = True  # False if a hand resting there by chance could do harm


@dataclass(frozen=True)
class Slider:
    """A setting. A switch or a list of words steps through its values."""

    label: str
    declared: Declaration
    read: Callable[[], SettingValue]
    write: Callable[[SettingValue], None]


Item = Choice | Slider


class Menu:
    def __init__(self, items: Sequence[Item], row_height: float = 56, most_rows: int = 11) -> None:
        self.items, self.focus = items, 0
        self._row_height, self._shown = row_height, min(len(items), most_rows)
        self._first = 0
        self._rows: dict[int, Rect] = {}
        self._dragged: int | None = None
        self._hovered: int | None = None
        self._dwell: float | None = None  # None until a hand moves to a row, so none fires unasked
        self._hand_seen = False

    @property
    def height(self) -> float:
        return self._shown * (self._row_height + GAP) - GAP

    def place(self, rect: Rect) -> None:
        """Lay the rows out from the top of `rect`, scrolled to keep the focus in view."""
        self._first = min(max(self._first, self.focus - self._shown + 1), self.focus)
        self._rows = {}
        for index in range(self._first, self._first + self._shown):
            self._rows[index], rect = rect.cut_top(self._row_height, GAP)

    def move(self, move: Move) -> None:
        item = self.items[self.focus]
        if move in ("up", "down"):
            self.focus = (self.focus + (1 if move == "down" else -1)) % len(self.items)
        elif isinstance(item, Slider):
            item.write(item.declared.nudge(item.read(), -1 if move == "left" else 1))
        elif move == "accept":
            item.choose()

    def point(self, at: Point) -> None:
        if self._dragged is not None:
            self._slide(self._dragged, at)
        elif (index := self._row_at(at)) is not None:
            self.focus = index

    def press(self, at: Point) -> None:
        if (index := self._row_at(at)) is None:
            return
        self.focus, item = index, self.items[index]
        if not (isinstance(item, Slider) and item.declared.is_number):
            self.move("accept")
        elif _track(self._rows[index]).inset(-16, -30).holds(at):
            self._dragged = index
            self._slide(index, at)

    def release(self) -> None:
        self._dragged = None

    def hover(self, hand: Point | None, elapsed: float) -> None:
        """Follow a hand. Resting on a row for DWELL_SECONDS presses it."""
        index = self._row_at(hand) if hand else None
        if index is not None and not getattr(self.items[index], "by_hand", True):
            index = None
        if index != self._hovered:
            self._hovered, self._dwell = index, 0.0 if self._hand_seen else None
        self._hand_seen = True
        if hand and index is not None and self._dwell is not None:
            self.focus, self._dwell = index, self._dwell + elapsed
            beyond = [
                n
                for n in (index - 1, index + 1)
                if 0 <= n < len(self.items) and n not in self._rows
            ]
            if beyond and self._dwell >= SCROLL_SECONDS:  # a hand has no wheel
                self.focus, self._dwell = beyond[0], 0.0
            elif self._dwell >= DWELL_SECONDS:
                self._dwell = None
                self.press(hand)
                self.release()

    def _row_at(self, at: Point) -> int | None:
        return next((index for index, row in self._rows.items() if row.holds(at)), None)

    def _slide(self, index: int, at: Point) -> None:
        item, track = self.items[index], _track(self._rows[index])
        if isinstance(item, Slider):
            item.write(item.declared.at_share((at[0] - track.x) / track.width))

    def dwell(self, index: int) -> float:
        """Return how near a resting hand is to choosing an item, from 0 to 1."""
        return (self._dwell or 0) / DWELL_SECONDS if index == self._hovered else 0.0

    def draw(self, canvas: Canvas) -> None:
        for index in self._rows:
            self.draw_row(canvas, index)
        if self._shown < len(self.items):
            first = self._rows[self._first]
            bar, each = (
                Rect(first.right + 16, first.y, 6, self.height),
                self.height / len(self.items),
            )
            canvas.box(bar, theme.ROW, 3)
            thumb = bar._replace(y=bar.y + self._first * each, height=self._shown * each)
            canvas.box(thumb, theme.MUTED, 3)

    def draw_row(self, canvas: Canvas, index: int, resting: theme.Rgba = theme.ROW) -> None:
        item, row, focused = self.items[index], self._rows[index], index == self.focus
        color = theme.INK if focused else theme.TEXT
        # The row in focus is also wider, so colour is not the only sign.
        shape = row.inset(-8, 0) if focused else row
        canvas.box(shape, theme.ACCENT if focused else resting, row.height)
        if dwell := self.dwell(index):
            filled = shape.height + (shape.width - shape.height) * dwell
            canvas.box(shape._replace(width=filled), theme.DEEP_ACCENT, row.height)
        if isinstance(item, Choice):
            canvas.text(item.label, row.inset(16, 0), theme.BODY, color, weight=theme.BOLD)
        else:
            _draw_slider(canvas, item, row, color)


class GridMenu(Menu):
    """Choices that lie anywhere. A move goes to the nearest one that way."""

    def offer(self, items: Sequence[Item]) -> None:
        self.items, self.focus = items, min(self.focus, len(items) - 1)

    def place_each(self, rects: Sequence[Rect]) -> None:
        self._rows = dict(enumerate(rects))

    def move(self, move: Move) -> None:
        if move == "accept" or not self._rows:
            super().move(move)
            return
        way, here = WAYS[move], complex(*self._rows[self.focus].middle)
        turned = {n: (complex(*rect.middle) - here) / way for n, rect in self._rows.items()}
        ahead = {n: to.real + 2 * abs(to.imag) for n, to in turned.items() if to.real > 1}
        if move in ("left", "right"):
            ahead = {n: cost for n, cost in ahead.items() if abs(turned[n].imag) < 1}
        self.focus = min(ahead, key=ahead.__getitem__, default=self.focus)


def _track(row: Rect) -> Rect:
    return Rect(row.x + 0.38 * row.width, row.middle[1] - 3, 0.44 * row.width, 6)


def _draw_slider(canvas: Canvas, slider: Slider, row: Rect, color: theme.Rgba) -> None:
    value, track = slider.read(), _track(row)
    label, rest = row.inset(22, 0).cut_left(track.x - row.x - 36)
    canvas.text(slider.label, label, theme.SMALL, color, LEFT, theme.BOLD)
    if isinstance(value, bool | str):
        shown = _(value) if isinstance(value, str) else _("On") if value else _("Off")
    else:
        shown, filled = f"{value:g}", track.width * slider.declared.share(value)
        canvas.box(track, (*color[:3], 0.22), 3)
        canvas.box(track._replace(width=filled), color, 3)
        canvas.dot((track.x + filled, track.middle[1]), 10, color)
    canvas.text(shown, rest, theme.SMALL, color, RIGHT)
