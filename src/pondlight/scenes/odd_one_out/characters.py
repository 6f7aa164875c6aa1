"""The ten characters. Players and films get the same smoothing here, so they look alike."""

from collections.abc import Mapping

import numpy as np

from pondlight.core.messages import N_all
from pondlight.core.world import DT
from pondlight.game.maths import toward
from pondlight.scenes.odd_one_out.playback import FilmLibrary, Playback, clips_of
from pondlight.scenes.odd_one_out.pose import LEGS, REST, TICK, Floats, blend, legs_under

ANIMALS = N_all("Rabbit", "Bear", "Frog", "Cat", "Elephant", "Duck", "Fox", "Pig", "Panda", "Lion")
COUNT = len(ANIMALS)

SLACK = 0.05  # a change smaller than this is taken for a camera's noise
FIDGET = np.array([0.012, 0.008, 0.02, *[0.028] * 4, *[0.012] * 4])[:, None]  # in a tick, by part
RESTLESSNESS = 0.4, 1.6  # dealt afresh each round, so that a calm character proves nothing
SMOOTHING_SECONDS = 0.045  # for each of two stages


class Characters:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self.library = rng, FilmLibrary()
        self.playbacks = [Playback(rng) for _ in ANIMALS]
        self.poses = np.tile(REST, (COUNT, 1, 1))
        self._held, self._goal, self._halfway = (self.poses.copy() for _ in range(3))
        self._fidget = np.zeros_like(self.poses)
        self._own_legs, self._restless = 0.0, np.ones((COUNT, 1, 1))

    def cut(self) -> None:
        """Start every character on a new clip, which hides a change in who is who."""
        for playback in self.playbacks:
            playback.seconds = 0.0
        self._restless = self._rng.uniform(*RESTLESSNESS, (COUNT, 1, 1))

    def play_tick(self) -> Floats:
        """Advance every playback by a tick. A player's character has one too, as a fallback."""
        for playback in self.playbacks:
            if playback.age >= playback.seconds:
                playback.cut(*self.library.choose(self._rng, clips_of(self.playbacks)))
        return np.array([playback.next() for playback in self.playbacks])

    def set_poses(self, replayed: Floats, acted: Mapping[int, Floats], legs_seen: bool) -> None:
        """Take this tick's poses. Unless every player's legs are seen, nobody keeps their own."""
        poses = np.array([acted.get(n, pose) for n, pose in enumerate(replayed)])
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
