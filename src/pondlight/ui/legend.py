"""Pages of help that say what a scene's icons and numbers mean."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pondlight.core.messages import _
from pondlight.ui import theme
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.stamps import Icons, Stamps
from pondlight.ui.theme import Rgba


class Entry(NamedTuple):
    icon: str
    name: str  # this and the meaning are translated as they are drawn
    meaning: str
    color: Rgba = theme.TEXT


class LegendPage(NamedTuple):
    title: str
    icons: Icons
    entries: Sequence[Entry]
    columns: int = 1

    def draw(self, canvas: Canvas, room: Rect) -> None:
        stamps, rows = Stamps(canvas, self.icons), math.ceil(len(self.entries) / self.columns)
        width, height = room.width / self.columns, room.height / rows
        size = 21 if self.columns == 1 else 17
        for number, entry in enumerate(self.entries):
            column, row = divmod(number, rows)
            cell = Rect(room.x + column * width, room.y + row * height, width - 12, height)
            stamps.icon(entry.icon, (cell.x + size, cell.y + 1.2 * size), 1.8 * size, entry.color)
            name, rest = cell.cut_left(2.6 * size)[1].cut_top(1.3 * size)
            stamps.text(_(entry.name), name, size + 2, theme.TEXT, LEFT)
            lines, small = canvas.fitted(_(entry.meaning), rest, size)
            for line in lines:
                place, rest = rest.cut_top(1.15 * small)
                stamps.text(line, place, small, theme.MUTED, LEFT, theme.REGULAR)
        stamps.flush()
