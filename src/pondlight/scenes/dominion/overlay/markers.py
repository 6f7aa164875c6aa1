"""What the overlay pins to the board: meters, zaps, cursors and their rings."""

import math
from itertools import pairwise

from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes.dominion.controls.command import lab_spot
from pondlight.scenes.dominion.controls.layout import Layout, on_board
from pondlight.scenes.dominion.controls.radial import RING, Radial
from pondlight.scenes.dominion.controls.seats import DominionSeat
from pondlight.scenes.dominion.overlay import badges, words
from pondlight.scenes.dominion.overlay.badges import COLORS, GOLD, HEALTHY, INK, INKS, PANEL, PAPER
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.labels import draw_bubble
from pondlight.ui.layout import Rect
from pondlight.ui.match import faded, seat_label
from pondlight.ui.stamps import Stamps

ZAP_SECONDS = 0.3
OPENING_STEPS, REFUSAL_SECONDS, FLIGHT_SECONDS, PING_SECONDS = 7, 3.0, 1.4, 1.0
FLYING_ICONS = {"gift": "gift", "offered": "truce", "truce": "truce", "betrayed": "break"}


class Markers:
    def __init__(self, canvas: Canvas, world: Dominion, layout: Layout) -> None:
        self._canvas, self._world, self._layout = canvas, world, layout
        self._stamps, self._island = Stamps(canvas, SHEET), world.arena.island

    def draw_board(self) -> None:
        self._units()
        self._buildings()
        for star in self._world.arena.treasure.stars:
            if 0 < star.ice < 1 and star.chipper is not None:
                at = self._layout.point(on_board(self._island, star.place, -0.55))
                bar = Rect(*at, 0, 0).centred(1.3 * self._layout.cell, 7)
                self._stamps.meter(bar, 1 - star.ice, COLORS[star.chipper], INK, 2)
        self._event_marks()
        self._stamps.flush()

    def draw_cursors(self) -> None:
        """A bot's cursor and ring are left out, to keep the board clear."""
        world = self._world
        for seat in world.seats.humans:
            radial = world.commands[seat.number].radial
            if radial:
                self._ring(seat, radial)
            if not (radial and seat.by in ("pad", "keys")):
                self._cursor(seat)
        self._stamps.flush()
        self._refusals()

    def _units(self) -> None:
        arena, layout, stamps = self._world.arena, self._layout, self._stamps
        for unit in arena.units:
            x, y = layout.point(on_board(self._island, arena.place(unit), -0.3))
            if unit.points and self._world.seats[unit.seat].human:
                stamps.tile((x + 0.5 * layout.cell, y - 1.5 * layout.cell), 15, INK)
                stamps.icon("point", (x + 0.5 * layout.cell, y - 1.5 * layout.cell), 11, GOLD)
            if unit.share < 0.99:
                bar = Rect(x, y, 0, 0).centred(0.7 * layout.cell, 3.5)
                stamps.meter(bar, unit.share, theme.ALERT if unit.hiding else HEALTHY, INK, 1.5)

    def _buildings(self) -> None:
        arena, layout = self._world.arena, self._layout
        for building in arena.buildings:
            if not building.is_lab:  # every side's outposts have the same shape
                flag = layout.point(on_board(self._island, building.place, 1.0))
                self._stamps.tile(flag, 19, INK, 6)
                badges.draw_emblem(self._stamps, building.seat, flag, 16)
            if building.share < 1:
                x, y = layout.point(
                    on_board(self._island, building.place, -1.15 if building.is_lab else -0.6)
                )
                bar = Rect(x, y, 0, 0).centred(layout.cell * (2.2 if building.is_lab else 1.2), 6)
                color = HEALTHY if building.built >= 1 else GOLD
                self._stamps.meter(bar, building.share, color, INK, 2)
        for number, (asker, asked) in enumerate(arena.diplomacy.offers):
            x, y = layout.point(lab_spot(arena.sides[asker]))
            y += 24 * number + self._canvas.lively(3) * math.sin(5 * self._world.time)
            question = _("Truce, {player}?").format(player=seat_label(asked))
            self._stamps.tag(question, (x, y), 18, COLORS[asker], INKS[asker])

    def _event_marks(self) -> None:
        """Orders land where they were given, and offers and gifts fly from lab to lab."""
        world, layout, stamps = self._world, self._layout, self._stamps
        for event in reversed(world.recent(FLIGHT_SECONDS)):
            age, details = world.time - event.time, event.details
            seat = SEAT_NAMES.index(details.get("player", SEAT_NAMES[0]))
            if event.name in FLYING_ICONS:
                ends = (world.arena.sides[n] for n in (seat, SEAT_NAMES.index(details["other"])))
                (x, y), (to_x, to_y) = (layout.point(lab_spot(side)) for side in ends)
                share = 0.5 - 0.5 * math.cos(math.pi * age / FLIGHT_SECONDS)
                at = x + (to_x - x) * share, y + (to_y - y) * share - 40 * math.sin(math.pi * share)
                self._button(FLYING_ICONS[event.name], at, 42, COLORS[seat], INKS[seat])
            elif event.name == "zapped" and age < ZAP_SECONDS:
                x, y = layout.point(lab_spot(world.arena.sides[seat]))
                hit = on_board(self._island, (details["x"], details["z"]), 0.7)
                self._zap((x, y - layout.cell), layout.point(hit))
            elif event.name == "ordered" and age < PING_SECONDS and world.seats[seat].human:
                at = layout.point(on_board(self._island, (details["x"], details["z"])))
                fading = 1 - (age / PING_SECONDS) ** 2
                stamps.tile(at, 26 + 44 * age, faded(COLORS[seat], 0.8 * fading))
                stamps.icon(details["task"], at, 24, faded(INKS[seat], fading))
            elif event.name == "delivered" and age < PING_SECONDS:
                x, y = layout.point(
                    on_board(self._island, (details["x"], details["z"]), 1 + 1.5 * age)
                )
                stamps.icon("carry", (x + 18, y), 16, faded(badges.CRYSTAL, 2 - 2 * age))

    def _zap(self, start: Point, end: Point) -> None:
        first, way = complex(*start), complex(*end) - complex(*start)
        bends = [
            first + way * (step / 5 + 0.09j * (-1) ** step * (0 < step < 5)) for step in range(6)
        ]
        for width, color in (7, badges.CRYSTAL), (3, PAPER):
            for a, b in pairwise(bends):
                self._stamps.line((a.real, a.imag), (b.real, b.imag), width, color)

    def _button(self, icon: str, at: Point, size: float, fill: theme.Rgba, ink: theme.Rgba) -> None:
        self._stamps.tile(at, size + 5, INK)
        self._stamps.tile(at, size, fill)
        self._stamps.icon(icon, at, 0.66 * size, ink)

    def _cursor(self, seat: DominionSeat) -> None:
        x, y = self._layout.point(seat.cursor.at)
        size = 36 * (0.85 if seat.cursor.down else 1)
        middle = x + 0.38 * size, y + 0.38 * size
        for extra, color in (8, INK), (4, PAPER), (-3, COLORS[seat.number]):
            self._stamps.icon("pointer", middle, size + 1.3 * extra, color)
        badges.draw_emblem(self._stamps, seat.number, (x + 0.8 * size, y + 0.8 * size), 16)

    def _ring(self, seat: DominionSeat, radial: Radial) -> None:
        layout, team, ink = self._layout, COLORS[seat.number], INKS[seat.number]
        middle, options = layout.point(radial.middle), radial.options()
        opened = 1 - (1 - min((radial.age + 1) / OPENING_STEPS, 1)) ** 2
        self._stamps.flush()
        self._canvas.dot(middle, (RING + 1) * layout.cell * opened, faded(PANEL, 0.72), team)
        self._button("break", middle, 30 if radial.chosen is None else 20, team, ink)
        for index, option in enumerate(options):
            at, chosen = layout.point(radial.spot(index, RING * opened)), index == radial.chosen
            fill = team if chosen else PAPER if option.able else badges.SOFT
            size = max(layout.cell, 26) * (1.6 if chosen else 1.25)
            self._button(
                option.name,
                at,
                size,
                fill,
                faded(ink if chosen else INK, 1 if option.able else 0.3),
            )
        self._stamps.flush()
        for index, option in enumerate(options):
            if opened == 1:
                (x, y), chosen = layout.point(radial.spot(index)), index == radial.chosen
                east, south = radial.direction(index)
                label = words.option_label(option.label or option.name)
                out = self._canvas.width(label, 17, theme.BOLD) / 2 + 30
                at = (x + math.copysign(out, east), y) if abs(east) > 0.1 else (x, y + 36 * south)
                board, half = Rect(*layout.board), out - 23
                if not board.x + half < at[0] < board.right - half:  # it would hide the crystals
                    away = math.copysign(half - RING * layout.cell * abs(east) / 2, east)
                    across = min(max(x + away, half), self._canvas.screen.width - half)
                    at = across, y + (-34 if south < -0.1 else 34)  # clear of the other buttons
                fill = team if chosen else PAPER if option.able else badges.SOFT
                self._stamps.tag(
                    label, at, 17, fill, ink if chosen else faded(INK, 1 if option.able else 0.5)
                )

    def _refusals(self) -> None:
        world, refusals = self._world, self._world.recent(REFUSAL_SECONDS, "refused")
        latest = {SEAT_NAMES.index(event.details["player"]): event for event in refusals}
        for number, event in latest.items():
            if world.seats[number].human:
                x, y = self._layout.point(world.seats[number].cursor.at)
                age = world.time - event.time
                shake = self._canvas.lively(7) * math.sin(40 * age) * max(1 - age / 0.3, 0)
                why, rim = words.refusal(event.details), theme.ALERT
                draw_bubble(self._canvas, why, (x + shake, y - 44), 280, PAPER, rim, ink=INK)
