"""Each player's panel: progress towards each win, the squad, and the selected unit's card."""

import math
from collections import Counter

from pondlight.core.messages import _, ngettext
from pondlight.scenes.dominion.overlay import lines, squads, words
from pondlight.scenes.dominion.overlay.badges import (
    COLORS,
    CRYSTAL,
    GOLD,
    HEALTHY,
    INK,
    INKS,
    PANEL,
    PAPER,
    SOFT,
    TRACK,
    draw_emblem,
    emblem,
)
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.rules import powers
from pondlight.scenes.dominion.rules.arena import STARS_TO_WIN
from pondlight.scenes.dominion.rules.pieces import BEST_STAT, STATS, Unit
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import theme
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import faded, seat_label
from pondlight.ui.stamps import Stamps
from pondlight.ui.theme import Rgba

ROW, SCORES_HEIGHT, LINE = 29, 180, 19


class Panel:
    def __init__(self, canvas: Canvas, world: Dominion, seat: int, leads: bool) -> None:
        self._canvas, self._world, self._seat, self._leads = canvas, world, seat, leads
        self._stamps, self._side = Stamps(canvas, SHEET), world.arena.sides[seat]

    def draw(self, rect: Rect) -> None:
        """Under the scores is what the squad is doing, or the card of the minion that is chosen."""
        world, command = self._world, self._world.commands[self._seat]
        playing = world.seats[self._seat].human and world.phase == "play"
        unit = next(
            iter(command.selected), command.unit_under(world.arena.units) if playing else None
        )
        counts = Counter(map(squads.activity, self._side.units))
        if self._side.standing and not (playing and unit):
            rect = rect._replace(height=SCORES_HEIGHT + 18 + LINE * max(len(counts), 4))
        self._canvas.box(rect, PANEL, 16, GOLD if self._leads else COLORS[self._seat])
        scores, rest = rect.inset(4, 4).cut_top(SCORES_HEIGHT, 2)
        self._scores(scores)
        if not self._side.standing:
            self._note(rest, _("Flying a balloon, with stink bombs and tonics to drop"))
        elif playing and len(command.selected) > 1:
            count = len(command.selected)
            chosen = ngettext(
                "{count} chosen. Now point at a place",
                "{count} chosen. Now point at a place",
                count,
            )
            self._note(rest, chosen.format(count=count))
        elif playing and unit:
            self._mind(rest, unit)
        else:
            self._squad(rest.inset(4, 4), counts)
        self._stamps.flush()

    def _scores(self, rect: Rect) -> None:
        arena, stamps, side, seat = self._world.arena, self._stamps, self._side, self._seat
        title, rest = rect.cut_top(30, 2)
        stamps.box(title, COLORS[seat], 12)
        stamps.icon(emblem(seat), (title.x + 14, title.middle[1]), 17, INKS[seat])
        stamps.text(
            seat_label(seat),
            title.cut_left(26)[1].cut_left(title.width - 54)[0],
            21,
            INKS[seat],
            LEFT,
        )
        if self._leads:
            stamps.icon("crown", (title.right - 14, title.middle[1]), 27, INK)
            stamps.icon("crown", (title.right - 14, title.middle[1]), 21, GOLD)
        row, rest = rest.inset(4, 0).cut_top(LINE)
        name = _(lines.PARTS[side.scientist.id].short_name)
        human = self._world.seats[seat].human
        stamps.text(name if human else _("{name}, a bot").format(name=name), row, 15, SOFT, LEFT)

        row, rest = rest.cut_top(ROW)
        for number in range(STARS_TO_WIN):
            lit = number < len(arena.stars_of(seat))
            stamps.icon(
                "fetch", (row.x + 12 + 27 * number, row.middle[1]), 27, GOLD if lit else TRACK
            )
        row, rest = rest.cut_top(ROW)
        hoard = side.crystals / max(arena.goal, 1)
        self._bar(row, "carry", CRYSTAL, hoard, f"{side.crystals} / {arena.goal}")
        row, rest = rest.cut_top(ROW, 2)
        health = _("Lab {share}%").format(share=max(round(100 * side.lab.share), 1))
        color = theme.ALERT if arena.time - side.lab.hit_at < 3 else HEALTHY
        self._bar(row, "lab", color, side.lab.share, health if side.standing else _("Fallen"))

        row, rest = rest.cut_top(LINE)
        left = math.ceil(powers.recharging(arena, side))
        text = _("Ready in {seconds} s").format(seconds=left) if left else _("Power ready")
        stamps.icon(
            "power" if side.standing else "balloon",
            (row.x + 10, row.middle[1]),
            17,
            SOFT if left else GOLD,
        )
        stamps.text(text, row.cut_left(26)[1], 15, SOFT if left else PAPER, LEFT)
        row, rest = rest.cut_top(LINE)
        if friends := sorted(arena.diplomacy.friends[seat] - {seat}):
            stamps.icon("truce", (row.x + 10, row.middle[1]), 16, SOFT)
            stamps.text(_("Truce"), row.cut_left(26)[1].cut_left(40)[0], 15, SOFT, LEFT)
            for place, friend in enumerate(friends):
                draw_emblem(stamps, friend, (row.x + 78 + 18 * place, row.middle[1]), 17)

    def _bar(self, row: Rect, icon: str, color: Rgba, share: float, text: str) -> None:
        self._stamps.icon(icon, (row.x + 10, row.middle[1]), 22, color)
        label, bar = row.cut_left(26)[1].cut_top(19, 1)
        self._stamps.meter(bar._replace(height=7), share, color, TRACK)
        self._stamps.text(text, label, 18, PAPER, LEFT)

    def _squad(self, rect: Rect, counts: Counter[str]) -> None:
        self._stamps.box(rect._replace(y=rect.y - 4, height=1.5), TRACK)
        for name in filter(counts.get, squads.ACTIVITIES):
            row, rect = rect.cut_top(LINE)
            victims = (
                {squads.victim(unit) for unit in self._side.units} if name == "attack" else set()
            )
            for seat in [it for it in victims if it is not None][:1]:
                draw_emblem(self._stamps, seat, (row.right - 7, row.middle[1]), 16)
            self._stamps.icon(name, (row.x + 8, row.middle[1]), 16, PAPER)
            self._stamps.text(
                squads.caption(name, counts[name]), row.cut_left(20)[1], 15, PAPER, LEFT
            )

    def _note(self, rect: Rect, text: str) -> None:
        self._canvas.paragraph(text, rect.inset(6, 0), 17, PAPER)

    def _mind(self, rect: Rect, unit: Unit) -> None:
        canvas, stamps = self._canvas, self._stamps
        canvas.box(rect, PAPER, 12)
        row, rest = rect.inset(6, 4).cut_top(22)
        draw_emblem(stamps, unit.seat, (row.x + 9, row.middle[1]), 19)
        name, points = row.cut_left(22)[1].cut_left(row.width - 48)
        stamps.text(unit.name, name, 19, INK, LEFT)
        if unit.points:
            stamps.box(points, GOLD)
            stamps.text(f"+{unit.points}", points, 15, INK)
        for text in lines.kind_of(unit), _("worker") if unit.role == "worker" else _("fighter"):
            row, rest = rest.cut_top(15)
            stamps.text(text, row, 15, PANEL, LEFT)
        why, (room, rest) = words.reason(unit), rest.cut_top(70)
        if unit.doing not in ("hide", "change", "dazed"):  # those overrule any order
            ordered = unit.task and unit.why not in words.OWN_IDEAS
            why = (_("Ordered: {reason}") if ordered else _("Own idea: {reason}")).format(
                reason=why
            )
        wrapped = canvas.wrap(why, 14, room.width)
        for number, line in enumerate(wrapped):
            y = room.middle[1] + 15 * (number - (len(wrapped) - 1) / 2)
            stamps.text(line, room._replace(y=y, height=0), 14, INK, LEFT, theme.REGULAR)
        for stat, cell in zip(STATS, rest.across(5, rest.width / 5 - 3, 3), strict=True):
            stamps.icon(stat, (cell.middle[0], cell.y + 10), 18, PANEL)
            bar = Rect(cell.x + 1, cell.y + 23, cell.width - 2, 5)
            stamps.meter(bar, unit.stats[stat] / BEST_STAT, GOLD, faded(INK, 0.85), 1.5)
