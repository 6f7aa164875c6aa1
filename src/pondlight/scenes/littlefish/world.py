"""The school's rules, in the order that they apply."""

from typing import Any

import numpy as np

from pondlight.core.inputs import Inputs
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import World
from pondlight.flock import Flock, outlines
from pondlight.flock.body import Records
from pondlight.scenes.littlefish import curiosity, fright, route, swimming
from pondlight.scenes.littlefish.fish import KINDS, Vectors, new_fish
from pondlight.scenes.littlefish.settings import LittlefishSettings
from pondlight.scenes.littlefish.tank_size import TankSize
from pondlight.scenes.littlefish.visitors import Visitors

SEPARATION_RADIUS, NEIGHBOR_RADIUS, WALL_MARGIN = 1.1, 2.4, 1.6  # body lengths
SEPARATION, ALIGNMENT, COHESION = 1.4, 1.0, 0.42  # the Flock's weights at "normal"
SCHOOLING_SECONDS = 0.3  # turns the Flock's acceleration into a change of desired velocity
SETTLING_STEPS = 40  # taken before time starts, so that the first frame shows a school


class Littlefish(World[LittlefishSettings]):
    """Row i of `fish` and of the `flock`'s arrays is the fish whose id is i."""

    def __init__(
        self, settings: LittlefishSettings, seed: int = 1, aspect: float = DEFAULT_ASPECT
    ) -> None:
        super().__init__(settings, seed, aspect)
        self.tank = TankSize.holding(settings.fish, aspect)
        self.visitors = Visitors()
        self.fish = new_fish(0, 0, self.rng)
        nobody = np.empty((0, 3))
        self.flock = Flock(nobody, nobody, self.tank.size, SEPARATION_RADIUS, NEIGHBOR_RADIUS)
        self._route_start = self.rng.uniform(0, 1000)
        for _ in range(SETTLING_STEPS):
            self.step(Inputs())

    def step(self, inputs: Inputs) -> None:
        self.follow_settings()
        presences = self.notice_visitors(inputs)
        self.take_fright(presences)
        desired = self.choose_velocities(presences)
        self.swim(desired, presences)

    def follow_settings(self) -> None:
        settings, flock = self.settings, self.flock
        tank = TankSize.holding(settings.fish, self.aspect)
        if tank != self.tank:
            flock.positions *= np.divide(tank.size, self.tank.size)
            self.tank, flock.size = tank, tank.size
        if settings.fish < len(self.fish):
            self.fish = self.fish[: settings.fish].copy()
            flock.keep(np.arange(settings.fish))
        elif settings.fish > len(self.fish):
            self.add_fish(settings.fish - len(self.fish))
        self.cruise = settings.speed * tank.zoom**0.5
        flock.max_speed, flock.max_force = self.cruise, 2 * self.cruise
        flock.min_speed, flock.wall_margin = 0, WALL_MARGIN
        flock.separation = SEPARATION * settings.separation
        flock.alignment = ALIGNMENT * settings.alignment
        flock.cohesion = COHESION * settings.cohesion

    def add_fish(self, count: int) -> None:
        fish = new_fish(len(self.fish), count, self.rng)
        chance = self.rng.random((count, 3), np.float32)
        positions = route.place(fish, chance, self.tank, self._route_start + self.time)
        self.flock.add(positions, np.zeros_like(positions), fish["kind"])
        self.fish = np.concatenate([self.fish, fish], dtype=fish.dtype)

    def notice_visitors(self, inputs: Inputs) -> Records:
        self.silhouettes = inputs.silhouettes
        for events, it in self.visitors.watch(inputs, self.aspect):
            self.emit(events, part=it.part, person=it.person, x=round(it.x, 4), y=round(it.y, 4))
        return self.visitors.as_record(self.tank, self.settings.flee_radius)

    def take_fright(self, presences: Records) -> None:
        positions = self.flock.positions
        fright.fade(self.fish, self.settings.fright_time)
        startled = fright.startle(self.fish, positions, presences)
        for count, it in zip(startled.tolist(), self.visitors.present.values(), strict=True):
            if count:
                self.emit("startled", part=it.part, person=it.person, fish=count)
        fright.break_out(self.fish, positions, self.tank)
        radius = fright.ALARM_RADIUS * self.tank.zoom**0.7
        fright.spread(self.fish, positions, self.settings.contagion, radius)

    def choose_velocities(self, presences: Records) -> Vectors:
        fish, positions, tank, cruise = self.fish, self.flock.positions, self.tank, self.cruise
        time = self._route_start + self.time
        schooling = self.flock.steering() * np.float32(SCHOOLING_SECONDS)
        desired = route.desired_velocities(fish, positions, tank, cruise, time)
        desired += schooling
        route.keep_apart(fish, positions, desired)
        share = self.settings.curiosity
        if new := curiosity.visit(
            fish, positions, presences, desired, schooling, tank, share, cruise, time
        ):
            self.emit("curious", fish=new)
        curiosity.give_way(fish, positions, presences, desired, cruise)
        edges = ([tank.from_stage(*at) for at in shape.outline] for shape in self.silhouettes)
        fright.shun_outlines(fish, positions, desired, outlines.pack(edges), cruise)
        swimming.bolt(fish, desired, self.settings.bolt_speed * tank.zoom**0.7)
        swimming.shun_edges(fish, positions, desired, tank)
        return desired

    def swim(self, desired: Vectors, presences: Records) -> None:
        chance = self.rng.random(len(self.fish), np.float32)
        swimming.swim(self.fish, self.flock.velocities, desired, chance, self.cruise)
        swimming.drift(self.flock.positions, self.flock.velocities, presences, self.tank)

    def state(self) -> dict[str, Any]:
        fish, present = self.fish, self.visitors.present.values()
        places = self.tank.to_stage(self.flock.positions)
        table = np.column_stack([places, fish["boldness"], fish["fright"]]).astype(float).round(4)
        return {
            "stats": {
                "alive": len(fish),
                "frightened": int(np.sum(fish["fright"] > fright.STILL_JUMPY)),
                "curious": int(np.sum(fish["curious"])),
                "mouths": sum(it.part == "mouth" for it in present),
                "hands": sum(it.part == "hand" for it in present),
            },
            "fish": [
                {"id": id, **dict(zip(("x", "y", "z", "boldness", "fright"), row, strict=True))}
                | {"kind": KINDS[kind]}
                for id, (row, kind) in enumerate(zip(table.tolist(), fish["kind"], strict=True))
            ],
        }
