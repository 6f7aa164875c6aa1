"""The way that a calm school tends to go.

Each kind laps the tank, one way along the glass and back along the far side, on a path that
meanders, shortens and forks as time passes. It is only a bias: the Flock's rules shape the
school, and anything that people do overrides it.
"""

import math

import numpy as np

from pondlight.flock.body import Records
from pondlight.flock.fast_math import clamp, cos, hypot, sin
from pondlight.flock.jit import helper, kernel
from pondlight.scenes.littlefish.fish import EMBER, KINDS, LONERS, Vectors
from pondlight.scenes.littlefish.tank_size import TankSize

KIND_COUNT, LAST_LONER = len(KINDS), max(LONERS)
SAMPLE = 500  # fish; enough to tell where a school is
HEIGHTS = np.array([0.38, 0.52, 0.82, 0.70, 0.56, 0.26])  # by kind, as shares of the water's
SWINGS = np.array([0.16, 0.14, 0.03, 0.05, 0.07, 0.07])
WAYS = np.array([1.0, -1.0, 1.0, -1.0, -1.0, -1.0])  # which way it passes along the glass
START_SPANS = np.array(
    [(0.14, 0.68), (0.58, 0.82), (0.4, 0.42), (0.3, 0.32), (0.72, 0.74), (0.68, 0.7)]
)


@helper
def _middle(kind: int, along: float, way: float, time: float) -> float:
    """Return the path's height, as a share of the water's, at a share of the way across."""
    turn = 0.9 * way * sin(math.pi * along)  # the way back differs, and meets it at the ends
    wave = sin(7.0 * along + 0.13 * time + 2.4 * kind + turn)
    return float(HEIGHTS[kind] + SWINGS[kind] * (wave + 0.45 * sin(0.21 * time + 1.7 * kind)))


@kernel
def place(fish: Records, chance: Vectors, tank: TankSize, time: float) -> Vectors:
    """Put fish on their paths, heading along them. `chance` holds 3 uniform numbers a fish."""
    positions = np.empty((len(fish), 3), np.float32)
    for i in range(len(fish)):
        kind = fish[i].kind
        along = START_SPANS[kind, 0] + (START_SPANS[kind, 1] - START_SPANS[kind, 0]) * chance[i, 0]
        girth = math.sqrt(sin(math.pi * chance[i, 0]) + 0.1) if kind <= EMBER else 0.0
        height = _middle(kind, along, 1.0, time) + 0.26 * girth * (chance[i, 1] - 0.5)
        positions[i, 0], positions[i, 1] = along * tank.width, height * tank.height
        positions[i, 2] = (
            0.27 + 0.12 * (kind == EMBER) + 0.4 * girth * (chance[i, 2] - 0.5)
        ) * tank.depth
        fish[i].yaw = 0.0 if WAYS[kind] > 0 else math.pi
    return positions


@kernel
def desired_velocities(
    fish: Records, positions: Vectors, tank: TankSize, cruise: float, time: float
) -> Vectors:
    """Return the velocity that each fish's route asks of it."""
    laps = np.empty((len(fish), 2), np.float32)  # where each is round the lap, as a unit vector
    crowd = np.zeros((KIND_COUNT, 2))
    strays, weights = np.zeros(KIND_COUNT), np.full(KIND_COUNT, 1e-6)
    for i in range(len(fish)):
        kind, along = fish[i].kind, positions[i, 0] / tank.width
        front = 0.5 - positions[i, 2] / tank.depth
        across, back = along - 0.5, -0.5 * front * WAYS[kind]
        length = hypot(across, back) + 1e-6
        laps[i, 0], laps[i, 1] = across / length, back / length
        crowd[kind, 0] += laps[i, 0]
        crowd[kind, 1] += laps[i, 1]
        if i < SAMPLE:  # a fork must open inside the school, which may be off its path
            middle = _middle(kind, along, math.copysign(1, front), time)
            strays[kind] += _in_fork(along) * (positions[i, 1] / tank.height - middle)
            weights[kind] += _in_fork(along)

    ends, forks = np.empty((KIND_COUNT, 2)), np.empty(KIND_COUNT)
    for kind in range(KIND_COUNT):
        crowd[kind] /= hypot(crowd[kind, 0], crowd[kind, 1]) + 1e-6
        half_lap = 0.27 if kind <= EMBER else 0.18  # the big fish keep to open water
        ends[kind, 0] = 0.5 - half_lap + 0.07 * sin(0.11 * time + kind)
        ends[kind, 1] = 0.5 + half_lap + 0.07 * sin(0.15 * time + 2 * kind)
        forks[kind] = 0.3 * clamp(2 * sin(0.23 * time + 2 * kind), 0.0, 1.0) * (kind <= EMBER)

    desired = np.empty((len(fish), 3), np.float32)
    for i in range(len(fish)):
        me, kind = fish[i], fish[i].kind
        along, height = positions[i, 0] / tank.width, positions[i, 1] / tank.height
        back = positions[i, 2] / tank.depth + (0.14 if kind > EMBER else 0.0)
        side = clamp((0.5 - back) * 7 + 0.8 * cos(me.yaw) * WAYS[kind], -1.0, 1.0)
        past = max(along - ends[kind, 1], 0.0) - max(ends[kind, 0] - along, 0.0)
        turning = clamp(past * (16 if kind <= EMBER else 60), -1.0, 1.0)
        lane = 0.5 - 0.25 * clamp(side - 2.5 * turning * WAYS[kind], -1.0, 1.0)

        x = side * WAYS[kind] * (1 - 0.6 * abs(turning)) - 0.35 * turning
        middle = _middle(kind, clamp(along + 0.06 * x, 0.0, 1.0), side, time)
        below = height - _middle(kind, along, side, time) - strays[kind] / weights[kind]
        middle += math.copysign(forks[kind] * _in_fork(along), below)
        y = clamp((middle - height) * 4.6, -0.8, 0.8)
        z = clamp((lane - back) * (1.2 + 4 * abs(turning)), -0.9, 0.9)

        # Stragglers hurry and leaders dawdle, so a scattered school gathers again.
        behind = laps[i, 0] * crowd[kind, 1] - laps[i, 1] * crowd[kind, 0]
        pace = cruise * (0.86 + 0.28 * me.quirk + 0.16 * behind)
        if kind > EMBER:
            pace /= math.sqrt(me.length)
        scale = pace / math.sqrt(x * x + y * y + z * z + 0.01)
        desired[i, 0], desired[i, 1], desired[i, 2] = x * scale, y * scale, z * scale
    return desired


@kernel
def keep_apart(fish: Records, positions: Vectors, desired: Vectors) -> None:
    """Have the big fish pass over and under each other. The Flock spaces only small ones."""
    big = [i for i in range(min(len(fish), LAST_LONER + 1)) if fish[i].kind > EMBER]
    for i in big:
        for j in big:
            dx, dy = positions[i, 0] - positions[j, 0], positions[i, 1] - positions[j, 1]
            distance = hypot(0.6 * dx, dy) + 1e-6
            overlap = max(1 - distance / (0.55 * (fish[i].length + fish[j].length)), 0.0)
            desired[i, 1] += 4 * overlap * dy / distance


@helper
def _in_fork(along: float) -> float:
    return max(1 - 7 * (along - 0.5) ** 2, 0.0)
