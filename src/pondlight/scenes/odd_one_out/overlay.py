"""Odd One Out's screens: the line-up, the clock, cursors, verdicts and the result."""

import math

import numpy as np

from pondlight.core.events import Event
from pondlight.core.inputs import Point
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes.odd_one_out import ACCUSE, TRICKS
from pondlight.scenes.odd_one_out.layout import layout_for
from pondlight.scenes.odd_one_out.players import SEATS, Player
from pondlight.scenes.odd_one_out.troupe import ANIMALS
from pondlight.scenes.odd_one_out.world import MISS_SECONDS, RESULT_SECONDS, OddOneOut
from pondlight.ui import match, prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS, SeatCard, faded, popped, shout
from pondlight.ui.overlay import Overlay

VERDICT_SECONDS, HINT_SECONDS, BEADS = 3.0, 6.0, 20
TAG_HEIGHT = 0.28  # across the shins, where it cannot pass for the name of the animal below
ENDINGS = {
    "last in": "The last one still hiding",
    "all out": "You caught each other",
    "no guesses": "Nobody has a guess left",
    "time": "Time ran out",
}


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
        layout = layout_for(canvas.screen.width / canvas.screen.height)
        x, y = layout.camera.project(layout.spots[animal] + np.array([0, height, 0])).tolist()
        return canvas.at((x, y))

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
        shout(
            canvas,
            f"We start in {left}" if waiting else "Odd One Out",
            plate.middle,
            62,
            theme.ACCENT,
        )
        cards = [
            SeatCard(it.number, "Ready!" if it.human else "Join in", ready=it.human)
            for it in world.seats
        ]
        beside = canvas.screen.width > 1100
        match.draw_lobby(canvas, cards, 8 if beside else 98, 500 if beside else 8, (140, 58))
        if not world.players:
            keys = (
                f"{ACCUSE.prompt('keys')}, {ACCUSE.prompt('keys', 1)} or pad {ACCUSE.prompt('pad')}"
            )
            how = (
                "Line up at the camera, an arm apart, or" if self.watching else "To join, click or"
            )
            self._say(canvas, f"{how} press {keys}")
        elif waiting:
            more = " More can join" if len(world.players) < len(SEATS) else ""
            self._say(canvas, f"They copy you: try it!{more}")

    def _draw_tags(self, canvas: Canvas) -> None:
        world, chorus = self.world, self.world.chorus if self.world.in_lobby else {}
        tags = {animal: (SEAT_NAMES[seat], SEAT_COLORS[seat]) for animal, seat in chorus.items()}
        tags |= dict.fromkeys(world.cleared, ("Computer", theme.MUTED))
        for animal, seat in world.unmasked.items():
            words = "You!" if world.solo else SEAT_NAMES[seat] + ": out" * world.players[seat].out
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
        shout(canvas, "One animal will copy you", (x, y + 16), 56)
        aim = "Find it, fast!" if world.solo else "Find the others. Don't get found!"
        shout(canvas, aim, (x, y + 84), 40, theme.ACCENT)
        for row, seat in enumerate(puppets):
            keys = [(trick.prompt("keys", seat) or "", trick.meaning) for trick in TRICKS]
            ways = [(("WASD", "Arrows")[seat], f"{SEAT_NAMES[seat]} points"), *keys]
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
            return "Out" if player.out else "Come back!"
        if world.solo:
            return f"Found {world.finds} of {world.settings.finds}"
        return "May accuse" if player.may_accuse else "No guess left"

    def _draw_news(self, canvas: Canvas) -> None:
        world = self.world
        fresh = [one for one in world.verdicts if world.time - one.time < VERDICT_SECONDS]
        for verdict in fresh:
            age, right = world.time - verdict.time, verdict.name != "wrong"
            at = self._at(canvas, ANIMALS.index(verdict.details["animal"]), 3.0)
            words = {"caught": "Caught!", "spotted": "Found!", "wrong": "Wrong!"}[verdict.name]
            color = faded(theme.ACCENT if right else theme.ALERT, (1.5 - age) / 0.3)
            shout(canvas, words, at, popped(50, age), color)
        if fresh:
            self._say(canvas, self._tell(fresh[-1]))
        elif world.demo:
            self._say(canvas, "A demonstration. Step up, or press a button, to play")
        elif (hint := int(world.spent / HINT_SECONDS)) < len(hints := self._hints()):
            self._say(canvas, hints[hint])

    def _hints(self) -> tuple[str, ...]:
        solo = self.world.solo
        whom = "it" if solo else "another player"
        if any(one.body for one in self.world.players.values()):
            first = "Move! Which animal copies you?"
            second = f"Raise one hand, steer it to {whom}, and keep still"
        else:
            first = "Wave, jump or dance! Which animal obeys you?"
            second = f"Point at {whom}, and hold the button"
        last = "Blend in! Guess wrong, and you cannot guess again"
        return (first, second, second) if solo else (first, second, last)

    def _tell(self, verdict: Event) -> str:
        player, animal = verdict.details["player"], verdict.details["animal"].lower()
        if verdict.name == "caught":
            return f"{player} caught {verdict.details['out']}, the {animal}!"
        if verdict.name == "spotted":
            return f"You were the {animal}! Now you are another one"
        if self.world.solo:
            return f"Not the {animal}! That costs {MISS_SECONDS:g} seconds"
        return f"The {animal} is the computer's. {player} can only hide now"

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
        canvas.text(SEAT_NAMES[seat][0], Rect(x - 20, y, 40, 0), 27, theme.INK, weight=theme.BOLD)

    def _draw_result(self, canvas: Canvas) -> None:
        world, age = self.world, self.world.phase_time
        title, line = "", ENDINGS.get(world.ending, "")
        if world.solo and world.winner is None:
            title, line = "Time's up!", f"Found {world.finds} of {world.settings.finds}"
        elif world.solo:
            title, line = "You win!", f"{world.finds} found in {world.spent:.1f} seconds"
        place = Rect(0, 6, canvas.screen.width, 112).centred(480, 112)  # over nobody's hat
        match.draw_result(canvas, world.winner, [line], [], age, title, place=place, size=46)
        if world.offers_rematch and world.seats.on("body"):
            self._say(canvas, f"Stay for a rematch in {math.ceil(max(RESULT_SECONDS - age, 1))}")
        elif world.offers_rematch and not world.demo:
            self._say(
                canvas, f"{ACCUSE.prompt('keys')} or pad {ACCUSE.prompt('pad')} for a rematch"
            )
