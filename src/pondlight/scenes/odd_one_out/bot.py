"""A player for the demonstration. It knows only what is on screen, so it is often wrong."""

import math

import numpy as np

from pondlight.core.inputs import Controls
from pondlight.core.world import DT
from pondlight.game.bots import SeatBot
from pondlight.scenes.odd_one_out.characters import COUNT
from pondlight.scenes.odd_one_out.layout import layout_for
from pondlight.scenes.odd_one_out.world import OddOneOut


class OddBot(SeatBot):
    """Looks the animals over for a while, and then accuses whichever has been stillest."""

    def set_up(self) -> None:
        self._suspect, self._look, self._patience = 0, 0.0, 0.0
        self._liveliness = np.zeros(COUNT)
        self._before = np.zeros(1)

    def play(self, world: OddOneOut) -> Controls:
        me, poses = world.players.get(self.seat), world.characters.poses
        if world.phase != "play" or not me or me.human:
            self._look, self._patience, self._before = 0.0, self.rng.uniform(6, 32), poses
            return Controls()
        self._liveliness += np.abs(poses - self._before).sum(axis=(1, 2)) - DT * self._liveliness
        self._before, self._patience, self._look = poses, self._patience - DT, self._look - DT
        known = {*world.cleared, *world.unmasked}
        if self._patience < -4 or (self._patience < 0 and self._suspect in known):
            self._patience = self.rng.uniform(4, 14)
        if self._look <= 0:
            unknown = [n for n in range(COUNT) if n not in known]
            few = self.rng.permutation(unknown)[:3].tolist()
            self._suspect = min(few, key=lambda n: self._liveliness[n])
            self._look = self.rng.uniform(1.5, 3.5)
        layout = layout_for(world.aspect)
        beside = 0.55 * np.array([self.seat % 2 - 0.5, self.seat // 2 - 0.2])
        away = (layout.chests[self._suspect] - me.cursor.at) * (world.aspect, 1) / layout.unit
        x, y = ((away + beside) / max(math.hypot(*(away + beside)), 1.6)).tolist()
        sure = self._patience < 0 and me.cursor.on == self._suspect and math.hypot(x, y) < 0.2
        self._look += DT * sure
        return Controls(held=frozenset(["accuse"] if sure else []), axes={"steer": (x, y)})
