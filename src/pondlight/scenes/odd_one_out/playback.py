"""Plays clips of films for a character, blended together. No two characters share a clip."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pondlight.scenes.odd_one_out.films import MOST_FILMS, Film
from pondlight.scenes.odd_one_out.motion_style import MotionStyle, signature
from pondlight.scenes.odd_one_out.moves import Improviser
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

    def signature(self, seconds: float) -> Floats:
        return signature(self.film.stretch(self.time + np.arange(0, seconds, TICK)))


class FilmLibrary:
    """The stored films, and the styles of this round's players, which clips are chosen to match."""

    def __init__(self) -> None:
        self.films: list[Film] = []
        self.styles: Sequence[MotionStyle] = ()

    def add(self, films: Iterable[Film]) -> None:
        self.films = [*self.films, *films][-MOST_FILMS:]

    def choose(
        self, rng: np.random.Generator, playing: Sequence[Clip]
    ) -> tuple[Clip | Improviser, float]:
        """Return something to play, and for how long. With no film free, it is made up."""
        style = self.styles[int(rng.integers(len(self.styles)))] if self.styles else MotionStyle()
        seconds, least = rng.uniform(SHORTEST_CLIP, LONGEST_CLIP), SHORTEST_CLIP + BLEND_SECONDS
        films = [
            film for film in self.films if film.acting == style.acting and film.seconds > least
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
            return Improviser(rng, style), seconds
        if not style.known:
            return free[0]
        # Films may be of other people, in other light: take the stretch most like this player.
        goal = signature(style.recent)
        return min(free, key=lambda one: np.abs(one[0].signature(one[1]) - goal).sum())


class Playback:
    def __init__(self, rng: np.random.Generator) -> None:
        self.now: Clip | Improviser = Improviser(rng, MotionStyle())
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


def clips_of(playbacks: Iterable[Playback]) -> list[Clip]:
    return [
        clip
        for playback in playbacks
        for clip in (playback.now, playback.before)
        if isinstance(clip, Clip)
    ]
