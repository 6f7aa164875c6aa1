"""Each player's panel: progress towards each win, the squad, and the selected unit's card."""

from pondlight.core.messages import _, ngettext
from pondlight.scenes.dominion.overlay import badges, words
from pondlight.scenes.dominion.overlay.badges import (
    CRYSTAL,
    GOLD,
    HEALTHY,
    INK,
    PANEL,
    PAPER,
    SOFT,
    TRACK,
)
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.rules.arena import STARS_TO_WIN
from pondlight.scenes.dominion.rules.bodies import SQUAD
from pondlight.scenes.dominion.rules.pieces import BEST_STAT, STATS, Unit
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, faded, seat_label
from pondlight.ui.stamps import Stamps
from pondlight.ui.theme import Rgba

FALLEN: Rgba = (0.6, 0.55, 0.7, 1)
ROW, SCORES_HEIGHT = 32, 188


class Panel:
    def __init__(self, canvas: Canvas, world: Dominion, seat: int) -> None:
        self._canvas, self._world, self._seat = canvas, world, seat
        self._stamps, self._color = Stamps(canvas, SHEET), SEAT_COLORS[seat]
        if not world.arena.sides[seat].standing:
            self._color = FALLEN

    def draw(self, rect: Rect) -> None:
        """The scores keep to the outer end, and the unit's card comes and goes at the inner one."""
        if self._seat < 2:
            scores, card = rect.cut_top(SCORES_HEIGHT, 5)
        else:
            card, scores = rect.cut_top(rect.height - SCORES_HEIGHT - 5, 5)
        world, command = self._world, self._world.commands[self._seat]
        self._scores(scores)
        if world.seats[self._seat].human and world.phase == "play":
            if len(command.selected) > 1:
                self._group(card, command.selected)
            elif unit := next(iter(command.selected), command.unit_under(world.arena.units)):
                self._mind(card, unit)
        self._stamps.flush()

    def _scores(self, rect: Rect) -> None:
        arena, stamps, seat = self._world.arena, self._stamps, self._world.seats[self._seat]
        side = arena.sides[self._seat]
        self._canvas.box(rect, PANEL, 18, self._color)
        title, rest = rect.inset(6, 6).cut_top(36, 5)
        stamps.box(title, self._color, 13)
        name, army = title.inset(9, 0).cut_left(0.5 * title.width)
        stamps.text(seat_label(self._seat), name, 25, INK, LEFT)
        stamps.text(_(side.army) if seat.human else _("bot"), army, 18, INK, RIGHT)

        row, rest = rest.inset(6, 0).cut_top(ROW)
        stars = len(arena.stars_of(self._seat))
        for number in range(STARS_TO_WIN):
            at = row.x + 14 + 30 * number, row.middle[1]
            stamps.icon("fetch", at, 30, GOLD if number < stars else TRACK)
        friends = sorted(arena.diplomacy.friends[self._seat] - {self._seat})
        for place, friend in enumerate(friends):
            tag = Rect(row.right - 18 - 20 * place, row.y + 4, 19, 24)
            stamps.box(tag, SEAT_COLORS[friend], 7)
            stamps.text(seat_label(friend)[0], tag, 17, INK)
        if friends:
            stamps.icon("truce", (row.right - 9 - 20 * len(friends), row.middle[1]), 20, PAPER)

        row, rest = rest.cut_top(ROW, 1)
        hoard = side.crystals / max(arena.goal, 1)
        self._bar(row, "carry", CRYSTAL, hoard, f"{side.crystals} / {arena.goal}")
        row, rest = rest.cut_top(ROW, 1)
        alarmed = arena.time - side.lab.hit_at < 2 and self._world.time % 0.5 < 0.25
        health = f"{max(round(100 * side.lab.share), 1)}%" if side.standing else _("Fallen")
        self._bar(row, "lab", theme.ALERT if alarmed else HEALTHY, side.lab.share, health)

        step = rest.width / SQUAD
        for number in range(SQUAD):
            at = rest.x + step * (number + 0.5), rest.middle[1]
            if number < len(side.units):
                badges.draw_badge(stamps, side.units[number], at, min(step - 1, 26))
            else:
                stamps.tile(at, 10, TRACK)

    def _bar(self, row: Rect, icon: str, color: Rgba, share: float, text: str) -> None:
        self._stamps.icon(icon, (row.x + 13, row.middle[1]), 26, color)
        label, bar = row.cut_left(33)[1].cut_top(21, 1)
        self._stamps.meter(bar._replace(height=8), share, color, TRACK)
        self._stamps.text(text, label, 20, PAPER, LEFT)

    def _mind(self, rect: Rect, unit: Unit) -> None:
        canvas, stamps, color = self._canvas, self._stamps, SEAT_COLORS[unit.seat]
        canvas.box(rect, PAPER, 18, INK)
        row, rest = rect.inset(10, 7).cut_top(38)
        badges.draw_badge(stamps, unit, (row.x + 16, row.middle[1]), 32)
        name, kind = row.cut_left(39)[1].cut_top(21)
        stamps.text(unit.name, name, 21, INK, LEFT)
        role = _("{temper} worker") if unit.role == "worker" else _("{temper} fighter")
        stamps.text(role.format(temper=_(unit.temper)), kind, 16, PANEL, LEFT)
        if unit.points:
            stamps.box(name.cut_left(name.width - 34)[1], GOLD)
            stamps.text(f"+{unit.points}", name.cut_left(name.width - 34)[1], 17, INK)
        why, (room, rest) = words.reason(unit), rest.cut_top(62)
        if not (unit.hiding or unit.next_role):  # those overrule any order
            source = _("Ordered: {reason}") if unit.task else _("Own idea: {reason}")
            why = source.format(reason=why)
        lines = canvas.wrap(why, 16, room.width)
        for number, line in enumerate(lines):
            y = room.middle[1] + 19 * (number - (len(lines) - 1) / 2)
            stamps.text(line, room._replace(y=y, height=0), 16, INK, LEFT, theme.REGULAR)
        for stat, cell in zip(STATS, rest.across(5, rest.width / 5 - 3, 3), strict=True):
            stamps.icon(stat, (cell.middle[0], cell.y + 13), 22, PANEL)
            bar = Rect(cell.x + 1, cell.y + 28, cell.width - 2, 8)
            stamps.meter(bar, unit.stats[stat] / BEST_STAT, color, faded(INK, 0.85), 1.5)

    def _group(self, rect: Rect, units: list[Unit]) -> None:
        rect = rect._replace(height=62, y=rect.y if self._seat < 2 else rect.bottom - 62)
        self._canvas.box(rect, PANEL, 18)
        count, hint = rect.inset(10, 6).cut_top(28)
        chosen = ngettext("{count} chosen", "{count} chosen", len(units))
        self._stamps.text(chosen.format(count=len(units)), count, 22, self._color)
        self._stamps.text(_("Now point at a place"), hint, 17, SOFT)
