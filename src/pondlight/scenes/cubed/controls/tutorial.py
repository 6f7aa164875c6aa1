"""A practice run that brings in one mechanic at a time."""

from collections.abc import Callable

from pondlight.core.world import DT
from pondlight.game.tutorial import Lesson, Tutorial
from pondlight.scenes.cubed.rules.run import Run
from pondlight.scenes.cubed.rules.tiles import LID

PRAISE_SECONDS, SNEAK_SECONDS = 0.9, 2.5
LESSONS = (
    Lesson("paint", ("has_painted",), about=("move",)),
    Lesson("jump", ("has_climbed",), about=("jump",)),
    Lesson("look", ("is_looking",), about=("orbit", "look")),
    Lesson("turn", ("turned",), about=("grab", "aim", "turn_left", "turn_right")),
    Lesson("step_off", ("is_on_a_side",), about=("move",)),
    Lesson("corner", ("cornered",), about=("move", "jump")),
    Lesson("flip", ("flipped",), about=("flip",)),
    Lesson("sneak", ("has_sneaked",), about=("sneak", "move")),
    Lesson("hide", ("lost",), about=("move",)),
)


class Practice(Tutorial):
    def __init__(self, run: Run, emit: Callable[..., None]) -> None:
        super().__init__(LESSONS, PRAISE_SECONDS)
        self._run, self._emit, run.practice = run, emit, True
        self._sneaked = 0.0

    def watch(self, looking: bool) -> None:
        run, player = self._run, self._run.player
        if self.has_come_to("sneak"):
            self._sneaked += DT * (player.sneaking and player.speed > 1)
            if not run.guards.here and not run.turn:
                self._emit("guard_arrived", guard=run.guards.spawn(player.face).number)
        signs = {
            "has_painted": run.paint.count >= 8,
            "has_climbed": run.paint.on[len(run.cube.kinds) :, LID].any(),
            "is_looking": looking,
            "is_on_a_side": not player.on_top,
            "has_sneaked": self._sneaked > SNEAK_SECONDS,
        }
        for sign in (sign for sign, holds in signs.items() if holds):
            self.hear(sign)
        if lesson := self.step():
            self._emit("learnt", lesson=lesson.id)
