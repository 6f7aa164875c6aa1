"""Speech bubbles: a scientist's reactions, and a minion's reasons."""

from pondlight.core.messages import _
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes.dominion.controls.layout import Layout, on_board
from pondlight.scenes.dominion.overlay import lines
from pondlight.scenes.dominion.overlay.badges import COLORS, INK, PAPER
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.overlay.space import Space
from pondlight.scenes.dominion.view.props import scientist_place
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.stamps import Stamps

REMARK_SECONDS, REMARK_GAP, EXCUSE_SECONDS, MOST_EXCUSES = 4.0, 14.0, 2.6, 3
PROMPTS_SECONDS = 15.0  # at the start, for which the prompts lie along the bottom


class Speech:
    def __init__(self, world: Dominion) -> None:
        self._world, self._heard_until, self._opened = world, world.time, world.time
        self._remarks = {
            side.seat: (world.time + 1.5 * side.seat, lines.remark(side, "play"))
            for side in world.arena.sides
            if not world.arena.time
        }

    def place_remarks(self, canvas: Canvas, layout: Layout, space: Space) -> Stamps:
        world, stamps = self._world, Stamps(canvas, SHEET)
        self._listen()
        for seat, (began, remark) in self._remarks.items():
            guide, text = world.guides.get(seat), _(remark)
            if 0 <= world.time - began < REMARK_SECONDS and not (guide and guide.lesson):
                x, y = layout.point(on_board(world.arena.island, scientist_place(seat), 2.1))
                width = canvas.width(text, 17, theme.BOLD) + 20
                above = seat < 2 or began < self._opened + PROMPTS_SECONDS
                rect = Rect(
                    x - width + 16 if seat % 2 else x - 16,
                    y - 84 if above else y + 130,
                    width,
                    27,
                )
                stamps.line((x, y - 4 if above else y + 76), (x, rect.middle[1]), 3, INK)
                self._bubble(stamps, text, rect, seat, 17)
                space.take(rect)
        return stamps

    def draw_excuses(self, canvas: Canvas, layout: Layout, space: Space) -> None:
        """A few at a time, and only one of them a bot's minion."""
        world, stamps = self._world, Stamps(canvas, SHEET)
        units = {unit.id: unit for unit in world.arena.units}
        said = [
            it.details for it in world.recent(EXCUSE_SECONDS, "spoke") if it.details["id"] in units
        ]
        own = [it for it in said if world.seats[units[it["id"]].seat].human]
        for details in (own + [it for it in said if it not in own][:1])[:MOST_EXCUSES]:
            unit = units[details["id"]]
            text = _(lines.EXCUSES[details["trait"]][unit.role == "fighter"])
            head = layout.point(on_board(world.arena.island, world.arena.place(unit), 1.3))
            size = canvas.width(text, 14, theme.BOLD) + 16, 21
            rect = space.place(("excuse", unit.id), (head[0], head[1] - 20), size, details in own)
            if not rect:
                continue
            for share, width in (0.1, 5), (0.4, 8):  # a trail of dots, as to a thought
                dot = (
                    head[0] + share * (rect.middle[0] - head[0]),
                    head[1] + share * (rect.middle[1] - head[1]),
                )
                stamps.tile(dot, width + 3, INK)
                stamps.tile(dot, width, PAPER)
            self._bubble(stamps, text, rect, unit.seat, 14)
        stamps.flush()

    def _listen(self) -> None:
        world = self._world
        for event in world.recent(min(world.time - self._heard_until + 0.01, REMARK_SECONDS)):
            if cue := lines.cue_for(event):
                seat = SEAT_NAMES.index(cue[0])
                wait = REMARK_GAP if cue[1] == "battered" else 1.0
                if event.time > self._remarks.get(seat, (-99.0, ""))[0] + wait:
                    side = world.arena.sides[seat]
                    self._remarks[seat] = event.time, lines.remark(side, cue[1], round(event.time))
        self._heard_until = world.time

    def _bubble(self, stamps: Stamps, text: str, rect: Rect, seat: int, size: float) -> None:
        stamps.box(rect.inset(-3, -3), INK, 9)
        stamps.box(rect.inset(-1.5, -1.5), COLORS[seat], 8)
        stamps.box(rect, PAPER, 7)
        stamps.text(text, rect, size, INK)
