"""The schooling rule, for four neighbouring fish at a time.

Each fish adds up its own neighbours in table order and writes only its own row, so the result does
not depend on how the work is shared out. The length of `size` makes a 2D or a 3D compilation.
"""

from typing import NamedTuple

import numpy as np

from pondlight.flock.checks import Floats, Ints
from pondlight.flock.grid import REACH, Vector
from pondlight.flock.jit import helper, kernel
from pondlight.flock.lanes import (
    WIDTH,
    Lanes,
    anywhere,
    at_least,
    at_most,
    floor,
    load,
    nearest_whole,
    sqrt,
    squared,
    store,
    where,
    zeros_like,
)

REACTION = 0.125  # Seconds in which a fish would reach the velocity it wants, force allowing.
MOST_CROWDING = 6.0  # Separation grows to this many times max_force, so that it beats cohesion.
FULL_ALIGNMENT = 0.5  # Of max_speed: the neighbours' mean velocity that aligns a fish fully.
FULL_COHESION = 0.5  # Of neighbor_radius: the distance from their centre that pulls fully.
WALL_FORCE = 4.0  # Of max_force, at the wall itself.
WALL_TILT = 0.05  # Turns a fish that meets a wall head on, which braking alone would not.
TOUCHING = 1e-4  # Of separation_radius: fish this close are on one point.
TINY = 1e-30


class Rule(NamedTuple):
    separation_radius: float
    neighbor_radius: float
    separation: float
    alignment: float
    cohesion: float
    max_speed: float
    min_speed: float
    max_force: float
    wall_margin: float
    wraps: bool


class Job(NamedTuple):
    """What one pass over the fish does."""

    separates: bool
    schools: bool  # Alignment, cohesion and walls.
    adds: bool  # Start from what `forces` holds.
    moves: bool  # Otherwise leave the total in `forces`.
    dt: float
    longest_run: int  # Longer runs of neighbours are sampled.


@helper
def _urge(direction: Lanes, strongest: float, velocity: Lanes, rule: Rule) -> Lanes:
    """Reynolds' steering toward a direction, scaled by that direction's length."""
    length = sqrt(squared(direction, TINY))
    change = direction * (rule.max_speed / length) - velocity
    rate = at_most(rule.max_force / sqrt(squared(change, TINY)), 1 / REACTION)
    return change * (rate * at_most(length, strongest))


@helper
def _walls(place: Lanes, quirk: Lanes, size: Vector, rule: Rule) -> Lanes:
    margin = at_least(at_most(size, 2 * rule.wall_margin) * 0.5, 1e-6)
    inward = (at_least(margin - place, 0) - at_least(margin - (size - place), 0)) / margin
    inward = at_least(at_most(inward, 1), -1)
    depth = sqrt(squared(inward, 0))
    return (inward + quirk * depth * WALL_TILT) / at_least(depth, 1) * (WALL_FORCE * rule.max_force)


@helper
def _move(
    place: Lanes, velocity: Lanes, quirk: Lanes, size: Vector, rule: Rule, dt: float
) -> tuple[Lanes, Lanes]:
    speed = sqrt(squared(velocity, TINY))
    allowed = at_most(at_least(speed, rule.min_speed), rule.max_speed)
    velocity = where(
        speed < 1e-12, quirk * at_most(rule.min_speed, allowed), velocity * (allowed / speed)
    )
    place = place + velocity * dt
    if rule.wraps:
        place = at_least(place - floor(place / size) * size, 0)
        return where(place < size, place, 0), velocity
    leaving = ((place < 0) & (velocity < 0)) | ((place > size) & (velocity > 0))
    return at_most(at_least(place, 0), size), where(leaving, 0 - velocity, velocity)


@helper
def _rows_around(row: int, shape: tuple[int, int, int], found: Ints) -> int:
    """List the first cell of this row and of each one beside it, each once."""
    count = 0
    y, z = row % shape[1], row // shape[1]
    for up in range(min(3, shape[2])):
        for across in range(min(3, shape[1])):
            beside = (z + up - 1) % shape[2] * shape[1] + (y + across - 1) % shape[1]
            found[count] = beside * shape[0]
            count += 1
    return count


@kernel
def swim(
    part: int,
    parts: int,
    job: Job,
    rule: Rule,
    size: Vector,
    shape: tuple[int, int, int],
    table: Floats,
    fish: Ints,
    cells: Ints,
    starts: Ints,
    others: Floats,
    other_starts: Ints,
    quirks: Floats,
    forces: Floats,
    positions: Floats,
    velocities: Floats,
) -> None:
    """Steer one share of the fish in `table` by the bodies in `others`, sorted on the same grid."""
    dimensions, length = len(size), shape[0]
    touching = max((TOUCHING * rule.separation_radius) ** 2, TINY)
    close, near = rule.separation_radius**2, rule.neighbor_radius**2
    sight = max(rule.separation_radius * job.separates, rule.neighbor_radius * job.schools)
    begin, end = len(table) * part // parts, len(table) * (part + 1) // parts
    around = np.empty(9, np.int32)

    for row in range(shape[1] * shape[2]):
        first, stop = starts[row * length], starts[(row + 1) * length]
        if first == stop or stop <= begin or first >= end:
            continue
        rows = _rows_around(row, shape, around)
        for entry in range(first, stop, WIDTH):
            if not begin <= entry < end:
                continue
            # A row's last fish fills any lanes left over.
            last = min(entry + 3, stop - 1)
            entries = (entry, min(entry + 1, last), min(entry + 2, last), last)
            four = (
                np.intp(fish[entry]),
                np.intp(fish[entries[1]]),
                np.intp(fish[entries[2]]),
                np.intp(fish[last]),
            )
            place = load(table, entries, 0, size)
            velocity = load(table, entries, dimensions, size)
            group = load(table, entries, 2 * dimensions, 0)
            by_edge = rule.wraps and anywhere((place < sight) | (size - place < sight))

            # The cells in reach along a row, and those that lie round its end.
            low = cells[four[0]] - row * length - REACH
            high = cells[four[3]] - row * length + REACH + 1
            if high - low >= length:
                low, high = 0, length
            push = pull = heading = zeros_like(size)
            mates = twins = zeros_like(0)
            for shift in (-length, 0, length):
                left, right = max(low + shift, 0), min(high + shift, length)
                for beside in range(rows if left < right else 0):
                    other = np.intp(other_starts[np.uintp(around[beside] + left)])
                    run_end = np.intp(other_starts[np.uintp(around[beside] + right)])
                    stride = 1
                    if run_end - other > job.longest_run:
                        stride += (run_end - other) // job.longest_run
                    while other < run_end:
                        offset = load(others, other, 0, size) - place
                        if by_edge:
                            offset = (
                                offset
                                - nearest_whole(offset * (1 / (zeros_like(size) + size))) * size
                            )
                        apart = squared(offset, touching)
                        if job.separates:
                            push = push - offset * where(apart < close, 1 / apart, 0)
                            twins += where(apart < 2 * touching, 1, 0)
                        if job.schools:
                            kin = load(others, other, 2 * dimensions, 0) == group
                            count = load(others, other, 2 * dimensions + 1, 0)
                            count = where(kin & (apart < near), count, 0)
                            mates += count
                            pull += offset * count
                            heading += load(others, other, dimensions, size) * count
                        other += stride

            # Each fish has counted itself among its twins and its mates.
            quirk = load(quirks, four, 0, size)
            force = load(forces, four, 0, size) if job.adds else zeros_like(size)
            if job.separates:
                push = push * rule.separation_radius + where(twins > 1, quirk * MOST_CROWDING, 0)
                force += _urge(push, MOST_CROWDING, velocity, rule) * rule.separation
            if job.schools:
                share = where(mates > 1, 1 / at_least(mates - 1, 1), 0)
                heading = (heading - velocity) * (
                    share / max(FULL_ALIGNMENT * rule.max_speed, 1e-6)
                )
                pull = pull * (share / max(FULL_COHESION * rule.neighbor_radius, 1e-6))
                force += _urge(heading, 1.0, velocity, rule) * rule.alignment
                force += _urge(pull, 1.0, velocity, rule) * rule.cohesion
                if not rule.wraps:
                    force += _walls(place, quirk, size, rule)
            if job.moves:
                place, velocity = _move(place, velocity + force * job.dt, quirk, size, rule, job.dt)
                store(positions, four, 0, place)
                store(velocities, four, 0, velocity)
            else:
                store(forces, four, 0, force)
