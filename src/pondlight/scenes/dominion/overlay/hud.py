"""Everything written over the island."""

import math

from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes.dominion.controls.command import lab_spot
from pondlight.scenes.dominion.controls.layout import STRIP, Layout, layout_for, on_board
from pondlight.scenes.dominion.overlay import badges, screens, words
from pondlight.scenes.dominion.overlay.badges import INK, PANEL, PAPER
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.overlay.markers import Markers
from pondlight.scenes.dominion.overlay.panels import Panel
from pondlight.scenes.dominion.rules import terrain
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import match
from pondlight.ui.canvas import Canvas
from pondlight.ui.labels import draw_bubble, draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, minutes
from pondlight.ui.overlay import Overlay
from pondlight.ui.stamps import Stamps

NEWS_SECONDS = 5.0


class DominionOverlay(Overlay[Dominion]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, layout = self.world, layout_for(canvas.aspect)
        markers = Markers(canvas, world, layout)
        if world.phase == "lobby":
            screens.draw_lobby(canvas, world, layout, self.watching)
            markers.draw_cursors()
            return 0.0
        for seat, box in enumerate(layout.panels):
            Panel(canvas, world, seat).draw(Rect(*box))
        if world.phase == "result":
            screens.draw_result(canvas, world)
            return 0.0
        markers.draw_board()
        self._draw_clock(canvas, layout)
        self._draw_news(canvas, layout)
        self._draw_guides(canvas, layout)
        markers.draw_cursors()
        match.draw_countdown(canvas, world.countdown_left, canvas.screen.height / 2)
        return layout.top

    def prompt_room(self, screen: Rect) -> Rect:
        low = Rect(*layout_for(screen.width / screen.height).panels[-1])
        return screen._replace(height=low.middle[1]) if low.width > screen.width / 3 else screen

    def _draw_clock(self, canvas: Canvas, layout: Layout) -> None:
        arena = self.world.arena
        shielded = arena.shielded and arena.settings.shields < arena.settings.time_limit
        end = arena.settings.shields if shielded else arena.settings.time_limit
        text = _("Labs shielded for {time}") if shielded else _("{time} left")
        text = text.format(time=minutes(math.ceil(end - arena.time)))
        pill = Rect(0, layout.top - STRIP / 2, canvas.screen.width, 0)
        draw_pill(canvas, text, pill.centred(290 if shielded else 150, 36), 22, PANEL, PAPER)

    def _draw_news(self, canvas: Canvas, layout: Layout) -> None:
        """Show the latest two items, each in its maker's colour."""
        fresh = self.world.recent(NEWS_SECONDS)
        items = [(text, event) for event in fresh if (text := words.headline(event))][-2:]
        for rise, (text, event) in enumerate(reversed(items)):
            player = event.details.get("player")
            strip = Rect(0, layout.bottom + STRIP / 2 - 38 * rise, canvas.screen.width, 0)
            fill = SEAT_COLORS[SEAT_NAMES.index(player)] if player else PAPER
            draw_pill(canvas, text, strip.centred(0, 35), 23, fill, INK, INK)

    def _draw_guides(self, canvas: Canvas, layout: Layout) -> None:
        stamps, bob = Stamps(canvas, SHEET), 5 * math.sin(6 * self.world.time)
        for number, guide in self.world.guides.items():
            seat, command = self.world.seats[number], self.world.commands[number]
            if not guide.lesson:
                continue
            text = words.lesson(guide.lesson.id, seat.by, badges.cap(seat))
            x, y = layout.point(terrain.mirrored((4.2, 0), number))[0], layout.bottom + 8
            beside_clock = abs(x - canvas.screen.width / 2) > 270
            at = x, layout.top - (8 if beside_clock else 2 * STRIP) if number < 2 else y
            draw_bubble(canvas, text, at, 240, SEAT_COLORS[number], INK, 17, INK)
            if not command.radial and (spot := self._spot(number, "".join(guide.lesson.about))):
                x, y = layout.point(spot)
                stamps.icon("arrow", (x, y - 30 + bob), 46, INK)
                stamps.icon("arrow", (x, y - 30 + bob), 36, SEAT_COLORS[number])
        stamps.flush()

    def _spot(self, seat: int, thing: str) -> Point | None:
        """Return the point on the board that a lesson is about."""
        arena = self.world.arena
        side = arena.sides[seat]
        if thing == "worker" and (workers := side.with_role("worker")):
            return on_board(arena.place(workers[0]), 2.0)
        if thing == "crystals" and (
            places := [d.place for d in arena.treasure.deposits if d.crystals]
        ):
            return on_board(min(places, key=lambda at: math.dist(at, side.lab.place)), 0.8)
        labs = {"lab": side, "rival": arena.sides[seat ^ 1]}
        return lab_spot(labs[thing]) if thing in labs else None
