"""Each character's reel: stretches of films, one blending into the next, never two in step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pondlight.scenes.odd_one_out.films import MOST_FILMS, Film
from pondlight.scenes.odd_one_out.manner import Manner, texture
from pondlight.scenes.odd_one_out.mime import Improviser
from pondlight.scenes.odd_one_out.pose import TICK, Floats, blend, mirrored

BLEND_SECONDS = 0.8
SHORTEST_CLIP, LONGEST_CLIP = 3.0, 12.0
APART_SECONDS = 3.0  # between two characters in the same film
TRIES = 12


@dataclass
class Clip:
    film: Film
    time: float
    other_side: bool

    def next(self) -> Floats:
        self.time += TICK
        pose = self.film.at(self.time)
        return mirrored(pose) if self.other_side else pose

    def texture(self, seconds: float) -> Floats:
        return texture(self.film.stretch(self.time + np.arange(0, seconds, TICK)))


class Archive:
    """The films that there are, and how this round's players act, which reels should match."""

    def __init__(self) -> None:
        self.films: list[Film] = []
        self.manners: Sequence[Manner] = ()

    def add(self, films: Iterable[Film]) -> None:
        self.films = [*self.films, *films][-MOST_FILMS:]

    def choose(
        self, rng: np.random.Generator, playing: Sequence[Clip]
    ) -> tuple[Clip | Improviser, float]:
        """Return something to play, and for how long. With no film free, it is made up."""
        manner = self.manners[int(rng.integers(len(self.manners)))] if self.manners else Manner()
        seconds, least = rng.uniform(SHORTEST_CLIP, LONGEST_CLIP), SHORTEST_CLIP + BLEND_SECONDS
        films = [
            film for film in self.films if film.acting == manner.acting and film.seconds > least
        ]
        free: list[tuple[Clip, float]] = []
        for _ in range(TRIES if films else 0):
            film = films[rng.integers(len(films))]
            # On a whole tick: between two frames, a film would be smoother than its player was.
            start = TICK * int(rng.uniform(0, film.seconds - least) / TICK)
            if all(c.film is not film or abs(c.time - start) > APART_SECONDS for c in playing):
                clip = Clip(film, start, rng.random() < 0.5)
                free.append((clip, min(seconds, film.seconds - start - BLEND_SECONDS)))
        if not free:
            return Improviser(rng, manner), seconds
        if not manner.known:
            return free[0]
        # Films may be of other people, in other light: take the stretch most like this player.
        goal = texture(manner.recent)
        return min(free, key=lambda one: np.abs(one[0].texture(one[1]) - goal).sum())


class Reel:
    def __init__(self, rng: np.random.Generator) -> None:
        self.now: Clip | Improviser = Improviser(rng, Manner())
        self.before: Clip | Improviser | None = None
        self.age = self.seconds = 0.0

    def cut(self, to: Clip | Improviser, seconds: float) -> None:
        self.before, self.now, self.age, self.seconds = self.now, to, 0.0, seconds

    def next(self) -> Floats:
        self.age += TICK
        if self.age >= BLEND_SECONDS:
            self.before = None
        pose = self.now.next()
        return blend(self.before.next(), pose, self.age / BLEND_SECONDS) if self.before else pose


def clips_of(reels: Iterable[Reel]) -> list[Clip]:
    return [clip for reel in reels for clip in (reel.now, reel.before) if isinstance(clip, Clip)]
