"""The result: who won, how the match went, and each side's best minion."""

from functools import partial
from itertools import pairwise

from pondlight.core.messages import N_, N_all, _
from pondlight.scenes.dominion.overlay import badges, lines
from pondlight.scenes.dominion.overlay.badges import (
    COLORS,
    INK,
    INKS,
    PANEL,
    PAPER,
    SOFT,
    STYLE,
    TRACK,
    WAY_ICONS,
)
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.rules.pieces import Side
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import match, theme
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import faded, minutes
from pondlight.ui.stamps import Stamps

VERDICTS = {
    "stars": N_("The {army} brought home three stars, in {time}"),
    "crystals": N_("The {army} hoarded enough crystals, in {time}"),
    "labs": N_("The {army} have the last lab standing, in {time}"),
}
CHARTS = N_all("Stars", "Crystals", "Lab")
LINE_COLORS = COLORS[0], theme.rgba("8c6cf8"), *COLORS[2:]  # Violet is too dark for a thin line
RESULT_DELAY = 1.5  # to see how it ended


def draw_result(canvas: Canvas, world: Dominion) -> None:
    arena, age = world.arena, world.phase_time - RESULT_DELAY
    line, army = _("The richest hoards were equal, in {time}"), ""
    if world.winner is not None and arena.way:
        line, army = _(VERDICTS[arena.way]), _(arena.sides[world.winner].army)
    said = [line.format(army=army, time=minutes(arena.time))]
    if world.winner is not None:
        side = arena.sides[world.winner]
        name, remark = _(lines.PARTS[side.scientist.id].name), _(lines.remark(side, "victor"))
        said.append(_("{name}: “{remark}”").format(name=name, remark=remark))
    person = next(iter(world.seats.humans), world.seats[0])
    ways = [
        (badges.cap(person), _("Rematch")),
        (badges.cap(person, cancel=True), _("Back to the lobby")),
    ]
    ways = ways[: world.offers_rematch * (1 if person.device == "hand" else 2)]
    body = partial(_draw_tallies, canvas, world, age)
    place = canvas.screen.centred(min(canvas.screen.width - 30, 900), 640)
    match.draw_result(
        canvas, world.winner, said, ways, age, place=place, size=60, body=body, style=STYLE
    )


def _draw_tallies(canvas: Canvas, world: Dominion, age: float, room: Rect) -> Rect:
    (charts, rest), stamps = room.cut_top(6)[1].cut_top(180, 4), Stamps(canvas, SHEET)
    table, rest = rest.cut_top(222, 4)
    for way, rect in enumerate(charts.across(3, charts.width / 3 - 8, 12)):
        _draw_chart(canvas, stamps, world, way, rect, min(age / 1.5, 1))
    for side, cell in zip(world.arena.sides, table.across(4, table.width / 4 - 8, 10), strict=True):
        _draw_story(canvas, stamps, side, cell.inset(0, 6))
    stamps.flush()
    return rest


def _draw_story(canvas: Canvas, stamps: Stamps, side: Side, rect: Rect) -> None:
    ink, size = INKS[side.seat], min(rect.width / 11, 17)
    canvas.box(rect, COLORS[side.seat], 16)
    name, rest = rect.inset(8, 6).cut_top(28)
    stamps.icon(badges.emblem(side.seat), (name.x + 12, name.middle[1]), 18, ink)
    canvas.text(match.seat_label(side.seat), name.inset(24, 0), 23, ink, weight=theme.BOLD)
    tally, rest = rest.cut_top(22, 4)
    counts = _("Mined {mined}, knocked out {knockouts}")
    canvas.text(counts.format(mined=side.gathered, knockouts=side.knockouts), tally, 16, ink)
    if unit := lines.best_minion(side):
        canvas.box(rest, PAPER, 12)
        name, rest = rest.inset(6, 3).cut_top(24)
        canvas.text(_("Best: {name}").format(name=unit.name), name, 20, INK, weight=theme.BOLD)
        kind, rest = rest.cut_top(17)
        canvas.text(lines.kind_of(unit), kind, 16, PANEL, weight=theme.BOLD)
        canvas.paragraph(lines.story(unit), rest, size, INK)


def _draw_chart(
    canvas: Canvas, stamps: Stamps, world: Dominion, way: int, rect: Rect, drawn: float
) -> None:
    history, (icon, color) = world.arena.history, WAY_ICONS[way]
    canvas.box(rect, faded(INK, 0.9), 16)
    title, plot = rect.inset(14, 8).cut_top(30, 10)
    plot, axis = plot.cut_top(plot.height - 26, 8)
    stamps.icon(icon, (title.x + 11, title.middle[1]), 24, color)
    canvas.text(_(CHARTS[way]), title.cut_left(30)[1], 21, PAPER, LEFT, theme.BOLD)
    for align, seconds in (0, 0.0), (1, world.arena.time):
        canvas.text(minutes(seconds), axis, 15, SOFT, align)
    for y in plot.y, plot.bottom:
        stamps.line((plot.x, y), (plot.right, y), 1.5, TRACK)
    step = plot.width / max(len(history) - 1, 1)
    for seat in sorted(range(4), key=lambda seat: seat == world.arena.winner):
        apart = 3 * (seat - 1.5)  # so that equal lines all show
        points = [
            (plot.x + step * number, plot.bottom - plot.height * min(sample[seat][way], 1) + apart)
            for number, sample in enumerate(history[: max(round(drawn * len(history)), 1)])
        ]
        for start, end in pairwise(points):
            stamps.line(start, end, 3, LINE_COLORS[seat])
        badges.draw_emblem(stamps, seat, (points[-1][0] - 5 * seat, points[-1][1]), 14)
