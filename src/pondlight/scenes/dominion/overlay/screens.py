"""The lobby and the result."""

from functools import partial
from itertools import pairwise

from pondlight.core.messages import N_, N_all, _
from pondlight.scenes.dominion import SELECT
from pondlight.scenes.dominion.controls.layout import PODIUMS, Layout
from pondlight.scenes.dominion.controls.seats import DominionSeat
from pondlight.scenes.dominion.overlay import badges
from pondlight.scenes.dominion.overlay.badges import INK, PANEL, PAPER, SOFT, TRACK, WAY_ICONS
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.rules.pieces import GIFTED
from pondlight.scenes.dominion.settings import ARMIES
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import match, theme
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, SeatCard, faded, minutes
from pondlight.ui.stamps import Stamps

VERDICTS = {
    "stars": N_("The {army} brought home three stars, in {time}"),
    "crystals": N_("The {army} hoarded enough crystals, in {time}"),
    "labs": N_("The {army} have the last lab standing, in {time}"),
}
CHARTS = N_all("Stars", "Crystals", "Lab")
STYLE = match.Style(PANEL, PAPER, SOFT, INK, INK)
RESULT_DELAY = 1.5  # to see how it ended


def draw_lobby(canvas: Canvas, world: Dominion, layout: Layout, watching: bool) -> None:
    screen, top = canvas.screen, layout.point((0, PODIUMS[0][1] - 9.1))[1]
    top = min(top, layout.point(PODIUMS[0])[1] - 250)
    match.shout(canvas, _("Dominion"), (screen.width / 2, top), 68, PAPER)
    _draw_ways(canvas, world, Rect(0, top + 42, screen.width, 36))
    pointed = {world.podium_under(seat) for seat in world.seats if seat.human and not seat.ready}
    for army, (u, v) in zip(ARMIES, PODIUMS, strict=True):
        holder = next(seat for seat in world.seats if seat.army == army)
        rect = Rect(*layout.point((u, v + 4.3)), 0, 0).centred(5.6 * layout.cell, 58)
        fill = SEAT_COLORS[holder.number] if holder.ready else PAPER if army in pointed else PANEL
        canvas.box(rect, fill, 16, INK)
        name, gift = rect.inset(6, 5).cut_top(29)
        canvas.text(
            _(army).capitalize(), name, 26, PAPER if fill == PANEL else INK, weight=theme.BOLD
        )
        canvas.text(f"+1 {_(GIFTED[army])}", gift, 17, SOFT if fill == PANEL else INK)
    row = Rect(0, layout.point((0, PODIUMS[0][1] + 4.3))[1] + 38, screen.width, 104)
    cards = [_card(seat, watching) for seat in world.seats]
    match.draw_lobby(canvas, cards, row.y, 10, (250, row.height), STYLE)
    if world.all_ready:
        meter = Rect(0, row.bottom + 3, screen.width, 10).centred(300, 10)
        match.draw_meter(canvas, meter, world.phase_time / world.LOBBY_SECONDS, PANEL)


def _draw_ways(canvas: Canvas, world: Dominion, row: Rect) -> None:
    stamps = Stamps(canvas, SHEET)
    hoard = _("or hoard {crystals}").format(crystals=world.settings.goal)
    ways = _("Fetch 3 stars"), hoard, _("or outlast them")
    for (icon, color), way, pill in zip(WAY_ICONS, ways, row.across(3, 224, 10), strict=True):
        canvas.box(pill, PANEL, 18)
        stamps.icon(icon, (pill.x + 24, pill.middle[1]), 26, color)
        canvas.text(way, pill.cut_left(32)[1].inset(8, 0), 21, PAPER, weight=theme.BOLD)
    stamps.flush()


def _card(seat: DominionSeat, watching: bool) -> SeatCard:
    if seat.ready:
        return SeatCard(seat.number, _("Ready!"), ready=True)
    if seat.human:
        return SeatCard(seat.number, _("Point at an army"), ways=[(badges.cap(seat), _("Choose"))])
    caps = filter(None, (SELECT.prompt(device, seat.number) for device in ("mouse", "keys")))
    how = _("Face the screen, raise a fist") if watching else ", ".join([*caps, _("A on a pad")])
    return SeatCard(seat.number, _("A bot, unless you join"), how)


def draw_result(canvas: Canvas, world: Dominion) -> None:
    arena, age = world.arena, world.phase_time - RESULT_DELAY
    line, army = _("The richest hoards were equal, in {time}"), ""
    if world.winner is not None and arena.way:
        line, army = _(VERDICTS[arena.way]), _(arena.sides[world.winner].army)
    lines = [line.format(army=army, time=minutes(arena.time))]
    person = next(iter(world.seats.humans), world.seats[0])
    ways = [
        (badges.cap(person), _("Rematch")),
        (badges.cap(person, cancel=True), _("Change armies")),
    ]
    ways = ways[: world.offers_rematch * (1 if person.device == "hand" else 2)]
    body = partial(_draw_tallies, canvas, world, age)
    place = canvas.screen.centred(min(canvas.screen.width - 30, 820), 560)
    match.draw_result(
        canvas, world.winner, lines, ways, age, place=place, size=68, body=body, style=STYLE
    )


def _draw_tallies(canvas: Canvas, world: Dominion, age: float, room: Rect) -> Rect:
    (charts, rest), stamps = room.cut_top(6)[1].cut_top(218, 10), Stamps(canvas, SHEET)
    table, rest = rest.cut_top(120, 4)
    for way, rect in enumerate(charts.across(3, charts.width / 3 - 8, 12)):
        _draw_chart(canvas, stamps, world, way, rect, min(age / 1.5, 1))
    stamps.flush()
    for side, cell in zip(world.arena.sides, table.across(4, table.width / 4 - 8, 10), strict=True):
        canvas.box(cell.inset(0, 6), SEAT_COLORS[side.seat], 16)
        name, facts = cell.inset(8, 14).cut_top(34)
        canvas.text(match.seat_label(side.seat), name, 25, INK, weight=theme.BOLD)
        mined = _("Mined: {count}").format(count=side.gathered)
        canvas.lines([mined, _("Knockouts: {count}").format(count=side.knockouts)], facts, 19, INK)
    return rest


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
            stamps.line(start, end, 3, SEAT_COLORS[seat])
        stamps.tile(points[-1], 9, SEAT_COLORS[seat])
