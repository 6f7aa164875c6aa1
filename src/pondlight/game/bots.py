"""What bots share. A bot plays a seat through the same `Controls` as a person."""

from collections.abc import Iterable, Iterator

import numpy as np

from pondlight.core.inputs import Controls
from pondlight.core.world import DT

Script = Iterator[Controls]  # what a bot does, a step at a time


class SeatBot:
    """Subclass it and write `play`. Its own generator leaves the world's undisturbed."""

    def __init__(self, seat: int, seed: int) -> None:
        self.seat, self.rng = seat, np.random.default_rng([seed, seat])
        self.set_up()

    def set_up(self) -> None:
        """Make whatever the bot keeps from step to step."""


def press(button: str, held: bool = False) -> Controls:
    return Controls(frozenset({button}), frozenset({button} if held else ()))


def wait(seconds: float, held: Iterable[str] = ()) -> Script:
    return iter([Controls(held=frozenset(held))] * round(seconds / DT))
