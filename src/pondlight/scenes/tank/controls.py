"""The player's controls: where they point, and where they click or close a hand."""

from pydantic import BaseModel, ConfigDict

from pondlight.core.hands import named_hands
from pondlight.core.inputs import Inputs, Point
from pondlight.core.world import DT
from pondlight.game.gestures import without_hanging_hands

CURSOR_SPEED = 0.7  # stage heights a second
CURSOR_SECONDS = 6.0  # how long a cursor moved by keys or a stick stays


class TankControls(BaseModel):
    """It is saved with the tank, so its fields' names are fixed. Places are on the stage."""

    model_config = ConfigDict(allow_inf_nan=False)

    away: float = 0.0  # seconds since they last did anything
    cursor: Point = (0.5, 0.4)
    cursor_left: float = 0.0
    open_hands: list[str] = []
    barrel: bool = False  # clicks shoot, as at fish in a barrel

    def act(self, inputs: Inputs, aspect: float) -> list[Point]:
        """Return the places that were clicked, or where a hand closed."""
        controls, places = inputs.seat(), list(inputs.clicks)
        if steer := controls.axes.get("steer"):
            x = self.cursor[0] + steer[0] * CURSOR_SPEED * DT / aspect
            y = self.cursor[1] + steer[1] * CURSOR_SPEED * DT
            self.cursor, self.cursor_left = (min(max(x, 0), 1), min(max(y, 0), 1)), CURSOR_SECONDS
        elif self.cursor_left:
            self.cursor_left = max(self.cursor_left - DT, 0)
        if "feed" in controls.pressed and not places:
            pointer = None if self.cursor_left else controls.pointers.get("cursor")
            places.append(pointer or self.cursor)
        if inputs.people or self.open_hands:
            places += self._closings(inputs, aspect)
        self.away = 0.0 if places or controls.pressed else self.away + DT
        return places

    def _closings(self, inputs: Inputs, aspect: float) -> list[Point]:
        """A hand that arrives closed has made no gesture."""
        were_open, self.open_hands, closed = self.open_hands, [], []
        for name, hand in named_hands(without_hanging_hands(inputs.people, aspect)):
            if not hand.closed:
                self.open_hands.append(name)
            elif name in were_open:
                closed.append((hand.x, hand.y))
        return closed
