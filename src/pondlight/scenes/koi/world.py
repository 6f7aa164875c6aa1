"""The pond's rules, in the order that they apply."""

from typing import Any

import numpy as np

from pondlight.core.inputs import Controls, Inputs
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import World
from pondlight.flock import Flock
from pondlight.game import stances
from pondlight.scenes.koi import course, swimming
from pondlight.scenes.koi.figures import FigureSet
from pondlight.scenes.koi.orbit import Orbit
from pondlight.scenes.koi.pond import Pond, Records, Vector
from pondlight.scenes.koi.settings import LONGEST_TRAIL, KoiSettings
from pondlight.scenes.koi.shoals import SAMPLE, SHOALS, Shoals, koi_length, new_koi
from pondlight.scenes.koi.year import Year

SEPARATION, ALIGNMENT, COHESION = 0.16, 0.12, 0.025  # the Flock's weights at "normal"
SETTLING_STEPS = 45  # taken before time starts, so that the first frame shows shoals


class KoiPond(World[KoiSettings]):
    """Row i of `koi` and of the `flock`'s arrays is the koi whose id is i."""

    def __init__(
        self, settings: KoiSettings, seed: int = 1, aspect: float = DEFAULT_ASPECT
    ) -> None:
        super().__init__(settings, seed, aspect)
        self.pond, self.year = Pond.under(aspect), Year(settings.season)
        self.orbit, self.figures = Orbit(aspect, settings.top_down), FigureSet(settings.player)
        self.shoals, self.koi = Shoals(self.rng, self.pond), new_koi(0, 0, self.rng)
        nobody = np.empty((0, 3))
        self.flock = Flock(nobody, nobody, self.pond, edges="wrap", threads=1)
        self.wrapped = self.burst = np.empty(0, np.intp)  # the koi that did so in the last step
        colliders = self.figures.colliders(self.pond)
        self.shoals.plan(0, colliders, settings.fish)
        self.follow_settings()
        for step in range(SETTLING_STEPS):
            self.swim(colliders, step)
        self.koi["glow"], self.koi["age"] = 1, LONGEST_TRAIL

    def step(self, inputs: Inputs) -> None:
        controls = inputs.seat()
        self.turn_the_year(controls)
        self.move_the_camera(controls)
        self.follow_settings()
        colliders = self.move_figures(inputs)
        self.swim(colliders, self.steps)
        self.burst_into_petals(colliders)

    def turn_the_year(self, controls: Controls) -> None:
        year, length = self.year, self.settings.season_length
        over = 0 < length <= year.seconds and self.settings.season == year.season
        if over or "season" in controls.pressed:
            self.settings = self.settings.changed({"season": year.next_season})
        if self.settings.season != year.season:
            year.turn_to(self.settings.season)
            self.emit("season", season=year.season)
        year.pass_time()

    def move_the_camera(self, controls: Controls) -> None:
        if "top_down" in controls.pressed:
            self.settings = self.settings.changed({"top_down": not self.settings.top_down})
        if not self.settings.top_down:  # a projection must stay lined up with its floor
            self.orbit.handle_controls(controls, self.aspect, self.pond)
        played = controls.held or controls.axes or controls.dials or self.figures.people
        self.orbit.drift(self.settings.drift and not played)
        self.orbit.glide(self.aspect, self.settings.top_down)

    def follow_settings(self) -> None:
        settings, flock = self.settings, self.flock
        if (pond := Pond.under(self.aspect)) != self.pond:
            flock.positions *= np.divide(pond, self.pond)
            self.pond = flock.size = pond
        if settings.fish < len(self.koi):
            self.koi = self.koi[: settings.fish].copy()
            flock.keep(np.arange(settings.fish))
        elif settings.fish > len(self.koi):
            self.add_koi(settings.fish - len(self.koi))
        self.koi_length = koi_length(settings.fish)
        flock.max_speed, flock.max_force = settings.speed, settings.force
        flock.separation_radius = settings.separation_radius * self.koi_length
        flock.neighbor_radius = settings.neighbor_radius * self.koi_length
        flock.separation = SEPARATION * settings.separation
        flock.alignment = ALIGNMENT * settings.alignment
        flock.cohesion = COHESION * settings.cohesion

    def add_koi(self, count: int) -> None:
        """New koi fade in beside others of their shoal, or with none to join, in its lane."""
        koi, rounds = new_koi(len(self.koi), count, self.rng), len(self.koi) // SHOALS
        if rounds:
            mates = koi["shoal"] + SHOALS * self.rng.integers(rounds, size=count)
            near = self.rng.normal(0, (0.3, 0.01, 0.3), (count, 3))
            places = (self.flock.positions[mates] + near) % self.pond
            velocities = self.flock.velocities[mates]
        else:
            places, velocities = self.shoals.place(koi, self.pond, self.settings.flee_radius)
            velocities *= self.settings.speed
        koi["desired"] = velocities
        self.flock.add(places, velocities, koi["shoal"])
        self.koi = np.concatenate([self.koi, koi], dtype=koi.dtype)

    def move_figures(self, inputs: Inputs) -> Records:
        figures, settings, shot = self.figures, self.settings, self.orbit.shot
        if figures.walk(inputs.seat(), shot, self.pond, settings.player):
            self.orbit.follow(figures.player.place, self.aspect)
        everyone = stances.everyone(inputs, self.aspect)
        for event, name in figures.follow(
            everyone, shot, self.pond, self.aspect, settings.top_down
        ):
            self.emit(event, figure=name)
        return figures.colliders(self.pond)

    def swim(self, colliders: Records, step: int) -> None:
        koi, pond, settings = self.koi, self.pond, self.settings
        places, velocities = self.flock.positions, self.flock.velocities
        limits = swimming.Limits(settings.speed, settings.force, settings.flee_radius)
        plans = self.shoals.plan(self.time, colliders, settings.fish)
        course.find_middles(koi[:SAMPLE], places, plans, pond)
        course.choose_courses(koi, places, plans, colliders, pond, limits, settings.cohesion, step)
        forces = self.flock.steering()
        swimming.flee(koi, places, velocities, forces, colliders, pond, limits)
        swimming.keep_course(koi, velocities, forces, limits)
        self.wrapped = swimming.swim(koi, places, velocities, forces, pond, limits)

    def burst_into_petals(self, colliders: Records) -> None:
        self.burst, by, returned = swimming.brush(
            self.koi, self.flock.positions, colliders, self.pond
        )
        if len(by):
            for name, count in zip(self.figures.present, np.bincount(by).tolist(), strict=False):
                if count:
                    self.emit("burst", figure=name, fish=count)
        if returned:
            self.emit("returned", fish=returned)

    def state(self) -> dict[str, Any]:
        shot, away = self.orbit.shot, (self.koi["away"] > 0).tolist()
        places = self._shares(self.flock.positions.astype(float))
        return {
            "stats": {"alive": len(away) - sum(away), "petals": sum(away)}
            | {"figures": len(self.figures.present), "season": self.year.season},
            "camera": {name: round(float(it), 4) for name, it in shot._asdict().items()},
            "figures": [
                {"name": name, **self._shares(it.place[None] + self.pond.middle)[0]}
                | {"still": it.calm == 1}
                for name, it in self.figures.present.items()
            ],
            "fish": [{"id": id, **place} for id, place in enumerate(places) if not away[id]],
        }

    def _shares(self, places: Vector) -> list[dict[str, float]]:
        """As seen from above: x across, y toward the first view, and z up."""
        rows = (places / self.pond).clip(0, 1).round(4).tolist()
        return [{"x": x, "y": z, "z": y} for x, y, z in rows]
