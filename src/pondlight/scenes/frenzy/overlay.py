"""Frenzy's screens: the lobby, the score, knockouts, pauses and results."""

import math

from pondlight.core.inputs import Point
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes.frenzy import PUNCH, arena
from pondlight.scenes.frenzy.arena import LINE, SEATS
from pondlight.scenes.frenzy.levels import BUOYS, REST_SECONDS
from pondlight.scenes.frenzy.match import ROUNDS
from pondlight.scenes.frenzy.players import RAISE_SECONDS
from pondlight.scenes.frenzy.world import ABANDON_SECONDS, REMATCH_RAISE_SECONDS, Frenzy
from pondlight.ui import match, theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, SeatCard, faded, popped, shout
from pondlight.ui.overlay import Overlay

POPUP_SECONDS = 1.1
PREY = "the tall violet fish", "the round orange fish"
STEERING_KEYS = "WASD", "Arrows"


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
                match.draw_countdown(canvas, world.countdown_left, y, "Punch!")
            case "paused":
                self._draw_pause(canvas, y)
            case "break":
                self._draw_break(canvas, y)
            case "result":
                self._draw_result(canvas)
        return bottom

    def _at(self, canvas: Canvas, x: float, y: float) -> Point:
        return canvas.at(arena.to_stage(x, y, canvas.screen.width / canvas.screen.height))

    def _draw_lobby(self, canvas: Canvas) -> float:
        top = canvas.screen.height / 2 - 360 - _headroom(canvas)
        shout(canvas, "Frenzy", (canvas.screen.width / 2, top + 70), 92, theme.ACCENT)
        cards = [self._card(seat) for seat in SEATS]
        match.draw_lobby(canvas, cards, top + 136, gap=280)
        return canvas.screen.height / 2 + 20

    def _card(self, seat: int) -> SeatCard:
        world, player = self.world, self.world.seats[seat]
        if player.human:
            keys = [(STEERING_KEYS[seat], "to move")] if player.desk else []
            return SeatCard(seat, "Ready!", f"Punch {PREY[seat]}", keys, ready=True)
        title, hint = "Join in", ("Click, or press", "Press")[seat]
        if self.watching:
            title, hint = "Raise a hand", f"on the {('left', 'right')[seat]}, or {hint.lower()}"
        if not world.seats[1 - seat].empty:
            hint = f"or a bot plays in {math.ceil(max(world.LOBBY_SECONDS - world.phase_time, 1))}"
        caps = [(PUNCH.prompt("keys", seat) or "", "or"), (f"Pad {PUNCH.prompt('pad')}", "")]
        return SeatCard(seat, title, hint, caps, progress=player.raised / RAISE_SECONDS)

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
            canvas.text(level.title(), pill.inset(8, 0), 29, color, weight=theme.BOLD)
        y = self._at(canvas, *BUOYS["medium"])[1]
        match.draw_caption(canvas, "Rest a glove on the bot's level", y + 60, 22)

    def _draw_tags(self, canvas: Canvas) -> None:
        """Say whose glove is whose, before a round."""
        world = self.world
        for seat in SEATS:
            glove = next((one for one in world.gloves if one.seat == seat and one.present), None)
            bot = world.seats[seat].device == "bot"
            if glove and world.phase == "countdown":
                x, y = self._at(canvas, glove.at[0], glove.at[1] - 0.85)
                alone = not world.seats[1 - seat].human
                shout(canvas, "Bot" if bot else "You" if alone else SEAT_NAMES[seat], (x, y), 28)

    def _draw_score(self, canvas: Canvas) -> float:
        world = self.world
        bar = canvas.screen.centred(min(820, canvas.screen.width - 20), 0)._replace(y=10, height=78)
        canvas.box(bar, theme.PILL, 26)
        clock, label = bar.centred(130, 66).cut_top(44)
        match.draw_clock(canvas, world.settings.time_limit - world.round_time, clock, 38)
        number = len(world.match.rounds) + (world.phase not in ("break", "result"))
        canvas.text(f"Round {number} of {ROUNDS}", label, 17, theme.MUTED)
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
        who = f"{world.settings.level(seat).title()} bot" if bot else SEAT_NAMES[seat]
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
        for event in reversed(world.knockouts):
            age, details = world.time - event.time, event.details
            x = arena.from_stage((details["x"], details["y"]), world.aspect)[0]
            across, down = self._at(canvas, x, LINE)
            if age > POPUP_SECONDS or any(abs(across - other) < 200 for other in taken):
                continue
            taken.append(across)
            words, size, color = "Out!", 34, theme.TEXT
            if details["combo"] > 1:
                words, color = f"Combo {details['combo']}!", theme.ACCENT
                size += 3 * min(details["combo"], 6)
            elif not details["combo"]:
                words, size = "Oops!" if details["player"] else "Too high!", 30
            color = faded(color, (POPUP_SECONDS - age) / 0.25)
            shout(canvas, words, (across, down + 50 - 14 * age), popped(size, age), color)

    def _draw_countdown(self, canvas: Canvas, y: float) -> None:
        world = self.world
        match.draw_countdown(canvas, world.countdown_left, y)
        people = [player.number for player in world.seats.humans]
        words = "Punch their fish over the flags!"
        if len(people) == 1:
            words = f"Punch {PREY[people[0]]} over the flags!"
        match.draw_caption(canvas, words, y - 118, 34)

    def _draw_pause(self, canvas: Canvas, y: float) -> None:
        away = [player.name for player in self.world.away]
        left = math.ceil(max(ABANDON_SECONDS - self.world.phase_time, 1))
        title = f"Come back, {' and '.join(away)}!" if away else "Ready?"
        match.draw_banner(canvas, title, f"Step into view. We wait {left} more seconds.", y)

    def _draw_break(self, canvas: Canvas, y: float) -> None:
        world, winner = self.world, self.world.match.rounds[-1]
        fewer, more = sorted(world.schools.sizes)
        line = f"Time! {more} fish to {fewer}" if fewer else f"Knockout, with {more} fish left"
        title = "A drawn round" if winner is None else f"Round to {SEAT_NAMES[winner]}!"
        color = theme.TEXT if winner is None else SEAT_COLORS[winner]
        match.draw_banner(canvas, title, line, y, world.phase_time, color)

    def _draw_result(self, canvas: Canvas) -> None:
        world = self.world
        lines = [
            f"{SEAT_NAMES[seat]}: {tally.knockouts} knocked out, best combo {tally.best_combo}"
            for seat, tally in enumerate(world.match.tallies)
        ]
        winner, wins = world.winner, sorted(world.match.wins)
        title = "" if winner is None else f"{SEAT_NAMES[winner]} wins {wins[1]}\u2013{wins[0]}!"
        ways = [("Hand up high", "or"), ("Punch", "for a rematch")]
        rise = 80 + _headroom(canvas)
        offered = ways if world.offers_rematch else []
        card = match.draw_result(canvas, winner, lines, offered, world.phase_time, title, rise)
        if offered and (raised := max(player.raised for player in world.seats)):
            meter = Rect(card.x + 120, card.bottom - 22, card.width - 240, 10)
            match.draw_meter(canvas, meter, raised / REMATCH_RAISE_SECONDS, theme.ACCENT)
