"""A player's cursor. Holding it on an animal makes an accusation."""

import math

from pondlight.core.inputs import Controls
from pondlight.core.world import DT
from pondlight.game.cursor import Cursor
from pondlight.scenes.odd_one_out.layout import Layout
from pondlight.scenes.odd_one_out.pointing import Pointing

STEERING = 7.5  # units of the set a second, by keys or stick
BUTTON_SECONDS = 0.8
RESTING = 0.6  # units of the set that a holding hand may drift
SHOWN_SECONDS = 4.0  # after a body's seat last used a pad or the mouse


class AccusingCursor(Cursor):
    def __init__(self, seat: int) -> None:
        super().__init__((0.35 + 0.1 * seat, 0.95), (0.02, 0.03, 0.98, 0.97), button="accuse")
        self.shown = False
        self.on: int | None = None  # the animal under it
        self.held = 0.0  # at 1, it accuses
        self._spent = False  # it has accused, and must let go or move on first
        self._rest, self._idle = self.at, math.inf

    def hide(self) -> None:
        self.shown, self.on, self.held = False, None, 0.0

    def point(self, controls: Controls, hand: Pointing | None, layout: Layout, hold: float) -> None:
        """Follow a hand if one points, or else the seat's devices. `hold` is a hand's seconds."""
        aim = hand.aim if hand else None
        self.steer(controls, (STEERING * layout.unit / layout.aspect, STEERING * layout.unit))
        pressing = self.down
        self._idle = 0.0 if self.push or self.pointed or pressing else self._idle + DT
        if aim:
            self.at = layout.among_animals(aim)
        self.shown = bool(aim) or not hand or self._idle < SHOWN_SECONDS
        before, self.on = self.on, layout.pick(self.at, self.on) if self.shown else None
        drift = math.hypot((self.at[0] - self._rest[0]) * layout.aspect, self.at[1] - self._rest[1])
        if drift > RESTING * layout.unit:
            self._rest, self.held = self.at, self.held * (1 if pressing else 0.3)
        resting = bool(aim and hand and hand.sure)
        if self.on != before or self.on is None:
            self.held, self._spent = 0.0, self._spent and pressing
        elif not (pressing or resting):
            self.held, self._spent = max(self.held - 3 * DT, 0.0), self._spent and bool(aim)
        elif not self._spent:
            self.held += DT / (BUTTON_SECONDS if pressing else hold)

    def accusation(self) -> int | None:
        """Return the animal that has been held for long enough, once."""
        if self.held < 1:
            return None
        self.spend()
        return self.on

    def spend(self) -> None:
        self.held, self._spent = 0.0, True
