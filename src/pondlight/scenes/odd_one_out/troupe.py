"""The ten characters. Whatever moves one, it is sampled and smoothed here, and nowhere else."""

from collections.abc import Mapping

import numpy as np

from pondlight.core.world import DT
from pondlight.scenes.odd_one_out.pose import LEGS, REST, TICK, Floats, blend, legs_under, toward
from pondlight.scenes.odd_one_out.reels import Archive, Reel, clips_of

ANIMALS = ("Rabbit", "Bear", "Frog", "Cat", "Elephant", "Duck", "Fox", "Pig", "Panda", "Lion")
COUNT = len(ANIMALS)

SLACK = 0.05  # a change smaller than this is taken for a camera's noise
FIDGET = np.array([0.012, 0.008, 0.02, *[0.028] * 4, *[0.012] * 4])[:, None]  # in a tick, by part
RESTLESSNESS = 0.4, 1.6  # dealt afresh each round, so that a calm character proves nothing
SMOOTHING_SECONDS = 0.045  # for each of two stages


class Troupe:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self.archive = rng, Archive()
        self.reels = [Reel(rng) for _ in ANIMALS]
        self.poses = np.tile(REST, (COUNT, 1, 1))
        self._held, self._goal, self._halfway = (self.poses.copy() for _ in range(3))
        self._fidget = np.zeros_like(self.poses)
        self._own_legs, self._restless = 0.0, np.ones((COUNT, 1, 1))

    def cut(self) -> None:
        """Change every reel at once, to cover a change in who is who."""
        for reel in self.reels:
            reel.seconds = 0.0
        self._restless = self._rng.uniform(*RESTLESSNESS, (COUNT, 1, 1))

    def roll(self) -> Floats:
        """Play every reel for a tick. A player's character has one too, as an understudy."""
        for reel in self.reels:
            if reel.age >= reel.seconds:
                reel.cut(*self.archive.choose(self._rng, clips_of(self.reels)))
        return np.array([reel.next() for reel in self.reels])

    def direct(self, rolled: Floats, acted: Mapping[int, Floats], legs_seen: bool) -> None:
        """Take this tick's poses. Unless every player's legs are seen, nobody keeps their own."""
        poses = np.array([acted.get(n, pose) for n, pose in enumerate(rolled)])
        self._own_legs = toward(self._own_legs, legs_seen, TICK / 0.6)
        poses[:, LEGS] = blend(legs_under(poses), poses[:, LEGS], self._own_legs)
        change = poses - self._held
        far = np.linalg.norm(change, axis=-1, keepdims=True)
        self._held += change * (1 - SLACK / np.maximum(far, SLACK))
        # Nobody is ever quite still, so what is left of the noise is lost in this.
        self._fidget += self._restless * FIDGET * self._rng.normal(size=poses.shape)
        self._fidget *= 0.8
        self._goal = self._held + self._fidget

    def move(self) -> None:
        share = DT / (DT + SMOOTHING_SECONDS)
        self._halfway += share * (self._goal - self._halfway)
        self.poses = self.poses + share * (self._halfway - self.poses)
