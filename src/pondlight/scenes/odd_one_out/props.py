"""What shows the state of play on stage: mats that light up, hats, a crown and confetti."""

import math
from collections.abc import Iterator

import numpy as np

from pondlight.gfx.particles import Confetti
from pondlight.gfx.toon.shapes import COLOR, Model, posed
from pondlight.scenes.odd_one_out import ANIMALS
from pondlight.scenes.odd_one_out.characters import COUNT
from pondlight.scenes.odd_one_out.layout import Layout
from pondlight.scenes.odd_one_out.pose import Floats
from pondlight.scenes.odd_one_out.theatre import PAINTS
from pondlight.scenes.odd_one_out.world import VERDICTS, OddOneOut
from pondlight.ui.match import SEAT_COLORS


class Props:
    def __init__(self, world: OddOneOut) -> None:
        self._world = world
        mat, hat, crown = Model(), Model(), Model()
        mat.ball("eca47c", (0, 0, 0.05), (0.82, 0.035, 0.72), ink=False)
        hat.limb("ffffff", (0, 0.42, 0.1), (0, 0.9, 0.1), 0.22, 0.03)
        hat.ball("fff4e0", (0, 0.95, 0.1), 0.085)
        for n in range(7):
            x, z = math.sin(math.tau * n / 7), math.cos(math.tau * n / 7)
            tip = (0.33 * x, 0.86, 0.33 * z)
            crown.limb("ffd040", (0.22 * x, 0.56, 0.22 * z), tip, 0.125, 0.025)
            crown.ball("ff7468", tip, 0.055, gloss=0.6)
        self._mats = np.repeat(mat.blobs, COUNT, axis=0)
        self._hat, self._crown, self.confetti = hat.blobs, crown.blobs, Confetti(PAINTS)

    def sizes(self, time: float, wobbles: bool) -> Floats:
        """An animal swells while it is held, and wobbles at the verdict."""
        sizes = np.ones(COUNT)
        for player in self._world.players.values():
            if (on := player.cursor.on) is not None:
                sizes[on] = max(sizes[on], 1.03 + 0.09 * player.cursor.held)
        for verdict in self._world.recent(3, *VERDICTS) if wobbles else ():
            age = max(time - verdict.time, 0)
            wobble = 0.2 * math.exp(-4 * age) * math.cos(16 * age)
            sizes[ANIMALS.index(verdict.details["animal"])] += wobble
        return sizes

    def blobs(self, layout: Layout, turns: Floats, heads: Floats) -> Iterator[Floats]:
        world = self._world
        yield self._lit_mats(layout)
        for animal, seat in world.unmasked.items():
            hat = self._hat.copy()
            hat[0, COLOR, :3] = SEAT_COLORS[seat][:3]
            yield posed(self._crown if seat == world.winner else hat, turns[animal], heads[animal])

    def flakes(self, layout: Layout, time: float) -> Iterator[Floats]:
        world = self._world
        yield from self.confetti.bursts(time, layout.spots)
        if world.winner is not None:
            yield self.confetti.shower(world.phase_time, layout.camera, layout.focus, layout.half)

    def _lit_mats(self, layout: Layout) -> Floats:
        world, mats = self._world, posed(self._mats, np.eye(3), layout.spots)
        pointed = {one.cursor.on: seat for seat, one in world.players.items()}
        pointed |= {one.spoken.animal: seat for seat, one in world.players.items()}
        owners = world.lobby_owners if world.phase == "lobby" else pointed | world.unmasked
        for animal, seat in owners.items():
            if animal is not None:
                mats[animal, COLOR] = *SEAT_COLORS[seat][:3], 0.4
        return mats
