"""The demonstration: plays each stage's own solution with a pad's stick and buttons."""

import math

import numpy as np

from pondlight.core.inputs import Controls, Point
from pondlight.core.world import DT
from pondlight.game.bots import Script, SeatBot, press, wait
from pondlight.game.maths import clamp
from pondlight.game.vectors import heading
from pondlight.scenes.orbs.modules.panels import Mirror
from pondlight.scenes.orbs.screen_hand import AIMING_PACE, FREE_PACE
from pondlight.scenes.orbs.space import Space
from pondlight.scenes.orbs.stage import Throw, Turn
from pondlight.scenes.orbs.world import Orbs

GRAB = frozenset({"grab"})
ADMIRING_SECONDS = 4.5  # longer than a film lingers on a result


class OrbsBot(SeatBot):
    _space: Space | None = None

    def play(self, world: Orbs) -> Controls:
        if world.space is not self._space:
            self._world, self._space, self._moves = world, world.space, self._attempt()
        return next(self._moves, Controls())

    def _attempt(self) -> Script:
        world = self._world
        yield from wait(self.rng.uniform(0.3, 0.8))
        for move in world.stage.solution:
            yield from self._turn(move) if isinstance(move, Turn) else self._throw(move)
        while not (world.space.calm or world.finished):
            yield Controls()
        yield from wait(ADMIRING_SECONDS)
        if not world.finished or world.index is None:
            yield press("restart")
            return
        yield from self._press("next")
        yield from wait(1.0)  # after the last stage, that leads to the list
        yield from self._press(0)

    def _press(self, does: str | int) -> Script:
        for key in self._world.keys:
            if key.does == does:
                yield from self._steer(key.middle(self._world.aspect))
                yield Controls(held=GRAB)

    def _turn(self, move: Turn) -> Script:
        world = self._world
        mirror = world.space.modules[move.mirror]
        assert isinstance(mirror, Mirror)
        while not world.space.calm:
            yield Controls()
        start, swing = mirror.turn, math.remainder(move.degrees - mirror.turn, 180)
        yield from self._steer(world.camera.point(mirror.handles[1]))
        for share in np.linspace(0, 1, 7).tolist():
            handle = mirror.place + heading(start + swing * share) * (mirror.length / 2)
            yield Controls(held=GRAB)
            yield from self._steer(world.camera.point(handle), GRAB)
        yield from wait(0.2)

    def _throw(self, move: Throw) -> Script:
        world = self._world
        dispenser = world.space.modules[move.dispenser]
        while not (dispenser.active or world.space.calm):
            yield Controls()
        yield from self._steer(world.camera.point(dispenser.place))
        yield Controls(held=GRAB)
        yield from self._steer(world.camera.point(move.aim), GRAB)
        yield from wait(0.1 if move.hurry else self.rng.uniform(0.5, 0.8), GRAB)
        while not move.is_due(world.space):
            yield Controls(held=GRAB)
        yield from wait(0.1)

    def _steer(self, to: Point, held: frozenset[str] = frozenset()) -> Script:
        cursor = self._world.cursor
        to = min(max(to[0], 0), 1), min(max(to[1], 0), 1)
        while math.dist(cursor.at, to) > 1e-6:
            aspect = self._world.aspect
            x, y = (to[0] - cursor.at[0]) * max(aspect, 1), (to[1] - cursor.at[1]) / min(aspect, 1)
            far, most = math.hypot(x, y), (AIMING_PACE if cursor.holding else FREE_PACE) * DT
            push = math.sqrt(min(far / most, 1)) / far  # the stick's pace goes by its square
            yield Controls(
                held=held, axes={"steer": (clamp(x * push, -1.0), clamp(y * push, -1.0))}
            )
