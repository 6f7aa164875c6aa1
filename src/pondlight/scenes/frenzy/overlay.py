"""Frenzy's screens: the lobby, the score, knockouts, pauses and results."""

import math

from pondlight.core.inputs import Point
from pondlight.core.messages import N_, N_all, _, ngettext
from pondlight.game.gestures import RAISE_SECONDS
from pondlight.scenes.frenzy import PUNCH, STEER, arena
from pondlight.scenes.frenzy.arena import LINE, SEATS
from pondlight.scenes.frenzy.levels import BUOYS, REST_SECONDS
from pondlight.scenes.frenzy.match import ROUNDS
from pondlight.scenes.frenzy.world import ABANDON_SECONDS, REMATCH_RAISE_SECONDS, Frenzy
from pondlight.ui import match, theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.game_overlay import join_card
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, SeatCard, faded, popped, seat_label, shout
from pondlight.ui.overlay import Overlay

POPUP_SECONDS = 1.1
AIMS = N_all("Punch the tall violet fish", "Punch the round orange fish")  # by seat
GOALS = N_all(
    "Punch the tall violet fish over the flags!", "Punch the round orange fish over the flags!"
)
HAND_HINTS = N_all("on the left, or click, or press", "on the right, or press")
BOTS = {"easy": N_("Easy bot"), "medium": N_("Medium bot"), "hard": N_("Hard bot")}


def _headroom(canvas: Canvas) -> float:
    """Return how far words move up into the spare sky of a tall screen."""
    return min((canvas.screen.height - 720) / 2, 120)


class FrenzyOverlay(Overlay[Frenzy]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world = self.world
        if world.offers_levels and (world.in_lobby or world.offers_rematch):
            self._draw_levels(canvas)
        self._draw_tags(canvas)
        if world.phase == "lobby":
            return self._draw_lobby(canvas)
        bottom = self._draw_score(canvas)
        self._draw_knockouts(canvas)
        y = canvas.screen.height / 2 - 110 - _headroom(canvas)
        match world.phase:
            case "countdown":
                self._draw_countdown(canvas, y)
                return canvas.screen.height / 2 + 20
            case "play":
                match.draw_countdown(canvas, world.countdown_left, y, _("Punch!"))
            case "paused":
                self._draw_pause(canvas, y)
            case "break":
                self._draw_break(canvas, y)
            case "result":
                self._draw_result(canvas)
        return bottom

    def _at(self, canvas: Canvas, x: float, y: float) -> Point:
        return canvas.at(arena.to_stage(x, y, canvas.aspect))

    def _draw_lobby(self, canvas: Canvas) -> float:
        top = canvas.screen.height / 2 - 360 - _headroom(canvas)
        shout(canvas, _("Frenzy"), (canvas.screen.width / 2, top + 70), 92, theme.ACCENT)
        cards = [self._card(seat) for seat in SEATS]
        match.draw_lobby(canvas, cards, top + 136, gap=280)
        return canvas.screen.height / 2 + 20

    def _card(self, seat: int) -> SeatCard:
        world, player = self.world, self.world.seats[seat]
        if player.human:
            keys = [(STEER.prompt("keys", seat) or "", _("to move"))] if player.desk else []
            return SeatCard(seat, _("Ready!"), _(AIMS[seat]), keys, ready=True)
        title, hint = _("Join in"), _("Press") if seat else _("Click, or press")
        if self.watching:
            title, hint = _("Raise a hand"), _(HAND_HINTS[seat])
        return join_card(world, seat, PUNCH, title, hint, player.raised / RAISE_SECONDS)

    def _draw_levels(self, canvas: Canvas) -> None:
        spacing = self._at(canvas, *BUOYS["medium"])[0] - self._at(canvas, *BUOYS["easy"])[0]
        for level, buoy in BUOYS.items():
            chosen = level == self.world.settings.bot
            pill = Rect(*self._at(canvas, *buoy), 0, 0).centred(spacing - 12, 60)
            canvas.box(pill, theme.ACCENT if chosen else theme.PILL, 30, theme.TEXT)
            if rested := self.world.picker.rested[level]:
                filled = pill._replace(width=max(pill.width * rested / REST_SECONDS, 60))
                canvas.box(filled, faded(theme.ACCENT, 0.55), 30)
            color = theme.INK if chosen else theme.TEXT
            canvas.text(_(level).title(), pill.inset(8, 0), 29, color, weight=theme.BOLD)
        y = self._at(canvas, *BUOYS["medium"])[1]
        match.draw_caption(canvas, _("Rest a glove on the bot's level"), y + 60, 22)

    def _draw_tags(self, canvas: Canvas) -> None:
        """Say whose glove is whose, before a round."""
        world = self.world
        for seat in SEATS:
            glove = next((one for one in world.gloves if one.seat == seat and one.present), None)
            bot = world.seats[seat].device == "bot"
            if glove and world.phase == "countdown":
                x, y = self._at(canvas, glove.at[0], glove.at[1] - 0.85)
                alone = not world.seats[1 - seat].human
                who = _("Bot") if bot else _("You") if alone else seat_label(seat)
                shout(canvas, who, (x, y), 28)

    def _draw_score(self, canvas: Canvas) -> float:
        world = self.world
        bar = canvas.screen.centred(min(820, canvas.screen.width - 20), 0)._replace(y=10, height=78)
        canvas.box(bar, theme.PILL, 26)
        clock, label = bar.centred(130, 66).cut_top(44)
        match.draw_clock(canvas, world.settings.time_limit - world.round_time, clock, 38)
        number = len(world.match.rounds) + (world.phase not in ("break", "result"))
        words = _("Round {number} of {total}").format(number=number, total=ROUNDS)
        canvas.text(words, label, 17, theme.MUTED)
        halves = bar.inset(16, 8).across(2, (bar.width - 182) / 2, 150)
        for seat, half in zip(SEATS, halves, strict=True):
            self._draw_school(canvas, seat, half)
        return bar.bottom

    def _draw_school(self, canvas: Canvas, seat: int, rect: Rect) -> None:
        """The two halves mirror each other, with the counts at the outer ends."""
        world, color, size = self.world, SEAT_COLORS[seat], self.world.schools.sizes[seat]
        count = rect._replace(x=rect.right - 78 if seat else rect.x, width=78)
        name, meter = rect._replace(x=rect.x + 86 * (1 - seat), width=rect.width - 86).cut_top(36)
        canvas.text(str(size), count, 54, color, weight=theme.BOLD)
        bot = world.seats[seat].device == "bot"
        who = _(BOTS[world.settings.level(seat)]) if bot else seat_label(seat)
        words = name._replace(x=name.x + 54 * seat, width=name.width - 54)
        canvas.text(who, words, 25, color, (LEFT, RIGHT)[seat], theme.BOLD)
        for win in range(ROUNDS // 2 + 1):
            x = name.x + 10 + 24 * win if seat else name.right - 10 - 24 * win
            filled = color if win < world.match.wins[seat] else theme.CLEAR
            canvas.dot((x, name.middle[1]), 9, filled, theme.TEXT)
        share = 2 * size / len(world.schools.seats)
        match.draw_meter(canvas, meter.centred(meter.width, 16), share, color, 1 - 2 * seat)

    def _draw_knockouts(self, canvas: Canvas) -> None:
        world, taken = self.world, list[float]()
        for event in reversed(world.recent(POPUP_SECONDS, "died")[-8:]):
            age, details = world.time - event.time, event.details
            x = arena.from_stage((details["x"], details["y"]), world.aspect)[0]
            across, down = self._at(canvas, x, LINE)
            if any(abs(across - other) < 200 for other in taken):
                continue
            taken.append(across)
            words, size, color = _("Out!"), 34, theme.TEXT
            if details["combo"] > 1:
                words, color = _("Combo {combo}!").format_map(details), theme.ACCENT
                size += 3 * min(details["combo"], 6)
            elif not details["combo"]:
                words, size = _("Oops!") if details["player"] else _("Too high!"), 30
            color = faded(color, (POPUP_SECONDS - age) / 0.25)
            shout(canvas, words, (across, down + 50 - 14 * age), popped(size, age), color)

    def _draw_countdown(self, canvas: Canvas, y: float) -> None:
        world = self.world
        match.draw_countdown(canvas, world.countdown_left, y)
        people = [player.number for player in world.seats.humans]
        words = _(GOALS[people[0]]) if len(people) == 1 else _("Punch their fish over the flags!")
        match.draw_caption(canvas, words, y - 118, 34)

    def _draw_pause(self, canvas: Canvas, y: float) -> None:
        away = dict(zip(("player", "other"), (_(it.name) for it in self.world.away), strict=False))
        left = math.ceil(max(ABANDON_SECONDS - self.world.phase_time, 1))
        titles = _("Ready?"), _("Come back, {player}!"), _("Come back, {player} and {other}!")
        wait = ngettext("We wait {count} more second.", "We wait {count} more seconds.", left)
        line = f"{_('Step into view.')} {wait.format(count=left)}"
        match.draw_banner(canvas, titles[len(away)].format_map(away), line, y)

    def _draw_break(self, canvas: Canvas, y: float) -> None:
        world, winner = self.world, self.world.match.rounds[-1]
        fewer, more = sorted(world.schools.sizes)
        line = ngettext("Knockout, with {more} fish left", "Knockout, with {more} fish left", more)
        if fewer:
            line = ngettext("Time! {more} fish to {fewer}", "Time! {more} fish to {fewer}", more)
        title, color, age = _("A drawn round"), theme.TEXT, world.phase_time
        if winner is not None:
            title = _("Round to {player}!").format(player=seat_label(winner))
            color = SEAT_COLORS[winner]
        match.draw_banner(canvas, title, line.format(more=more, fewer=fewer), y, age, color)

    def _draw_result(self, canvas: Canvas) -> None:
        world = self.world
        line = _("{player}: {knockouts} knocked out, best combo {best_combo}")
        lines = [line.format(player=seat_label(n), **vars(world.match.tallies[n])) for n in SEATS]
        winner, (lost, won), title = world.winner, sorted(world.match.wins), ""
        if winner is not None:
            title = _("{player} wins {won}\u2013{lost}!")
            title = title.format(player=seat_label(winner), won=won, lost=lost)
        ways = [(_("Hand up high"), _("or")), (_("Punch"), _("for a rematch"))]
        rise = 80 + _headroom(canvas)
        offered = ways if world.offers_rematch else []
        card = match.draw_result(canvas, winner, lines, offered, world.phase_time, title, rise)
        if offered and (raised := max(player.raised for player in world.seats)):
            meter = Rect(card.x + 120, card.bottom - 22, card.width - 240, 10)
            match.draw_meter(canvas, meter, raised / REMATCH_RAISE_SECONDS, theme.ACCENT)
