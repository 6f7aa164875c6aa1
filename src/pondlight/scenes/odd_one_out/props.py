"""What shows the state of play on stage: mats that light up, hats, a crown and confetti."""

import math
from collections.abc import Iterator

import numpy as np

from pondlight.gfx.toon.shapes import COLOR, Model, posed, turned
from pondlight.scenes.odd_one_out.layout import Layout
from pondlight.scenes.odd_one_out.pose import Floats
from pondlight.scenes.odd_one_out.theatre import PAINTS
from pondlight.scenes.odd_one_out.troupe import ANIMALS, COUNT
from pondlight.scenes.odd_one_out.world import OddOneOut
from pondlight.ui.match import SEAT_COLORS

FLAKES, BURST_SECONDS = 90, 2.2


class Props:
    def __init__(self, world: OddOneOut) -> None:
        self._world = world
        mat, hat, crown, flakes = Model(), Model(), Model(), Model()
        mat.ball("eca47c", (0, 0, 0.05), (0.82, 0.035, 0.72), ink=False)
        hat.limb("ffffff", (0, 0.42, 0.1), (0, 0.9, 0.1), 0.22, 0.03)
        hat.ball("fff4e0", (0, 0.95, 0.1), 0.085)
        for n in range(7):
            x, z = math.sin(math.tau * n / 7), math.cos(math.tau * n / 7)
            tip = (0.33 * x, 0.86, 0.33 * z)
            crown.limb("ffd040", (0.22 * x, 0.56, 0.22 * z), tip, 0.125, 0.025)
            crown.ball("ff7468", tip, 0.055, gloss=0.6)
        for n in range(FLAKES):
            flakes.ball(
                PAINTS[n % len(PAINTS)], (0, 0, 0), (0.11, 0.065, 0.02), ink=False, glow=0.8
            )
        self._mats = np.repeat(mat.blobs, COUNT, axis=0)
        self._hat, self._crown, self._flakes = hat.blobs, crown.blobs, flakes.blobs
        self._chance = np.random.default_rng(0).uniform(-1, 1, (FLAKES, 3))

    def sizes(self, time: float) -> Floats:
        """An animal swells while it is held, and wobbles at the verdict."""
        sizes = np.ones(COUNT)
        for player in self._world.players.values():
            if (on := player.cursor.on) is not None:
                sizes[on] = max(sizes[on], 1.03 + 0.09 * player.cursor.held)
        for verdict in self._world.verdicts[-4:]:
            age = min(max(time - verdict.time, 0), 3)
            wobble = 0.2 * math.exp(-4 * age) * math.cos(16 * age)
            sizes[ANIMALS.index(verdict.details["animal"])] += wobble
        return sizes

    def blobs(self, layout: Layout, turns: Floats, heads: Floats, time: float) -> Iterator[Floats]:
        world = self._world
        yield self._lit_mats(layout)
        for animal, seat in world.unmasked.items():
            hat = self._hat.copy()
            hat[0, COLOR, :3] = SEAT_COLORS[seat][:3]
            yield posed(self._crown if seat == world.winner else hat, turns[animal], heads[animal])
        for verdict in world.verdicts[-4:]:
            if verdict.name != "wrong" and (age := time - verdict.time) < BURST_SECONDS:
                spot = layout.spots[ANIMALS.index(verdict.details["animal"])]
                yield self._burst(spot, max(age, 0))
        if world.winner is not None:
            yield self._shower(layout, world.phase_time)

    def _lit_mats(self, layout: Layout) -> Floats:
        world, mats = self._world, posed(self._mats, np.eye(3), layout.spots)
        pointed = {one.cursor.on: seat for seat, one in world.players.items()}
        owners = world.chorus if world.phase == "lobby" else pointed | world.unmasked
        for animal, seat in owners.items():
            if animal is not None:
                mats[animal, COLOR] = *SEAT_COLORS[seat][:3], 0.4
        return mats

    def _burst(self, spot: Floats, age: float) -> Floats:
        ways = self._chance / np.linalg.norm(self._chance, axis=1, keepdims=True)
        flown = ways * (2.2, 2.0, 0.5) * (1 - math.exp(-5 * age))
        size = min((BURST_SECONDS - age) / 0.5, 1) + 0.01
        return self._tumbling(spot + flown + (0, 1.9 - 0.5 * age**2, 1), age, size)

    def _shower(self, layout: Layout, age: float) -> Floats:
        x, start, pace = self._chance.T
        fallen = (age * (0.36 + 0.08 * pace) - (start + 1) / 2).clip(0) % 1
        x = x * layout.aspect + 0.04 * np.sin(3 * age + 9 * start)
        screen = np.column_stack([x, 1.1 - 2.2 * fallen]) * layout.half_height
        return self._tumbling(
            layout.focus + screen @ layout.camera.axes[:2] + 4 * layout.camera.axes[2], age, 1
        )

    def _tumbling(self, places: Floats, age: float, size: float) -> Floats:
        roll, pitch, yaw = (self._chance * (4 + 7 * age)).T
        return posed(self._flakes, size * turned(roll, pitch, yaw), places)
