"""Odd One Out's screens: the line-up, the clock, cursors, verdicts and the result."""

import math

import numpy as np

from pondlight.core.actions import Axis, Button
from pondlight.core.events import Event
from pondlight.core.inputs import Point
from pondlight.core.messages import N_, _, mid_sentence
from pondlight.scenes.odd_one_out import ACCUSE, ANIMALS, STEER, TRICKS, rivals, score_table
from pondlight.scenes.odd_one_out.call_card import draw_call
from pondlight.scenes.odd_one_out.layout import layout_for
from pondlight.scenes.odd_one_out.players import SEATS, Player
from pondlight.scenes.odd_one_out.spoken import CONFIRM_SECONDS
from pondlight.scenes.odd_one_out.world import MISS_SECONDS, RESULT_SECONDS, VERDICTS, OddOneOut
from pondlight.ui import match, prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.gesture_pictures import Cue, point_and_rest, raise_a_hand, wave
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, SeatCard, faded, popped, seat_label, shout
from pondlight.ui.overlay import Overlay
from pondlight.ui.seat_marks import draw_seat_mark

VERDICT_SECONDS, HINT_SECONDS, BEADS = 3.0, 5.5, 20
CHOICES = {rivals.NO_BOT: N_("No bot"), **score_table.BOTS}
TAG_HEIGHT = 0.28  # across the shins, where it cannot pass for the name of the animal below
LINE_UP = N_("Face the screen and raise a hand, or press {key}, {second_key} or pad {pad}")
ENDINGS = {  # not translated: the keys
    "last in": N_("The last one still hiding"),
    "all out": N_("You caught each other"),
    "no guesses": N_("Nobody has a guess left"),
    "time": N_("Time ran out"),
}
LEARNING_SECONDS = 20.0  # of the first round, for which pictures show how to play
READING_SECONDS = 4.0  # until the result's line gives way to the offer of a rematch


def _accuse_buttons() -> dict[str, str | None]:
    keys = {"key": ACCUSE.prompt("keys"), "second_key": ACCUSE.prompt("keys", 1)}
    return keys | {"pad": ACCUSE.prompt("pad")}


def _cap(action: Button | Axis, player: Player) -> str:
    """Return what a puppet's player presses. One with a mouse has the keys too."""
    return action.prompt("pad" if player.device == "pad" else "keys", player.number) or ""


class OddOverlay(Overlay[OddOneOut]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world = self.world
        if world.phase == "countdown":
            self._draw_countdown(canvas)
            return 64.0
        self._draw_tags(canvas)
        if world.phase == "lobby":
            self._draw_lobby(canvas)
        elif world.phase in ("break", "result"):
            self._draw_result(canvas)
        else:
            if world.caller.call:
                draw_call(canvas, world.caller.call, world.spent - world.caller.began)
            else:
                self._draw_score(canvas)
            self._draw_news(canvas)
            for seat, player in world.players.items():
                if player.cursor.shown:
                    self._draw_cursor(canvas, seat, canvas.at(player.cursor.at), player.cursor.held)
                elif player.spoken.animal is not None:
                    self._draw_named(canvas, player, player.spoken.animal)
        if world.offers_rivals:
            return 150.0 if canvas.screen.width > 1100 else 216.0
        return 120.0 if world.caller.call else 64.0 if world.phase in ("play", "found") else 84.0

    @property
    def crowded(self) -> bool:
        return self.world.offers_rivals

    def mark_top(self, canvas: Canvas) -> float:
        return 66.0

    def gesture_cues(self, canvas: Canvas) -> list[Cue]:
        """They hang on the curtains or under the stage, clear of the animals."""
        world, screen = self.world, canvas.screen
        y = screen.middle[1] - 130 if screen.width > 1200 else screen.height - 216
        right = Rect(screen.width - 146, y, 140, 140)
        bodies, left = world.seats.on("body"), right._replace(x=6)
        free = [it.number for it in world.seats if not it.human]
        if world.in_lobby or world.demo:
            cues = [Cue(raise_a_hand, left, SEAT_COLORS[seat]) for seat in free[:1]]
            return cues + [Cue(wave, right, SEAT_COLORS[seat]) for seat in bodies[:1]]
        first = not (world.rounds or world.finds) and world.spent < LEARNING_SECONDS
        if bodies and first and world.phase in ("countdown", "play") and not world.caller.call:
            return [Cue(wave, left), Cue(point_and_rest, right)]
        return []

    def prompt_room(self, screen: Rect) -> Rect:
        """While the points are shown, there is none: it ends below the screen."""
        taken = self.world.phase in ("break", "result") and not self.world.solo
        return screen._replace(height=screen.height * (1 + taken))

    @property
    def _puppets(self) -> list[Player]:
        return [player for player in self.world.seats.humans if player.puppet]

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
            words = " ".join([_("They copy you: try it!"), *more])
            if world.offers_rivals:
                match.draw_caption(canvas, words, 120 if beside else 186, 23)
                self._draw_rivals(canvas)
            else:
                self._say(canvas, words)

    def _draw_rivals(self, canvas: Canvas) -> None:
        world, width = self.world, canvas.screen.width * rivals.WIDTH - 10
        (player,), picker = world.seats.humans, world.picker
        for choice, words in CHOICES.items():
            chosen = choice == rivals.chosen(world.settings)
            pill = Rect(*canvas.at(rivals.place_of(choice)), 0, 0).centred(width, 50)
            fill, ink = (theme.ACCENT, theme.INK) if chosen else (theme.CARD, theme.TEXT)
            draw_pill(canvas, _(words), pill, 26, fill, ink, theme.TEXT)
        if picker.hand:
            rested = picker.rested / rivals.REST_SECONDS
            self._draw_cursor(canvas, player.number, canvas.at(picker.hand), rested)
        elif player.device in ("keys", "pad"):
            x, y = canvas.at(rivals.place_of(rivals.CHOICES[0]))
            cap = _cap(STEER, player)
            room = prompts.cap_width(canvas, cap)
            prompts.draw_cap(canvas, cap, Rect(x - width / 2 - room - 10, y, room, 0))

    def _draw_tags(self, canvas: Canvas) -> None:
        world, lobby_owners = self.world, self.world.lobby_owners if self.world.in_lobby else {}
        tags = {
            animal: (seat_label(seat), SEAT_COLORS[seat]) for animal, seat in lobby_owners.items()
        }
        tags |= dict.fromkeys(world.cleared, (_("Not a player"), theme.MUTED))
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
        puppets = self._puppets
        card = Rect(0, y - 40, 2 * x, 176 + 44 * len(puppets))
        canvas.box(card.centred(min(900, 2 * x - 16), card.height), theme.CARD, 36, theme.ACCENT)
        match.draw_countdown(canvas, left, y - 140)
        if not world.solo and world.settings.rounds > 1:
            shout(canvas, self._round(len(world.rounds) + 1), (x, y - 250), 40)
        shout(canvas, _("One animal will copy you"), (x, y + 16), 56)
        aim = _("Find it, fast!") if world.solo else _("Find the others. Don't get found!")
        shout(canvas, aim, (x, y + 84), 40, theme.ACCENT)
        for row, player in enumerate(puppets):
            keys = [(_cap(trick, player), _(trick.meaning)) for trick in TRICKS]
            points = _("{player} points").format(player=seat_label(player.number))
            ways = [
                (_("Mouse") if player.device == "mouse" else _cap(STEER, player), points),
                *keys,
            ]
            prompts.draw_prompt_row(canvas, ways, Rect(0, y + 118 + 44 * row, 2 * x, 44))
        canvas.opacity = 1.0

    def _round(self, number: int) -> str:
        words = _("Round {number} of {total}")
        return words.format(number=number, total=max(self.world.settings.rounds, number))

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
            if world.rounds:
                badge = Rect(rect.middle[0], rect.bottom + 10, 0, 0).centred(34, 30)
                draw_pill(canvas, str(player.points), badge, 22, theme.CARD, theme.TEXT, theme.TEXT)

    def _status(self, player: Player) -> str:
        world = self.world
        if player.out or player.away:
            return _("Out") if player.out else _("Come back!")
        if world.solo:
            return _("Found {count} of {all}").format(count=world.finds, all=world.settings.finds)
        if not player.may_accuse:
            return _("No guess left")
        return _("May accuse") if player.human else score_table.name_of(player, world.settings)

    def _draw_news(self, canvas: Canvas) -> None:
        world = self.world
        fresh = world.recent(VERDICT_SECONDS, *VERDICTS)
        for verdict in fresh:
            age, right = world.time - verdict.time, verdict.name != "wrong"
            at = self._at(canvas, ANIMALS.index(verdict.details["animal"]), 3.0)
            words = {"caught": _("Caught!"), "spotted": _("Found!"), "wrong": _("Wrong!")}
            color = faded(theme.ACCENT if right else theme.ALERT, (1.5 - age) / 0.3)
            shout(canvas, words[verdict.name], at, popped(canvas, 50, age), color)
        if fresh:
            self._say(canvas, self._tell(fresh[-1]))
        elif naming := [it for it in world.seats.humans if it.spoken.animal is not None]:
            self._say(canvas, self._way_back(naming[0]))
        elif world.caller.call and self._puppets:
            self._say(canvas, self._way_to_follow(world.caller.call))
        elif (named := world.recent(VERDICT_SECONDS, "named")) and not named[-1].details["player"]:
            line = _("The {animal}? Put one hand up, or hold your button, and say it again")
            self._say(canvas, line.format(animal=mid_sentence(_(named[-1].details["animal"]))))
        elif world.demo:
            self._say(canvas, _("A demonstration. Step up, or press a button, to play"))
        elif (hint := int(world.spent / HINT_SECONDS)) < len(hints := self._hints()):
            self._say(canvas, hints[hint])

    def _way_back(self, player: Player) -> str:
        if player.body:
            return _("Not that one? Put both hands up")
        key = _("Click") if player.device == "mouse" else _cap(ACCUSE, player)
        return _("Not that one? {key} takes it back").format(key=key)

    def _way_to_follow(self, call: str) -> str:
        trick = next((trick for trick in TRICKS if trick.name == call), None)
        if not trick:
            return _("Let go of every button")
        words = _("{player}: hold {key}")
        ways = (words.format(player=_(it.name), key=_cap(trick, it)) for it in self._puppets)
        return "    ".join(ways)

    def _hints(self) -> tuple[str, ...]:
        world = self.world
        if any(one.body for one in world.players.values()):
            first = _("Move! Which animal copies you?")
            alone = _("Raise one hand, steer it to it, and keep still")
            together = _("To accuse, raise one hand, steer it to an animal, and keep still")
        else:
            first = _("Wave, jump or dance! Which animal obeys you?")
            alone = _("Point at it, and hold the button")
            together = _("To accuse, point at an animal, and hold the button")
        if self.listening:
            alone = together = _("To accuse, put one hand up or hold your button, and say its name")
        if world.solo:
            return first, alone, alone
        last = _("Be sure before you accuse: guess wrong, and you cannot guess again")
        if not any(player.may_accuse for player in world.seats.humans):
            together = last = _("Blend in! Staying hidden still scores")
        if not world.settings.calls:
            return first, last, together
        follow = _("Follow the calls, or you will stand out")
        watch = _("Who got that call wrong? It may be a player")
        return first, follow, watch, last, together, together

    def _tell(self, verdict: Event) -> str:
        if verdict.name == "caught":
            words = _("{player} caught {out}, the {animal}!")
        elif verdict.name == "spotted":
            words = _("You were the {animal}! Now you are another one")
        elif self.world.solo:
            words = _("Not the {animal}! That costs {seconds:g} seconds")
        else:
            words = _("The {animal} is not a player. {player} can only hide now")
        names = {key: _(name) for key, name in verdict.details.items()}
        return words.format(**names | {"animal": names["animal"].lower()}, seconds=MISS_SECONDS)

    def _draw_named(self, canvas: Canvas, player: Player, animal: int) -> None:
        held = 1 - player.spoken.left / CONFIRM_SECONDS
        self._draw_cursor(canvas, player.number, self._at(canvas, animal, 1.0), held)
        words = _("The {animal}?").format(animal=mid_sentence(_(ANIMALS[animal])))
        place = Rect(*self._at(canvas, animal, 0.0), 0, 0).centred(0, 44)
        draw_pill(canvas, words, place, 30, SEAT_COLORS[player.number], rim=theme.INK)

    def _draw_cursor(self, canvas: Canvas, seat: int, at: Point, held: float) -> None:
        (x, y), color = at, SEAT_COLORS[seat]
        if held:
            canvas.dot((x, y), 47, faded(theme.INK, 0.6))
            for bead in range(BEADS):
                angle, lit = math.tau * bead / BEADS, bead < held * BEADS
                at = x + 37 * math.sin(angle), y - 37 * math.cos(angle)
                canvas.dot(at, 7.5 if lit else 2.5, color if lit else theme.TEXT)
        canvas.dot((x, y), 27, theme.INK)
        canvas.dot((x, y), 24, theme.TEXT)
        canvas.dot((x, y), 20, color)
        draw_seat_mark(canvas, seat, (x, y - 2 * (seat == 1)), 22, theme.INK)

    def _draw_result(self, canvas: Canvas) -> None:
        world, age = self.world, self.world.phase_time
        title, line = "", _(ENDINGS.get(world.ending, ""))
        if world.solo and world.winner is None:
            title, line = _("Time's up!"), _("Found {count} of {all}")
        elif world.solo:
            title, line = _("You win!"), _("{count} found in {seconds:.1f} seconds")
        winner = world.winner
        if world.phase == "break":
            winner, line = world.rounds[-1], f"{self._round(len(world.rounds))}: {line}"
            title = _("A drawn round") if winner is None else _("Round to {player}!")
            title = title.format(player=seat_label(winner or 0))
        elif len(world.rounds) > 1:
            line = _("Level on points") if winner is None else _("The most points in the match")
        line = line.format(count=world.finds, all=world.settings.finds, seconds=world.spent)
        place = Rect(0, 6, canvas.screen.width, 112).centred(480, 112)  # over nobody's hat
        if age > READING_SECONDS:
            line = self._way_to_a_rematch() or line
        match.draw_result(canvas, winner, [line], [], age, title, place=place, size=46)
        if not world.solo:
            top = canvas.screen.height - score_table.HEIGHT - 22
            score_table.draw_points(canvas, world.seats.taken, world.settings, top)

    def _way_to_a_rematch(self) -> str:
        world = self.world
        if world.offers_rematch and world.seats.on("body"):
            left = math.ceil(max(RESULT_SECONDS - world.phase_time, 1))
            return _("Stay for a rematch in {seconds}").format(seconds=left)
        if world.offers_rematch and (puppets := self._puppets):
            key = _("Click") if puppets[0].device == "mouse" else _cap(ACCUSE, puppets[0])
            return _("{key} for a rematch").format(key=key)
        return ""
