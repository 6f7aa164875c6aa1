"""A whole overlay for any `Game`: its lobby, countdown and result."""

import math
from typing import Any, TypeVar

from pondlight.core.actions import Button
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.game.phases import Game
from pondlight.game.seats import Seat
from pondlight.ui import match, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.gesture_pictures import Cue, raise_a_hand
from pondlight.ui.layout import Rect
from pondlight.ui.match import SeatCard
from pondlight.ui.overlay import Overlay

G = TypeVar("G", bound=Game[Any, Any])


class GameOverlay(Overlay[G]):
    """In a subclass, set `title` and `button`, and perhaps write `draw_play` and `result_lines`."""

    title = ""
    button: Button | None = None  # the one to suggest for joining

    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, (x, y) = self.world, canvas.screen.middle
        if world.in_lobby:
            match.shout(canvas, _(self.title), (x, y - 200), 92, theme.ACCENT)
            match.draw_lobby(canvas, [self._card(seat) for seat in world.seats], y - 120)
            return y + 100
        top = self.draw_play(canvas)
        if world.finished:
            ways = [(self._cap(0) or _("Any button"), _("Play again"))] * world.offers_rematch
            match.draw_result(canvas, world.winner, self.result_lines(), ways, world.phase_time)
        elif world.phase in ("countdown", "play"):
            match.draw_countdown(canvas, world.countdown_left, y - 60)
        return top

    def gesture_cues(self, canvas: Canvas) -> list[Cue]:
        free = [seat.number for seat in self.world.seats if seat.empty and self.world.in_lobby]
        place = Rect(0, canvas.screen.middle[1] + 100, canvas.screen.width, 170).centred(170, 170)
        return [Cue(raise_a_hand, place, match.SEAT_COLORS[seat]) for seat in free[:1]]

    def draw_play(self, canvas: Canvas) -> float:
        """Draw what shows once a match has begun. Return how far down from the top it reaches."""
        return 0.0

    def result_lines(self) -> list[str]:
        return []

    def _cap(self, seat: int) -> str | None:
        return self.button.prompt("keys", seat) if self.button else None

    def _card(self, seat: Seat) -> SeatCard:
        if not seat.empty:
            return SeatCard(seat.number, _("Ready!"), ready=True)
        hint = _("Face the screen and raise a hand") if self.watching else _("Press")
        return join_card(self.world, seat.number, self.button, _("Join in"), hint)


def join_card(
    world: Game[Any, Any],
    seat: int,
    button: Button | None,
    status: str,
    hint: str,
    progress: float = 0.0,
) -> SeatCard:
    """Return the card of a free seat. Once someone else has joined, it counts down to a bot."""
    if any(other.number != seat for other in world.seats.taken):
        left = math.ceil(max(world.LOBBY_SECONDS - world.phase_time, 1))
        hint = _("or a bot plays in {seconds}").format(seconds=left)
    pad = _("Pad {button}").format(button=(button and button.prompt("pad")) or "A")
    keys = [(cap, _("or"))] if button and (cap := button.prompt("keys", seat)) else []
    return SeatCard(seat, status, hint, [*keys, (pad, "")], progress=progress)
