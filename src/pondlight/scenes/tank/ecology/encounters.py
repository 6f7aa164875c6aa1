"""What a fish does about those that it sees: it flees, hunts, or spawns."""

import math

import numpy as np
from numpy.typing import NDArray

from pondlight.flock.body import Records
from pondlight.flock.fast_math import hypot
from pondlight.flock.jit import helper, kernel
from pondlight.scenes.tank.breeding import impregnate
from pondlight.scenes.tank.common import chance, record_event
from pondlight.scenes.tank.life import die
from pondlight.scenes.tank.records import (
    ADULT,
    ATE,
    DEAD,
    EATEN,
    GONE,
    MOST_FISH,
    YOUNG,
    A,
    B,
)

Rows = NDArray[np.int32]

FRY = 2  # the third sort that is looked for, after adult A and adult B: A's eggs and small young
REACH = 0.5  # of a strike, in adult lengths
ALARM = 0.7  # how near a hunter comes before its prey flees, as a share of the sight
FLEEING, RAIDING, FRY_FLEEING = 0.7, 0.7, 0.45  # as shares of the chase speed
RAIDS = 0.1  # a second, for each fry that a B sees, at an appetite of 1
RECOVERY = 1.0  # seconds, after A's miss or B's raid
FRY_MEAL = 0.2  # of B's full store
RIPE = 0.95  # of a full store, to spawn
COURTING = 2.0  # times the sight, to find a mate
GESTATION = 0.5
MOST_LOOKED_AT = 16  # in a cell; a denser pile is only sampled


@kernel
def react_to_neighbours(
    fish: Records, kinds: Records, tank: Records, event_rows: Records, dt: float
) -> None:
    rules = tank[0]
    columns, rows = int(rules.width / rules.sight) + 2, int(rules.height / rules.sight) + 2
    first = np.full((3, columns, rows), -1, np.int32)
    following, crowd = np.empty(len(fish), np.int32), len(fish)
    for i in range(len(fish)):
        crowd += fish[i].pregnancy > 0
        sort = _sort(fish, i, kinds)
        if sort >= 0:
            cell = sort, int(fish[i].x / rules.sight), int(fish[i].y / rules.sight)
            following[i], first[cell] = first[cell], i

    for i in range(len(fish)):
        me, kind, sort = fish[i], kinds[fish[i].kind], _sort(fish, i, kinds)
        chasing, me.urge = me.chasing, 0.0
        me.chasing = 0
        if sort < 0 or me.stage < YOUNG:
            continue
        feeding = me.whim < kind.feeding
        me.busy = max(me.busy - dt * feeding, 0.0)  # so that temperature scales all of feeding
        if sort != A:
            hunter = A if sort == B else B
            j, _ = _nearest(fish, i, first, following, hunter, ALARM * rules.sight, rules.sight)
            if j >= 0 and fish[j].chasing:
                _set_urge(fish, i, j, -rules.chase_speed * (FLEEING if sort == B else FRY_FLEEING))
        if sort == FRY or me.urge > 0:
            continue
        if me.food >= RIPE * kind.stomach and rules.breeding and crowd < MOST_FISH:
            j, _ = _nearest(fish, i, first, following, sort, COURTING * rules.sight, rules.sight)
            if j >= 0 and me.pregnancy <= 0:
                impregnate(fish, i, j, GESTATION, tank, event_rows)
                me.mate_generation = 0  # generations are counted down the mother's line
                me.food -= rules.egg_cost * kind.stomach
                crowd += 1
        elif me.busy <= 0 and feeding:
            prey, eagerness = (B, rules.hunting) if sort == A else (FRY, rules.appetite * RAIDS)
            j, seen = _nearest(fish, i, first, following, prey, rules.sight, rules.sight)
            if j >= 0 and (chasing or chance(tank) < eagerness * seen * dt):
                _hunt(fish, i, j, kinds, tank, event_rows)


@helper
def _sort(fish: Records, i: int, kinds: Records) -> int:
    """A young A is safe once it is longer than any B."""
    me = fish[i]
    if me.stage == ADULT:
        return int(me.kind)
    small = me.grown * kinds[A].length < kinds[B].length
    return FRY if me.kind == A and me.stage < ADULT and small else -1


@helper
def _nearest(
    fish: Records, i: int, first: Rows, following: Rows, sort: int, within: float, cell: float
) -> tuple[int, int]:
    """Return the row of the nearest of a sort, or -1, and how many of them are within sight."""
    x, y, found, seen, nearest = fish[i].x, fish[i].y, -1, 0, math.inf
    columns = range(
        max(int((x - within) / cell), 0), min(int((x + within) / cell) + 1, first.shape[1])
    )
    rows = range(
        max(int((y - within) / cell), 0), min(int((y + within) / cell) + 1, first.shape[2])
    )
    for column in columns:
        for row in rows:
            j, looks = first[sort, column, row], MOST_LOOKED_AT
            while j >= 0 and looks:
                apart = (fish[j].x - x) ** 2 + (fish[j].y - y) ** 2
                if apart < within * within and j != i and fish[j].stage < DEAD:
                    seen += 1
                    if apart < nearest:
                        found, nearest = j, apart
                j, looks = following[j], looks - 1
    return found, seen


@helper
def _set_urge(fish: Records, i: int, j: int, speed: float) -> None:
    """Make for another fish, or with a negative speed away from it."""
    me, way = fish[i], 1.0 if speed > 0 else -1.0
    me.urge, me.urge_x, me.urge_y = abs(speed), way * (fish[j].x - me.x), way * (fish[j].y - me.y)


@helper
def _hunt(
    fish: Records, i: int, j: int, kinds: Records, tank: Records, event_rows: Records
) -> None:
    me, rules, stomach = fish[i], tank[0], kinds[fish[i].kind].stomach
    if hypot(fish[j].x - me.x, fish[j].y - me.y) > REACH:
        me.chasing = 1
        _set_urge(fish, i, j, rules.chase_speed * (1.0 if me.kind == A else RAIDING))
    elif me.kind == A and chance(tank) >= rules.catch:
        me.busy = RECOVERY
    else:
        me.busy = rules.handling if me.kind == A else RECOVERY
        me.food = min(me.food + (rules.prey_meal if me.kind == A else FRY_MEAL * stomach), stomach)
        rules.eaten += 1
        record_event(tank, event_rows, ATE, fish, i, fish[j].id)
        die(fish, j, tank, event_rows, EATEN)
        fish[j].stage = GONE
