"""How each koi steers and moves. Every offset to a figure is measured across the wrap."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pondlight.core.world import DT
from pondlight.flock.fast_math import clamp, wrapped
from pondlight.flock.jit import helper, kernel
from pondlight.flock.swim import REACTION
from pondlight.scenes.koi.figures import BODY_HEIGHT, BODY_RADIUS
from pondlight.scenes.koi.pond import Pond, Records, Vectors
from pondlight.scenes.koi.settings import LONGEST_TRAIL

FLEE_SPEED, FLEE_FORCE = 0.8, 1.6  # times the maximum, before the strength is added
SLOWEST = 0.35  # of the top speed; a koi never hangs still
LANE_SECONDS = 0.45  # how gently a koi joins its lane
FLOOR_ROOM = 0.12  # metres
BRUSH_SPEED, SLEEVE, HAND = 0.6, 0.3, 0.35  # a figure moving this fast brushes koi this near
AWAY_SECONDS, VANISH_SECONDS, RETURN_SECONDS = 7.0, 0.35, 1.5

Triple = tuple[float, float, float]


class Limits(NamedTuple):
    speed: float
    force: float
    flee_radius: float


@helper
def across(offset: float, side: float) -> float:
    """Return the short way round."""
    return offset - side * float(np.rint(offset * (1 / side)))


@helper
def _length(x: float, y: float, z: float) -> float:
    return math.sqrt(x * x + y * y + z * z)


@helper
def _from_axis(places: Vectors, i: int, figures: Records, f: int, pond: Pond) -> Triple:
    """Return the offset to a koi from the nearest point of the line through a figure."""
    foot, half = figures[f].foot, BODY_HEIGHT / 2
    y = across(places[i, 1] - foot[1] - half, pond.height)
    return (
        across(places[i, 0] - foot[0], pond.width),
        y - clamp(y, -half, half - BODY_RADIUS),
        across(places[i, 2] - foot[2], pond.depth),
    )


@helper
def _steer(
    forces: Vectors, velocities: Vectors, i: int, goal: Triple, seconds: float, most: float
) -> None:
    x, y, z = goal[0] - velocities[i, 0], goal[1] - velocities[i, 1], goal[2] - velocities[i, 2]
    rate = min(1 / seconds, most / (_length(x, y, z) + 1e-9))
    forces[i, 0] += x * rate
    forces[i, 1] += y * rate
    forces[i, 2] += z * rate


@kernel
def keep_course(koi: Records, velocities: Vectors, forces: Vectors, limits: Limits) -> None:
    """Steer toward the desired velocity, as far as fright allows."""
    for i in range(len(koi)):
        desired, most = koi[i].desired, limits.force * (1 - koi[i].fright)
        _steer(forces, velocities, i, (desired[0], desired[1], desired[2]), LANE_SECONDS, most)


@kernel
def flee(
    koi: Records,
    places: Vectors,
    velocities: Vectors,
    forces: Vectors,
    figures: Records,
    pond: Pond,
    limits: Limits,
) -> None:
    """Steer straight away from each figure, with a strength from 0 at the radius to 1 on it."""
    for i in range(len(koi)):
        for f in range(len(figures)):
            if abs(across(places[i, 0] - figures[f].foot[0], pond.width)) >= limits.flee_radius:
                continue
            x, y, z = _from_axis(places, i, figures, f, pond)
            distance = _length(x, y, z)
            if distance >= limits.flee_radius:
                continue
            strength = min((limits.flee_radius - distance) / (limits.flee_radius - BODY_RADIUS), 1)
            if distance < 1e-6:
                x, y, z, distance = 1.0, 0.0, 0.0, 1.0
            pace = limits.speed * (FLEE_SPEED + strength) / distance
            most = limits.force * (FLEE_FORCE + strength)
            _steer(forces, velocities, i, (x * pace, y * pace, z * pace), REACTION, most)
            koi[i].fright = max(koi[i].fright, strength)


@kernel
def swim(
    koi: Records, places: Vectors, velocities: Vectors, forces: Vectors, pond: Pond, limits: Limits
) -> NDArray[np.intp]:
    """Move every koi. Return those that left by one side and came in at the other."""
    crossed, count = np.empty(len(koi), np.intp), 0
    for i in range(len(koi)):
        me = koi[i]
        old_x, old_z = velocities[i, 0], velocities[i, 2]
        x, z = old_x + forces[i, 0] * DT, old_z + forces[i, 2] * DT
        y = max(velocities[i, 1] + forces[i, 1] * DT, -3 * (places[i, 1] - FLOOR_ROOM / 2))
        speed = _length(x, y, z) + 1e-9
        fastest = limits.speed * max(1.0, FLEE_SPEED + me.fright)
        held = clamp(speed, SLOWEST * limits.speed, fastest)
        x, y, z = x * (held / speed), y * (held / speed), z * (held / speed)
        velocities[i, 0], velocities[i, 1], velocities[i, 2] = x, y, z
        wraps = False
        for axis, side in ((0, pond.width), (1, pond.height), (2, pond.depth)):
            place = places[i, axis] + velocities[i, axis] * DT
            if place < 0 or place >= side:
                place, wraps = place % side, True
            places[i, axis] = place
        crossed[count] = i
        count += wraps

        me.turn += (clamp((old_z * x - old_x * z) / (held * held * DT), -4, 4) - me.turn) * 0.15
        me.tail = wrapped(me.tail + DT * (5 + 4 * held + 14 * me.fright) / me.size)
        me.fright = max(me.fright - 0.7 * DT, 0.0)
        me.age = min(me.age + DT, LONGEST_TRAIL + 1)
        fading = -DT / VANISH_SECONDS if me.away > 0 else DT / RETURN_SECONDS
        me.glow = clamp(me.glow + fading, 0.0, 1.0)
    return crossed[:count]


@kernel
def brush(
    koi: Records, places: Vectors, figures: Records, pond: Pond
) -> tuple[NDArray[np.intp], NDArray[np.intp], int]:
    """Return the koi that burst, the figure that touched each, and how many have come back."""
    burst, by = np.empty(len(koi), np.intp), np.empty(len(koi), np.intp)
    count = returned = 0
    for i in range(len(koi)):
        me = koi[i]
        if me.away > 0:
            me.away = max(me.away - DT, 0.0)
            returned += me.away == 0
        elif me.glow > 0.5:
            for f in range(len(figures)):
                if _touches(places, i, figures, f, pond):
                    me.away = AWAY_SECONDS * (1 + me.quirk)
                    burst[count], by[count] = i, f
                    count += 1
                    break
    return burst[:count], by[:count], returned


@helper
def _touches(places: Vectors, i: int, figures: Records, f: int, pond: Pond) -> bool:
    figure = figures[f]
    if abs(across(places[i, 0] - figure.foot[0], pond.width)) > 1.5:
        return False
    x, y, z = _from_axis(places, i, figures, f, pond)
    if figure.speed < BRUSH_SPEED:
        return _length(x, y, z) < BODY_RADIUS
    nearest = _length(x, y, z) - BODY_RADIUS - SLEEVE
    for hand in range(2):
        x = across(places[i, 0] - figure.hands[hand, 0], pond.width)
        y = across(places[i, 1] - figure.hands[hand, 1], pond.height)
        z = across(places[i, 2] - figure.hands[hand, 2], pond.depth)
        nearest = min(nearest, _length(x, y, z) - HAND)
    return nearest < 0
