"""A bot has one hand, under the same rules as a tracked one, and sees only what is on screen."""

import math
from typing import NamedTuple

import numpy as np

from pondlight.core.inputs import Controls, Point
from pondlight.core.world import DT
from pondlight.game.bots import SeatBot
from pondlight.scenes.frenzy import arena
from pondlight.scenes.frenzy.arena import FLOOR, SURFACE, lengths
from pondlight.scenes.frenzy.world import Frenzy


class Skill(NamedTuple):
    rest: float  # seconds between punches
    travel: float  # metres a second
    swing: float
    wobble: float  # metres by which it misjudges a fish
    care: float  # how much it minds its own fish being in the way


SKILLS = {
    "easy": Skill(rest=2.8, travel=3.2, swing=9.0, wobble=0.34, care=0.4),
    "medium": Skill(rest=1.5, travel=4.5, swing=11.5, wobble=0.2, care=1.5),
    "hard": Skill(rest=0.45, travel=5.0, swing=14.0, wobble=0.08, care=2.5),
}
WIND_UP, FOLLOW_THROUGH = 1.05, 2.5  # metres under the fish, and the length of the swing
PATIENCE = 2.5  # seconds of chasing one fish


class FrenzyBot(SeatBot):
    """It rests, picks a fish, gets under it and swings."""

    def set_up(self) -> None:
        self._hand: Point = (2.0 + 12 * self.seat, FLOOR - 0.4)
        self._prey: int | None = None
        self._swing_to: Point | None = None
        self._wait = self._error = 0.0

    def play(self, world: Frenzy) -> Controls:
        skill = SKILLS[world.settings.level(self.seat)]
        self._wait -= DT
        if world.phase != "play":
            self._prey = self._swing_to = None
            self._move((2.0 + 12 * self.seat, 7.6 + 0.2 * math.sin(3 * world.time)), skill.travel)
        elif self._swing_to:
            if self._move(self._swing_to, skill.swing):
                self._swing_to, self._wait = None, skill.rest * self.rng.uniform(0.6, 1.4)
        elif self._prey is not None:
            self._stalk(world, self._prey, skill)
        elif self._wait > 0:
            self._move((self._hand[0], FLOOR - 0.5), 0.6 * skill.travel)
        else:
            self._choose(world, skill)
        return Controls(pointers={"hand": arena.to_stage(*self._hand, world.aspect)})

    def _choose(self, world: Frenzy, skill: Skill) -> None:
        """The best fish is near, high in the water, and clear of the bot's own."""
        schools = world.schools
        rows = np.flatnonzero(schools.alive & (schools.seats != self.seat))
        costs = 0.3 * lengths(schools.positions[rows] - np.array(self._hand, np.float32))
        costs += schools.positions[rows, 1] + 9 * (schools.dazed[rows] > 0)
        best = np.argsort(costs, kind="stable")[:16]
        own = schools.positions[schools.alive & (schools.seats == self.seat)]
        gaps = abs(schools.positions[rows[best], None] - own)
        in_the_way = ((gaps[..., 0] < 0.9) & (gaps[..., 1] < 1.5)).sum(axis=1)
        self._prey = int(rows[best[np.argmin(costs[best] + skill.care * in_the_way)]])
        self._wait, self._error = PATIENCE, self.rng.normal(0, skill.wobble)

    def _stalk(self, world: Frenzy, prey: int, skill: Skill) -> None:
        schools = world.schools
        if not schools.alive[prey] or self._wait <= 0 or schools.positions[prey, 1] < SURFACE:
            self._prey, self._wait = None, 0.0
            return
        x, y = (schools.positions[prey] + 0.12 * schools.velocities[prey]).tolist()
        if self._move(arena.in_water((x + self._error, y + WIND_UP)), skill.travel):
            top = max(self._hand[1] - FOLLOW_THROUGH, SURFACE)
            self._prey, self._swing_to = None, (self._hand[0], top)

    def _move(self, to: Point, speed: float) -> bool:
        """Return whether the hand has got there."""
        (x, y), distance = self._hand, math.dist(self._hand, to)
        share = min(speed * DT / max(distance, 1e-9), 1.0)
        self._hand = x + (to[0] - x) * share, y + (to[1] - y) * share
        return share == 1.0
