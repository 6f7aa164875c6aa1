"""The lobby: the four scientists, the match's choices, and the seats."""

from pondlight.core.messages import N_, _
from pondlight.scenes.dominion import SELECT
from pondlight.scenes.dominion.controls.layout import CHOICE_REACH, CHOICE_SPOTS, PODIUMS, Layout
from pondlight.scenes.dominion.controls.seats import DominionSeat
from pondlight.scenes.dominion.overlay import badges, lines
from pondlight.scenes.dominion.overlay.badges import (
    COLORS,
    GOLD,
    INK,
    INKS,
    PANEL,
    PAPER,
    SOFT,
    STYLE,
    WAY_ICONS,
)
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.rules.cast import SCIENTISTS
from pondlight.scenes.dominion.rules.pace import PACES
from pondlight.scenes.dominion.settings import ARMIES, LOBBY_CHOICES
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import match, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import SeatCard
from pondlight.ui.stamps import Stamps

CHOICES = {"match": N_("Match: {choice}"), "map": N_("Map: {choice}"), "bot": N_("Bots: {choice}")}


def draw_lobby(canvas: Canvas, world: Dominion, layout: Layout, watching: bool) -> None:
    screen, top = canvas.screen, layout.point(CHOICE_SPOTS[0])[1]
    match.shout(canvas, _("Dominion"), (screen.width / 2, top - 92), 52, PAPER)
    _draw_ways(canvas, world, Rect(0, top - 58, screen.width, 30))
    _draw_choices(canvas, world, layout)
    pointed = {world.podium_under(seat) for seat in world.seats if seat.human and not seat.ready}
    for army, (u, v) in zip(ARMIES, PODIUMS, strict=True):
        x, y = layout.point((u - 3.45, v + 3.3))
        plate = Rect(x, y, 6.9 * layout.cell, 122)
        _draw_plate(canvas, world, army, plate, army in pointed)
    row = Rect(0, plate.bottom + 6, screen.width, 60)
    cards = [_card(seat, watching) for seat in world.seats]
    match.draw_lobby(canvas, cards, row.y, 10, (plate.width, row.height), STYLE)
    if world.all_ready:
        meter = Rect(0, row.bottom + 3, screen.width, 10).centred(300, 10)
        match.draw_meter(canvas, meter, world.phase_time / world.LOBBY_SECONDS, PANEL)


def _draw_plate(canvas: Canvas, world: Dominion, army: str, rect: Rect, pointed: bool) -> None:
    holder = next(seat for seat in world.seats if seat.army == army)
    fill, inks = (PAPER, (INK,) * 3) if pointed else (PANEL, (PAPER, SOFT, GOLD))
    if holder.ready:
        fill, inks = COLORS[holder.number], (INKS[holder.number],) * 3
    part, size = lines.PARTS[SCIENTISTS[army].id], min(rect.width / 15.5, 15)
    canvas.box(rect, fill, 16, INK)
    name, rest = rect.inset(6, 5).cut_top(28)
    canvas.text(_(part.name), name, 21, inks[0], weight=theme.BOLD)
    rooms = rest.cut_top(rest.height / 2)
    for text, room, ink in zip((part.introduction, part.power), rooms, inks[1:], strict=True):
        canvas.paragraph(_(text), room, size, ink)


def _draw_choices(canvas: Canvas, world: Dominion, layout: Layout) -> None:
    pointed = {world.choice_under(seat) for seat in world.seats if seat.human}
    width, height = (2 * layout.cell * reach for reach in CHOICE_REACH)
    for name, spot in zip(LOBBY_CHOICES, CHOICE_SPOTS, strict=True):
        rect = Rect(*layout.point(spot), 0, 0).centred(width, 0.7 * height)
        canvas.box(rect, GOLD if name in pointed else PAPER, 12, INK)
        text = _(CHOICES[name]).format(choice=_(getattr(world.settings, name)))
        canvas.text(f"{text}  »", rect.inset(8, 0), 21, INK, weight=theme.BOLD)


def _draw_ways(canvas: Canvas, world: Dominion, row: Rect) -> None:
    stamps, chosen = Stamps(canvas, SHEET), world.settings
    hoard = _("or hoard {crystals}").format(crystals=round(chosen.goal * PACES[chosen.match].goal))
    ways = _("Fetch 3 stars"), hoard, _("or outlast them")
    for (icon, color), way, pill in zip(WAY_ICONS, ways, row.across(3, 200, 10), strict=True):
        canvas.box(pill, PANEL, 15)
        stamps.icon(icon, (pill.x + 22, pill.middle[1]), 22, color)
        canvas.text(way, pill.cut_left(30)[1].inset(8, 0), 19, PAPER, weight=theme.BOLD)
    stamps.flush()


def _card(seat: DominionSeat, watching: bool) -> SeatCard:
    if seat.ready:
        return SeatCard(seat.number, _("Ready!"), ready=True)
    if seat.human:
        return SeatCard(seat.number, _("{button} on a scientist").format(button=badges.cap(seat)))
    caps = filter(None, (SELECT.prompt(device, seat.number) for device in ("mouse", "keys")))
    how = _("Join: {buttons}").format(buttons=", ".join([*caps, _("pad A")]))
    return SeatCard(seat.number, _("Raise a fist to join") if watching else how)
