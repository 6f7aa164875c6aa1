"""What moves on the island besides minions: crystals, stars, outposts, scientists and coils."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from pondlight.core.inputs import Point
from pondlight.gfx.toon.shapes import Floats, Model, posed, turned
from pondlight.scenes.dominion.rules import terrain
from pondlight.scenes.dominion.rules.arena import Arena
from pondlight.scenes.dominion.rules.pieces import Building, Side
from pondlight.scenes.dominion.rules.treasure import DEPOSIT
from pondlight.scenes.dominion.view import labs, powers
from pondlight.scenes.dominion.view.palette import CRYSTAL, EYES, GOLD, ICE, TEAMS, WOOD, blend
from pondlight.scenes.dominion.view.troops import LEAN, NEARER

UPRIGHT, FACING = np.eye(3), turned(0, -0.8)
COIL_PLACES = (1.2, -0.9), (-1.2, -0.9), (1.25, 0.5)


def ground(island: terrain.Island, place: Point, lift: float = 0) -> Floats:
    return np.array([place[0], island.height(place) + lift, place[1]])


def scientist_place(seat: int) -> Point:
    return terrain.mirrored((1.0, 3.0), seat)[0], terrain.LABS[seat][1] + 0.9


def put(shapes: Floats, at: ArrayLike, size: float = 1, turn: Floats = UPRIGHT) -> Floats:
    return posed(shapes, max(size, 0.01) * turn, np.asarray(at))


@cache
def _crystals() -> Floats:
    model = Model()
    for lean, high, color in (-1, 0.55, "68a8ff"), (1, 0.68, "88e8ff"), (0.1, 1.05, CRYSTAL):
        foot, waist = (
            (0.14 * lean, 0.1, 0.1 * abs(lean)),
            (0.36 * lean, 0.62 * high, 0.1 * abs(lean)),
        )
        model.limb(color, foot, waist, 0.1, 0.2)
        model.limb(color, waist, (0.52 * lean, 1.15 * high, 0.1 * abs(lean)), 0.2, 0.015)
    model.limb("ffffff", (-0.03, 0.6, 0.19), (0.01, 0.85, 0.13), 0.035, ink=False)
    return model.blobs


@cache
def _star(frozen: bool) -> Floats:
    model, color = Model(), blend(GOLD, ICE, 0.6) if frozen else GOLD
    for turn in np.arange(5) * math.tau / 5:
        model.limb(
            color,
            (0, 0, 0),
            (0.56 * math.sin(turn), 0.56 * math.cos(turn), 0),
            0.26,
            0.06,
            flat=0.6,
        )
    for side in (-1, 1):
        eye = (0.07, 0.02, 0.03) if frozen else (0.04, 0.07, 0.03)
        model.ball(EYES, (0.11 * side, 0.03, 0.17), eye, ink=False)
    shapes = model.blobs
    shapes[:5, -1, 3] = 0.55  # it glows
    return shapes


@cache
def _ice() -> Model:
    model = Model()
    model.block(ICE, (0, 0.22, 0), (0.62, 0.22, 0.55), 0.12)
    return model


@cache
def _scaffold() -> Floats:
    model = Model()
    for east in (-0.55, 0.55):
        model.limb(WOOD, (east, 0, 0.5), (east, 1.1, 0.5), 0.05)
        model.limb(WOOD, (east, 0, -0.5), (east, 1.1, -0.5), 0.05)
        model.limb(WOOD, (east, 0.2, 0.5), (-east, 0.95, 0.5), 0.04)
    return model.blobs


class IslandProps:
    """Collects one frame's shapes."""

    def __init__(self, arena: Arena, bodies: Floats, time: float, shakes: bool = True) -> None:
        self._arena, self._time, self._shakes = arena, time, shakes
        self.blobs: list[Floats] = []
        self.blocks: list[Floats] = []
        for side in arena.sides:
            self._scientist(side)
            self._defences(side, bodies)
            for outpost in side.outposts:
                self._outpost(outpost)
        self._treasure(bodies)

    def _scientist(self, side: Side) -> None:
        arena, time = self._arena, self._time + side.seat
        at, team = ground(arena.island, scientist_place(side.seat)) + NEARER, TEAMS[side.seat]
        roll, hop = 0.08 * math.sin(2 * time), 0.03 * math.sin(3 * time)
        if not side.standing:
            hop = 0.5 + 0.2 * math.sin(1.5 * time)
            self.blobs.append(put(powers.balloon(team), np.add(at, (0, hop, 0)), 1.0, LEAN))
        elif arena.winner == side.seat or arena.power_of(side.seat):
            hop = 0.4 * abs(math.sin(8 * time))
        elif arena.time - side.lab.hit_at < 2 and self._shakes:
            roll = 0.25 * math.sin(14 * time)
        sway = LEAN @ turned(roll, 0, 0.4 - 0.8 * (side.seat % 2))
        size = 1.2 if side.standing else 1.0
        self.blobs.append(
            put(labs.scientist(side.army, team).blobs, np.add(at, (0, hop, 0)), size, sway)
        )

    def _defences(self, side: Side, bodies: Floats) -> None:
        arena, (x, z) = self._arena, side.lab.place
        for east, south in COIL_PLACES[: side.coils * side.standing]:
            place = x + east * (-1) ** side.seat, z + south
            self.blobs.append(put(powers.coil(), ground(arena.island, place) + NEARER / 2, 1, LEAN))
        for unit in side.units if arena.power_of(side.seat) == "wings" else ():
            beat = LEAN @ turned(0.15 * self._shakes * math.sin(25 * self._time))
            self.blobs.append(put(powers.wings(), bodies[unit.slot, :3] + NEARER, 0.75, beat))

    def _outpost(self, outpost: Building) -> None:
        model, at = labs.outpost(TEAMS[outpost.seat]), ground(self._arena.island, outpost.place)
        jolt = max(1 - (self._arena.time - outpost.hit_at) / 0.3, 0) * math.sin(50 * self._time)
        size, turn = 0.3 + 0.7 * outpost.built, turned(0.1 * jolt * self._shakes)
        self.blobs.append(put(model.blobs, at, size, turn))
        self.blocks.append(put(model.blocks, at, size, turn))
        if outpost.built < 1:
            self.blobs.append(put(_scaffold(), at))

    def _treasure(self, bodies: Floats) -> None:
        arena, time = self._arena, self._time
        for deposit in arena.treasure.deposits:
            if deposit.crystals:
                grown = min((arena.time - deposit.changed_at) / 0.5, 1)
                size = grown * (0.55 + 0.5 * deposit.crystals / DEPOSIT)
                self.blobs.append(
                    put(
                        _crystals(),
                        ground(self._arena.island, deposit.place) + NEARER / 2,
                        size,
                        LEAN,
                    )
                )
        for unit in arena.units:
            if unit.load and not unit.star:
                x, y, z, heading = bodies[unit.slot]
                hands = x + 0.45 * math.sin(heading), y + 0.4, z + 0.45 * math.cos(heading) - 0.2
                self.blobs.append(put(_crystals(), hands + NEARER, 0.55, LEAN))
        for number, star in enumerate(arena.treasure.stars):
            frozen, bob = star.ice > 0, math.sin(3 * time + number)
            if frozen:
                self.blocks.append(
                    put(
                        _ice().blocks,
                        ground(self._arena.island, star.place),
                        0.45 + 0.75 * star.ice,
                    )
                )
                at, size = ground(self._arena.island, star.place, 0.4 + 0.3 * star.ice), 0.95
            elif star.carrier:
                at, size = bodies[star.carrier.slot, :3] + (0, 1.7, -0.65) + NEARER, 1.0
            else:
                at, size = (
                    ground(self._arena.island, star.place, 0.8 + 0.12 * bob),
                    1.2 if star.owner is None else 1.0,
                )
            turn = FACING @ turned(0 if frozen else 0.18 * bob)
            self.blobs.append(put(_star(frozen), at + NEARER / 2, size, turn))
