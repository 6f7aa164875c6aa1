"""Frenzy's screens: the lobby, the score, knockouts, pauses and results."""

import math

from pondlight.core.inputs import Point
from pondlight.core.messages import _, ngettext
from pondlight.game.gestures import RAISE_SECONDS
from pondlight.scenes.frenzy import PUNCH, STEER, arena, levels, words
from pondlight.scenes.frenzy.arena import LINE, SEATS
from pondlight.scenes.frenzy.match import BOTH, ROUNDS, leader
from pondlight.scenes.frenzy.world import ABANDON_SECONDS, REMATCH_RAISE_SECONDS, Frenzy
from pondlight.ui import match, theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.game_overlay import join_card
from pondlight.ui.gesture_pictures import SIZE, Cue, raise_a_hand, swing_up
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, SeatCard, faded, popped, seat_label, shout
from pondlight.ui.overlay import Overlay
from pondlight.ui.seat_marks import draw_seat_mark
from pondlight.ui.theme import Rgba

POPUP_SECONDS, NEWS_SECONDS = 1.1, 2.4
LEARNING_SECONDS = 12.0  # of a round, for which someone who has yet to land a punch is shown how


def _headroom(canvas: Canvas) -> float:
    """Return how far words move up into the spare sky of a tall screen."""
    return min((canvas.screen.height - 720) / 2, 120)


class FrenzyOverlay(Overlay[Frenzy]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world = self.world
        if world.offers_choices:
            self._draw_buoys(canvas)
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
                if world.phase_time > 1:
                    self._draw_news(canvas, bottom)
            case "paused":
                self._draw_pause(canvas, y)
            case "break":
                self._draw_break(canvas, y)
            case "result":
                self._draw_result(canvas)
        return bottom

    @property
    def crowded(self) -> bool:
        return self.world.offers_choices

    def gesture_cues(self, canvas: Canvas) -> list[Cue]:
        """Each seat's picture is on its own side, which is where its player must stand."""
        world, screen, cues = self.world, canvas.screen, []
        learning = world.phase in ("lobby", "countdown") or (
            world.phase == "play" and world.round_time < LEARNING_SECONDS
        )
        size, y = (SIZE, screen.middle[1]) if screen.width > 1200 else (140, screen.height - 270)
        y = 144 if world.phase == "play" else y  # in the sky, where it hides no fish
        for player in world.seats:
            place = Rect(screen.width - size - 10 if player.number else 10, y, size, size)
            by_body, unskilled = (
                player.device == "body",
                not world.match.tallies[player.number].punches,
            )
            if (world.in_lobby and not player.human) or (by_body and world.offers_rematch):
                cues.append(Cue(raise_a_hand, place, SEAT_COLORS[player.number]))
            elif by_body and learning and unskilled:
                cues.append(Cue(swing_up, place, SEAT_COLORS[player.number]))
        return cues

    def _at(self, canvas: Canvas, x: float, y: float) -> Point:
        return canvas.at(arena.to_stage(x, y, canvas.aspect))

    def _draw_lobby(self, canvas: Canvas) -> float:
        top = canvas.screen.height / 2 - 360 - _headroom(canvas)
        shout(canvas, _("Frenzy"), (canvas.screen.width / 2, top + 70), 92, theme.ACCENT)
        cards = [self._card(seat) for seat in SEATS]
        match.draw_lobby(canvas, cards, top + 136, gap=280)
        if len(self.world.seats.humans) == 2:
            left = math.ceil(max(self.world.starts_in, 1))
            line = _("We start in {seconds}").format(seconds=left)
            shout(canvas, line, (canvas.screen.width / 2, top + 160), 36)
        return canvas.screen.height / 2 + 20

    def _card(self, seat: int) -> SeatCard:
        world, player = self.world, self.world.seats[seat]
        if player.human:
            cap = _("Mouse") if player.device == "mouse" else words.cap(STEER, player)
            ways = [(cap, _("and")), (words.cap(PUNCH, player), "")] if player.desk else []
            aim = words.GUARD if world.settings.mode == "together" else words.AIMS[seat]
            return SeatCard(seat, _("Ready!"), _(aim), ways, ready=True)
        title, hint = _("Join in"), _("Press") if seat else _("Click, or press")
        if self.watching:
            title, hint = _("Raise a hand"), _(words.HAND_HINTS[seat])
        return join_card(world, seat, PUNCH, title, hint, player.raised / RAISE_SECONDS)

    def _draw_buoys(self, canvas: Canvas) -> None:
        world, places = self.world, [self._at(canvas, *buoy) for buoy in levels.BUOYS]
        chosen = levels.chosen(world.choices, world.settings)
        for name, place, rested in zip(world.choices, places, world.picker.rested, strict=True):
            pill = Rect(*place, 0, 0).centred(places[1][0] - places[0][0] - 12, 60)
            canvas.box(pill, theme.ACCENT if name == chosen else theme.PILL, 30, theme.TEXT)
            if rested:
                filled = pill._replace(width=max(pill.width * rested / levels.REST_SECONDS, 60))
                canvas.box(filled, faded(theme.ACCENT, 0.55), 30)
            color = theme.INK if name == chosen else theme.TEXT
            canvas.text(_(words.BUOYS[name]), pill.inset(12, 0), 29, color, weight=theme.BOLD)
        match.draw_caption(canvas, words.way_to_choose(world), places[0][1] + 60, 22)

    def _draw_news(self, canvas: Canvas, top: float) -> None:
        for event in self.world.recent(NEWS_SECONDS, "arrived", "star")[::-1]:
            if line := words.news(event):
                canvas.opacity = min((NEWS_SECONDS - self.world.time + event.time) / 0.3, 1)
                match.draw_caption(canvas, line, top + 34, 30)
                canvas.opacity = 1.0
                return

    def _draw_tags(self, canvas: Canvas) -> None:
        """Say whose glove is whose, before a round."""
        world = self.world
        for seat in SEATS:
            glove = next((one for one in world.gloves if one.seat == seat and one.present), None)
            bot = world.seats[seat].device == "bot"
            if glove and world.phase == "countdown":
                across, down = arena.on_screen(glove.at)
                x, y = self._at(canvas, across, down - 0.95)
                alone = not world.seats[1 - seat].human
                who = _("Bot") if bot else _("You") if alone else seat_label(seat)
                shout(canvas, who, (x, y), 28)

    def _draw_score(self, canvas: Canvas) -> float:
        world = self.world
        bar = canvas.screen.centred(min(820, canvas.screen.width - 20), 0)._replace(y=10, height=78)
        canvas.box(bar, theme.PILL, 26)
        clock, label = bar.centred(130, 66).cut_top(44)
        match.draw_clock(canvas, world.time_limit - world.round_time, clock, 38)
        number = len(world.match.rounds) + (world.phase not in ("break", "result"))
        line = _("Round {number} of {total}").format(number=number, total=ROUNDS)
        canvas.text(line, label, 17, theme.MUTED)
        halves = bar.inset(16, 8).across(2, (bar.width - 182) / 2, 150)
        for seat, half in zip(SEATS, halves, strict=True):
            (self._draw_side if world.match.together else self._draw_school)(canvas, seat, half)
        return bar.bottom

    def _draw_side(self, canvas: Canvas, side: int, rect: Rect) -> None:
        """Against the sea, the left has the fish that are left and the right those that it ate."""
        world, alive, count = (
            self.world,
            sum(self.world.schools.sizes),
            len(self.world.schools.seats),
        )
        spare = count - world.fish_needed + 1
        if side == BOTH:
            self._draw_half(canvas, side, rect, alive, _("Your fish"), alive / count, theme.ACCENT)
        else:
            eaten, name = count - alive, _("Sea wins at {count}").format(count=spare)
            self._draw_half(canvas, side, rect, eaten, name, eaten / spare, theme.ALERT)

    def _draw_school(self, canvas: Canvas, seat: int, rect: Rect) -> None:
        world, size = self.world, self.world.schools.sizes[seat]
        bot = world.seats[seat].device == "bot"
        who = _(words.BOTS[world.settings.level(seat)]) if bot else seat_label(seat)
        share = 2 * size / len(world.schools.seats)
        self._draw_half(canvas, seat, rect, size, who, share, SEAT_COLORS[seat])

    def _draw_half(
        self, canvas: Canvas, seat: int, rect: Rect, size: int, who: str, share: float, color: Rgba
    ) -> None:
        """The two halves mirror each other, with the counts at the outer ends."""
        count = rect._replace(x=rect.right - 78 if seat else rect.x, width=78)
        name, meter = rect._replace(x=rect.x + 86 * (1 - seat), width=rect.width - 86).cut_top(36)
        canvas.text(str(size), count, 54, color, weight=theme.BOLD)
        mark = name.right - 9 if seat else name.x + 9, name.middle[1]
        draw_seat_mark(canvas, seat, mark, 18, color)
        label = name._replace(x=name.x + (54 if seat else 24), width=name.width - 78)
        canvas.text(who, label, 25, color, (LEFT, RIGHT)[seat], theme.BOLD)
        for win in range(ROUNDS // 2 + 1):
            x = name.x + 10 + 24 * win if seat else name.right - 10 - 24 * win
            filled = color if win < self.world.match.wins[seat] else theme.CLEAR
            canvas.dot((x, name.middle[1]), 9, filled, theme.TEXT)
        match.draw_meter(canvas, meter.centred(meter.width, 16), share, color, 1 - 2 * seat)

    def _draw_knockouts(self, canvas: Canvas) -> None:
        world, taken = self.world, list[Point]()
        for event in reversed(world.recent(POPUP_SECONDS, *words.POPUPS)[-8:]):
            age, details = world.time - event.time, event.details
            x, y = arena.from_stage((details["x"], details["y"]), world.aspect)
            flagged = details.get("cause") in ("punch", "leap")
            across, down = self._at(canvas, x, LINE if flagged else y - 1.4)
            if any(math.dist((across, down), other) < 200 for other in taken):
                continue
            taken.append((across, down))
            line, size, color = words.popup(event)
            color = faded(color, (POPUP_SECONDS - age) / 0.25)
            shout(canvas, line, (across, down + 50 - 14 * age), popped(canvas, size, age), color)

    def _draw_countdown(self, canvas: Canvas, y: float) -> None:
        world = self.world
        match.draw_countdown(canvas, world.countdown_left, y)
        match.draw_caption(canvas, words.goal(world), y - 118, 34)
        if world.twist:
            match.draw_caption(canvas, _(words.TWISTS[world.twist]), y + 112, 28)

    def _draw_pause(self, canvas: Canvas, y: float) -> None:
        away = dict(zip(("player", "other"), (_(it.name) for it in self.world.away), strict=False))
        left = math.ceil(max(ABANDON_SECONDS - self.world.phase_time, 1))
        titles = _("Ready?"), _("Come back, {player}!"), _("Come back, {player} and {other}!")
        wait = ngettext("We wait {count} more second.", "We wait {count} more seconds.", left)
        touch = all(player.device == "touch" for player in self.world.away)
        line = (
            f"{_('Touch the table.') if touch else _('Step into view.')} {wait.format(count=left)}"
        )
        match.draw_banner(canvas, titles[len(away)].format_map(away), line, y)

    def _draw_break(self, canvas: Canvas, y: float) -> None:
        world, winner = self.world, self.world.match.rounds[-1]
        fewer, more = sorted(world.schools.sizes)
        line = ngettext("Knockout, with {more} fish left", "Knockout, with {more} fish left", more)
        if fewer:
            line = ngettext("Time! {more} fish to {fewer}", "Time! {more} fish to {fewer}", more)
        title, color, age = _("A drawn round"), theme.TEXT, world.phase_time
        if world.match.together:
            title = _("You saved them!") if winner == BOTH else _("Round to the sea!")
            line = _("{count} fish are left").format(count=fewer + more)
        elif winner is not None:
            title = _("Round to {player}!").format(player=seat_label(winner))
            color = SEAT_COLORS[winner]
        match.draw_banner(canvas, title, line.format(more=more, fewer=fewer), y, age, color)

    def _draw_result(self, canvas: Canvas) -> None:
        world = self.world
        line = _("{player}: {knockouts} knocked out, best combo {best_combo}")
        winner, (lost, won), title = world.winner, sorted(world.match.wins), ""
        if world.match.together:
            line = _("Sharks that {player} punched: {sharks}")
            beat = leader(world.match.wins) == BOTH
            title = _("You beat the sea!") if beat else _("The sea wins!")
        elif winner is not None:
            title = _("{player} wins {won}\u2013{lost}!")
            title = title.format(player=seat_label(winner), won=won, lost=lost)
        lines = [line.format(player=seat_label(n), **vars(world.match.tallies[n])) for n in SEATS]
        lines += words.records(world)
        ways = words.ways_to_a_rematch(world)
        rise = 60 + 10 * (len(lines) == 2) + _headroom(canvas)
        offered = ways if world.offers_rematch else []
        card = match.draw_result(canvas, winner, lines, offered, world.phase_time, title, rise)
        if offered and (raised := max(player.raised for player in world.seats)):
            meter = Rect(card.x + 120, card.bottom - 22, card.width - 240, 10)
            match.draw_meter(canvas, meter, raised / REMATCH_RAISE_SECONDS, theme.ACCENT)
