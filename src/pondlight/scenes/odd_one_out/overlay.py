"""Odd One Out's screens: the line-up, the clock, cursors, verdicts and the result."""

import math

import numpy as np

from pondlight.core.events import Event
from pondlight.core.inputs import Point
from pondlight.core.messages import N_, _
from pondlight.scenes.odd_one_out import ACCUSE, STEER, TRICKS
from pondlight.scenes.odd_one_out.characters import ANIMALS
from pondlight.scenes.odd_one_out.layout import layout_for
from pondlight.scenes.odd_one_out.players import SEATS, Player
from pondlight.scenes.odd_one_out.world import MISS_SECONDS, RESULT_SECONDS, VERDICTS, OddOneOut
from pondlight.ui import match, prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, SeatCard, faded, popped, seat_label, shout
from pondlight.ui.overlay import Overlay

VERDICT_SECONDS, HINT_SECONDS, BEADS = 3.0, 6.0, 20
TAG_HEIGHT = 0.28  # across the shins, where it cannot pass for the name of the animal below
LINE_UP = N_("Face the screen and raise a hand, or press {key}, {second_key} or pad {pad}")
ENDINGS = {  # not translated: the keys
    "last in": N_("The last one still hiding"),
    "all out": N_("You caught each other"),
    "no guesses": N_("Nobody has a guess left"),
    "time": N_("Time ran out"),
}


def _accuse_buttons() -> dict[str, str | None]:
    keys = {"key": ACCUSE.prompt("keys"), "second_key": ACCUSE.prompt("keys", 1)}
    return keys | {"pad": ACCUSE.prompt("pad")}


class OddOverlay(Overlay[OddOneOut]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world = self.world
        if world.phase == "countdown":
            self._draw_countdown(canvas)
            return 64.0
        self._draw_tags(canvas)
        if world.phase == "lobby":
            self._draw_lobby(canvas)
        elif world.phase == "result":
            self._draw_result(canvas)
        else:
            self._draw_score(canvas)
            self._draw_news(canvas)
            for seat, player in world.players.items():
                if player.cursor.shown:
                    self._draw_cursor(canvas, seat, player)
        return 84.0 if world.phase in ("lobby", "result") else 64.0

    def _at(self, canvas: Canvas, animal: int, height: float) -> Point:
        layout = layout_for(canvas.aspect)
        return canvas.seen(layout.camera, layout.spots[animal] + np.array([0, height, 0]))

    def _say(self, canvas: Canvas, words: str) -> None:
        """Put a line under the stage, above the window's prompts."""
        edge = self._at(canvas, len(ANIMALS) - 1, -0.75)[1]
        match.draw_caption(canvas, words, min(edge, canvas.screen.height - 96), 23)

    def _draw_lobby(self, canvas: Canvas) -> None:
        world = self.world
        # The count goes on top, as in a small window the prompts may cover the caption.
        left, waiting = math.ceil(max(world.starts_in, 1)), world.players and not world.demo
        plate = Rect(0, 6, canvas.screen.width, 84).centred(480, 84)
        canvas.box(plate, theme.CARD, 32, theme.ACCENT)
        title = _("We start in {seconds}").format(seconds=left) if waiting else _("Odd One Out")
        shout(canvas, title, plate.middle, 62, theme.ACCENT)
        cards = [
            SeatCard(it.number, _("Ready!") if it.human else _("Join in"), ready=it.human)
            for it in world.seats
        ]
        beside = canvas.screen.width > 1100
        match.draw_lobby(canvas, cards, 8 if beside else 98, 500 if beside else 8, (140, 58))
        if not world.players:
            how = _("To join, click or press {key}, {second_key} or pad {pad}")
            if self.watching:
                how = _(LINE_UP)
            self._say(canvas, how.format_map(_accuse_buttons()))
        elif waiting:
            others = _("Others can raise a hand to join") if self.watching else _("More can join")
            more = [others] * (len(world.players) < len(SEATS))
            self._say(canvas, " ".join([_("They copy you: try it!"), *more]))

    def _draw_tags(self, canvas: Canvas) -> None:
        world, lobby_owners = self.world, self.world.lobby_owners if self.world.in_lobby else {}
        tags = {
            animal: (seat_label(seat), SEAT_COLORS[seat]) for animal, seat in lobby_owners.items()
        }
        tags |= dict.fromkeys(world.cleared, (_("Computer"), theme.MUTED))
        for animal, seat in world.unmasked.items():
            words = _("{player}: out") if world.players[seat].out else "{player}"
            words = _("You!") if world.solo else words.format(player=seat_label(seat))
            tags[animal] = words, SEAT_COLORS[seat]
        for animal, (words, color) in tags.items():
            place = Rect(*self._at(canvas, animal, TAG_HEIGHT), 0, 0).centred(0, 32)
            draw_pill(canvas, words, place, 21, color, rim=theme.INK)

    def _draw_countdown(self, canvas: Canvas) -> None:
        world, (x, y) = self.world, canvas.screen.middle
        left = world.countdown_left
        canvas.opacity = max(min(world.phase_time / 0.4, left / 0.4, 1), 0)
        puppets = [seat for seat, one in world.players.items() if one.puppet and seat < 2]
        card = Rect(0, y - 40, 2 * x, 176 + 44 * len(puppets))
        canvas.box(card.centred(min(780, 2 * x - 16), card.height), theme.CARD, 36, theme.ACCENT)
        match.draw_countdown(canvas, left, y - 140)
        shout(canvas, _("One animal will copy you"), (x, y + 16), 56)
        aim = _("Find it, fast!") if world.solo else _("Find the others. Don't get found!")
        shout(canvas, aim, (x, y + 84), 40, theme.ACCENT)
        for row, seat in enumerate(puppets):
            keys = [(trick.prompt("keys", seat) or "", _(trick.meaning)) for trick in TRICKS]
            points = _("{player} points").format(player=seat_label(seat))
            ways = [(STEER.prompt("keys", seat) or "", points), *keys]
            prompts.draw_prompt_row(canvas, ways, Rect(0, y + 118 + 44 * row, 2 * x, 44))
        canvas.opacity = 1.0

    def _draw_score(self, canvas: Canvas) -> None:
        world = self.world
        cells = 2 + (len(world.players) - 1) * (not world.solo)
        width = min(150, (canvas.screen.width - 20) / cells - 8)
        rects = Rect(0, 8, canvas.screen.width, 58).across(cells, width, 8)
        canvas.box(clock := rects.pop(cells // 2), theme.CARD, 20, theme.ACCENT)
        match.draw_clock(canvas, world.time_left, clock, 40)
        for (seat, player), rect in zip(world.players.items(), rects, strict=True):
            active = player.may_accuse and not player.out
            match.draw_seat_card(canvas, SeatCard(seat, self._status(player), ready=active), rect)

    def _status(self, player: Player) -> str:
        world = self.world
        if player.out or player.away:
            return _("Out") if player.out else _("Come back!")
        if world.solo:
            return _("Found {count} of {all}").format(count=world.finds, all=world.settings.finds)
        return _("May accuse") if player.may_accuse else _("No guess left")

    def _draw_news(self, canvas: Canvas) -> None:
        world = self.world
        fresh = world.recent(VERDICT_SECONDS, *VERDICTS)
        for verdict in fresh:
            age, right = world.time - verdict.time, verdict.name != "wrong"
            at = self._at(canvas, ANIMALS.index(verdict.details["animal"]), 3.0)
            words = {"caught": _("Caught!"), "spotted": _("Found!"), "wrong": _("Wrong!")}
            color = faded(theme.ACCENT if right else theme.ALERT, (1.5 - age) / 0.3)
            shout(canvas, words[verdict.name], at, popped(50, age), color)
        if fresh:
            self._say(canvas, self._tell(fresh[-1]))
        elif world.demo:
            self._say(canvas, _("A demonstration. Step up, or press a button, to play"))
        elif (hint := int(world.spent / HINT_SECONDS)) < len(hints := self._hints()):
            self._say(canvas, hints[hint])

    def _hints(self) -> tuple[str, ...]:
        if any(one.body for one in self.world.players.values()):
            first = _("Move! Which animal copies you?")
            alone = _("Raise one hand, steer it to it, and keep still")
            together = _("Raise one hand, steer it to another player, and keep still")
        else:
            first = _("Wave, jump or dance! Which animal obeys you?")
            alone = _("Point at it, and hold the button")
            together = _("Point at another player, and hold the button")
        last = _("Blend in! Guess wrong, and you cannot guess again")
        return (first, alone, alone) if self.world.solo else (first, together, last)

    def _tell(self, verdict: Event) -> str:
        if verdict.name == "caught":
            words = _("{player} caught {out}, the {animal}!")
        elif verdict.name == "spotted":
            words = _("You were the {animal}! Now you are another one")
        elif self.world.solo:
            words = _("Not the {animal}! That costs {seconds:g} seconds")
        else:
            words = _("The {animal} is the computer's. {player} can only hide now")
        names = {key: _(name) for key, name in verdict.details.items()}
        return words.format(**names | {"animal": names["animal"].lower()}, seconds=MISS_SECONDS)

    def _draw_cursor(self, canvas: Canvas, seat: int, player: Player) -> None:
        cursor, color = player.cursor, SEAT_COLORS[seat]
        x, y = canvas.at(cursor.at)
        if cursor.held:
            canvas.dot((x, y), 47, faded(theme.INK, 0.6))
            for bead in range(BEADS):
                angle, lit = math.tau * bead / BEADS, bead < cursor.held * BEADS
                at = x + 37 * math.sin(angle), y - 37 * math.cos(angle)
                canvas.dot(at, 7.5 if lit else 2.5, color if lit else theme.TEXT)
        canvas.dot((x, y), 27, theme.INK)
        canvas.dot((x, y), 24, theme.TEXT)
        canvas.dot((x, y), 20, color)
        canvas.text(seat_label(seat)[0], Rect(x - 20, y, 40, 0), 27, theme.INK, weight=theme.BOLD)

    def _draw_result(self, canvas: Canvas) -> None:
        world, age = self.world, self.world.phase_time
        title, line = "", _(ENDINGS.get(world.ending, ""))
        if world.solo and world.winner is None:
            title, line = _("Time's up!"), _("Found {count} of {all}")
        elif world.solo:
            title, line = _("You win!"), _("{count} found in {seconds:.1f} seconds")
        line = line.format(count=world.finds, all=world.settings.finds, seconds=world.spent)
        place = Rect(0, 6, canvas.screen.width, 112).centred(480, 112)  # over nobody's hat
        match.draw_result(canvas, world.winner, [line], [], age, title, place=place, size=46)
        if world.offers_rematch and world.seats.on("body"):
            left = math.ceil(max(RESULT_SECONDS - age, 1))
            self._say(canvas, _("Stay for a rematch in {seconds}").format(seconds=left))
        elif world.offers_rematch and not world.demo:
            self._say(canvas, _("{key} or pad {pad} for a rematch").format_map(_accuse_buttons()))
