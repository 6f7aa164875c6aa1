"""Everything written over the island."""

import math

from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes.dominion.controls.command import lab_spot
from pondlight.scenes.dominion.controls.layout import Layout, layout_for, on_board
from pondlight.scenes.dominion.overlay import guides, lobby, result, squads, words
from pondlight.scenes.dominion.overlay.badges import COLORS, GOLD, INK, INKS, PANEL, PAPER
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.overlay.markers import Markers
from pondlight.scenes.dominion.overlay.panels import Panel
from pondlight.scenes.dominion.overlay.space import Space
from pondlight.scenes.dominion.overlay.speech import Speech
from pondlight.scenes.dominion.rules.arena import Arena
from pondlight.scenes.dominion.rules.pieces import Side
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui import match, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.gesture_pictures import Cue, at_the_side, close_to_choose, raise_a_fist
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.match import minutes
from pondlight.ui.overlay import Overlay
from pondlight.ui.stamps import Stamps

NEWS_SECONDS, BETWEEN_PANELS = 5.0, 272.0


class DominionOverlay(Overlay[Dominion]):
    _arena: Arena | None = None

    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, layout = self.world, layout_for(canvas.aspect)
        markers, leader = Markers(canvas, world, layout), world.arena.leader()
        if world.phase == "lobby":
            lobby.draw_lobby(canvas, world, layout, self.watching)
            markers.draw_cursors()
            return 0.0
        if self._arena is not world.arena:
            self._arena, self._space, self._speech = world.arena, Space(), Speech(world)
        crowned = world.winner if world.finished else leader and leader[0].seat
        for seat, box in enumerate(layout.panels):
            Panel(canvas, world, seat, seat == crowned).draw(Rect(*box))
        if world.phase == "result":
            result.draw_result(canvas, world)
            return 0.0
        markers.draw_board()
        self._keep_clear(layout)
        remarks = self._speech.place_remarks(canvas, layout, self._space)
        squads.draw_squads(canvas, world.arena, layout, self._space)
        remarks.flush()  # over the badges' lines
        self._speech.draw_excuses(canvas, layout, self._space)
        self._draw_standing(canvas, layout, leader)
        self._draw_news(canvas, layout)
        markers.draw_cursors()
        guides.draw_guides(canvas, world, layout)
        match.draw_countdown(canvas, world.countdown_left, canvas.screen.height / 2)
        return Rect(*layout.board).y + 64

    @property
    def crowded(self) -> bool:
        return self.world.in_lobby

    def mark_top(self, canvas: Canvas) -> float:
        return 0.0 if self.world.in_lobby else BETWEEN_PANELS

    def gesture_cues(self, canvas: Canvas) -> list[Cue]:
        world, screen = self.world, canvas.screen
        by_hand = [it for it in world.seats.humans if it.by == "hand"]
        if world.in_lobby:
            left, right = (Rect(x, 56, 150, 150) for x in (14, screen.width - 164))
            free = [it for it in world.seats if not it.human][:1]
            choosing = [it for it in by_hand if not it.ready][:1]
            return [Cue(raise_a_fist, left, COLORS[it.number]) for it in free] + [
                Cue(close_to_choose, right, COLORS[it.number]) for it in choosing
            ]
        if world.finished:
            return [Cue(close_to_choose, at_the_side(screen))] * (
                world.offers_rematch and any(by_hand)
            )
        bubbles = guides.bubble_places(world, layout_for(canvas.aspect))
        return [
            Cue(close_to_choose, guides.beside(bubbles[it.number], screen), COLORS[it.number])
            for it in by_hand
            if it.number in bubbles and guides.needs_a_fist(world, it.number)
        ]

    def prompt_room(self, screen: Rect) -> Rect:
        layout = layout_for(screen.width / screen.height)
        low = Rect(*layout.panels[-1])
        return (
            screen._replace(height=low.middle[1])
            if low.width > screen.width / 3
            else Rect(*layout.board)._replace(y=0, height=screen.height)
        )

    def _keep_clear(self, layout: Layout) -> None:
        """No label may lie on the standing, a lab or a star."""
        arena, cell = self.world.arena, layout.cell
        board = Rect(*layout.board)
        bodies = (layout.point(on_board(arena.island, arena.place(it), 0.6)) for it in arena.units)
        minions = (Rect(x - 0.4 * cell, y - 0.65 * cell, 0.8 * cell, 1.3 * cell) for x, y in bodies)
        self._space.begin(board, self.world.time, minions)
        self._space.take(board._replace(height=60).centred(400, 60))
        for side in arena.sides:
            self._space.take(
                Rect(*layout.point(lab_spot(side)), 0, 0).centred(2.4 * cell, 3.6 * cell)
            )
        for star in arena.treasure.stars:
            if not star.carrier:
                at = layout.point(on_board(arena.island, star.place, 0.3))
                self._space.take(Rect(*at, 0, 0).centred(1.3 * cell, 1.7 * cell))

    def _draw_standing(
        self, canvas: Canvas, layout: Layout, leader: tuple[Side, str] | None
    ) -> None:
        arena, top = self.world.arena, Rect(*layout.board)._replace(height=36)
        text = words.standing(arena, leader)
        pill = top.centred(canvas.width(text, 20, theme.BOLD) + 34 + 26 * bool(leader), 30)
        fill, ink = (COLORS[leader[0].seat], INKS[leader[0].seat]) if leader else (PANEL, PAPER)
        stamps = Stamps(canvas, SHEET)
        stamps.box(pill.inset(-2, -2), INK)
        stamps.box(pill, fill)
        stamps.text(text, pill.cut_left(26 * bool(leader))[1], 20, ink)
        for size, color in ((30, INK), (23, GOLD)) if leader else ():
            stamps.icon("crown", (pill.x + 22, pill.middle[1]), size, color)
        shielded = arena.shielded and arena.settings.shields < arena.time_limit
        end = arena.settings.shields if shielded else arena.time_limit
        text = _("Labs shielded for {time}") if shielded else _("{time} left")
        if arena.goal < arena.full_goal:
            text = _("{time} left, and the crystal goal is falling")
        text = text.format(time=minutes(math.ceil(end - arena.time)))
        stamps.tag(text, (pill.middle[0], pill.bottom + 15), 16, PANEL, PAPER)
        stamps.flush()

    def _draw_news(self, canvas: Canvas, layout: Layout) -> None:
        """Show the latest item, in its maker's colour."""
        people = {seat.name for seat in self.world.seats.humans}
        fresh = self.world.recent(NEWS_SECONDS)
        fresh = [it for it in fresh if it.name != "died" or it.details["player"] in people]
        for text, event in [(text, it) for it in fresh if (text := words.headline(it))][-1:]:
            strip = Rect(0, Rect(*layout.board).bottom - 19, canvas.screen.width, 0)
            seat = SEAT_NAMES.index(event.details["player"]) if "player" in event.details else None
            fill, ink = (PAPER, INK) if seat is None else (COLORS[seat], INKS[seat])
            draw_pill(canvas, text, strip.centred(0, 33), 21, fill, ink, INK)
