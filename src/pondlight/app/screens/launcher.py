"""The first screen: a picture card for each scene, over living water."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files

from PIL import Image

from pondlight.app.screens.menu_screens import MenuScreen
from pondlight.core.messages import _
from pondlight.core.scene import Scene
from pondlight.gfx.target import Texture
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice, GridMenu

HEADING, BUTTON_HEIGHT, GAP, MARGIN = 112, 52, 18, 22
CAPTION, WIDEST_CARD, NARROWEST_BUTTON, BUTTON_ENDS = 72, 440, 160, 48


class Launcher(MenuScreen):
    def __init__(
        self,
        scenes: Sequence[Scene],
        play: Callable[[Scene], None],
        buttons: Callable[[], list[Choice]],
    ) -> None:
        self._scenes, self._buttons = scenes, buttons
        self._cards = [Choice(scene.heading, partial(play, scene)) for scene in scenes]
        self.menu = self._grid = GridMenu([*self._cards, *buttons()])
        self._pictures = [_picture(scene) for scene in scenes]

    def draw(self, canvas: Canvas) -> None:
        buttons = self._buttons()
        self._grid.offer([*self._cards, *buttons])
        widths = [canvas.width(it.label, weight=theme.BOLD) + BUTTON_ENDS for it in buttons]
        heading, cards, bar = _lay_out(canvas.screen, len(self._cards), widths)
        self._grid.place_each([*cards, *bar])
        canvas.box(canvas.screen, (*theme.VEIL[:3], 0.3))
        title, subtitle = heading.cut_top(70)
        canvas.text("Pondlight", title._replace(y=title.y + 3), 66, theme.VEIL, weight=theme.BOLD)
        canvas.text("Pondlight", title, 66, weight=theme.BOLD)
        canvas.text(_("Living water that you play with your body"), subtitle._replace(height=30))
        for index, card in enumerate(cards):
            self._draw_card(canvas, index, card)
        for index in range(len(cards), len(self.menu.items)):
            self.menu.draw_row(canvas, index, theme.PILL)

    def _draw_card(self, canvas: Canvas, index: int, card: Rect) -> None:
        scene, focused = self._scenes[index], index == self.menu.focus
        if focused:
            card = card.inset(-5, -5)
        canvas.box(card, theme.ACCENT if focused else theme.CARD, 24, theme.RIM)
        picture, caption = card.inset(7, 7).cut_top(card.height - CAPTION - 7)
        if dwell := self.menu.dwell(index):
            canvas.box(caption._replace(width=caption.width * dwell), theme.DEEP_ACCENT, 18)
        canvas.picture(self._pictures[index], picture, 18)
        if scene.camera_scene:
            badge = Rect(picture.right - 98, picture.bottom - 34, 90, 26)
            canvas.box(badge, theme.PILL, 13)
            canvas.text(_("Camera"), badge, 17, weight=theme.BOLD)
        name, tagline = caption.inset(8, 3).cut_top(33)
        canvas.text(
            scene.heading, name, 27, theme.INK if focused else theme.TEXT, weight=theme.BOLD
        )
        canvas.text(_(scene.tagline), tagline, 18, theme.INK if focused else theme.MUTED)

    def close(self) -> None:
        for picture in self._pictures:
            picture.release()


def _picture(scene: Scene) -> Texture:
    folder = files(f"pondlight.scenes.{scene.name.replace('-', '_')}")
    with (folder / "card.jpg").open("rb") as file:
        picture = Image.open(file).convert("RGBA")
    return Texture(picture.size, pixels=picture.tobytes())


def _lay_out(screen: Rect, cards: int, buttons: list[float]) -> tuple[Rect, list[Rect], list[Rect]]:
    """Return the heading, the cards in whichever grid makes them largest, and the buttons."""
    room = screen.inset(MARGIN, MARGIN)
    bars = math.ceil(len(buttons) * (NARROWEST_BUTTON + GAP) / (room.width + GAP))
    foot = bars * (BUTTON_HEIGHT + GAP) - GAP
    spare = room.height - HEADING - foot

    def width_in(columns: int) -> float:
        tallest = spare / math.ceil(cards / columns) - GAP - CAPTION
        return min((room.width + GAP) / columns - GAP, tallest * 16 / 9, WIDEST_CARD)

    columns = max(range(cards, 0, -1), key=width_in)
    width = width_in(columns)
    height, rows = width * 9 / 16 + CAPTION, math.ceil(cards / columns)
    used = HEADING + rows * (height + GAP) + foot
    heading, rest = room.centred(room.width, used).cut_top(HEADING)
    grid, rest = rest.cut_top(rows * (height + GAP))
    in_bar, placed = math.ceil(len(buttons) / bars), list[Rect]()
    for first in range(0, len(buttons), in_bar):
        bar, rest = rest.cut_top(BUTTON_HEIGHT, GAP)
        placed += _shared_out(bar, buttons[first : first + in_bar])
    return heading, _rows(grid, cards, columns, width, height), placed


def _shared_out(bar: Rect, widths: list[float]) -> list[Rect]:
    """Give each button a share of the bar that suits its words."""
    gaps = GAP * (len(widths) - 1)
    scale = min((bar.width - gaps) / sum(widths), 1.3)
    rest, placed = bar.centred(scale * sum(widths) + gaps, bar.height), []
    for width in widths:
        button, rest = rest.cut_left(scale * width, GAP)
        placed.append(button)
    return placed


def _rows(room: Rect, count: int, columns: int, width: float, height: float) -> list[Rect]:
    placed: list[Rect] = []
    while len(placed) < count:
        row, room = room.cut_top(height, GAP)
        placed += row.across(min(columns, count - len(placed)), width, GAP)
    return placed
