"""Turns a fish's desired velocity into what a fish's body can do."""

import math

import numpy as np
from numpy.typing import NDArray

from pondlight.core.world import DT
from pondlight.flock.body import Records, beat, turn
from pondlight.flock.fast_math import atan2, clamp, cos, fraction, hypot, sin
from pondlight.flock.jit import helper, kernel
from pondlight.scenes.littlefish.fish import Vectors
from pondlight.scenes.littlefish.tank_size import TankSize

# Small fish kick about every 0.45 s and coast between kicks, slowing over about 0.8 s.
KICK_SECONDS, KICK_INTERVAL, COAST_SECONDS = 0.16, 0.45, 0.8
KICK_OVERSHOOT = 1.27  # makes the average over a kick and its coast the desired speed
TURN_RATE, BOLT_TURN_RATE = 4.5, 34.0  # radians a second, for a fish one body length long
STEEPEST, STEEPEST_BOLT = 0.8, 1.5  # radians from level
EDGE_SECONDS = 0.22  # how far ahead a fish looks for an edge


@kernel
def bolt(fish: Records, desired: Vectors, bolt_speed: float) -> None:
    """Replace the desired velocity of a bolting fish, and hurry one that is still frightened."""
    for i in range(len(fish)):
        me = fish[i]
        if me.bolt > 0:
            speed = bolt_speed * me.fright * (0.85 + 0.3 * me.quirk) / me.length**0.25
            desired[i, 0], desired[i, 1], desired[i, 2] = me.flee_x * speed, me.flee_y * speed, 0.0
        elif me.fright > 0:
            urge = 0.16 * bolt_speed * me.fright**4
            desired[i, 0] = desired[i, 0] * (1 + 0.3 * me.fright) + me.flee_x * urge
            desired[i, 1] = desired[i, 1] * (1 + 0.3 * me.fright) + me.flee_y * urge


@kernel
def shun_edges(fish: Records, positions: Vectors, desired: Vectors, tank: TankSize) -> None:
    """Turn a fish along the edge that it would run into, so that a cornered one still escapes."""
    for i in range(len(fish)):
        me = fish[i]
        for axis, extent in ((0, tank.width), (1, tank.height)):
            desire, other = desired[i, axis], desired[i, 1 - axis]
            # Each keeps its own margin, or a pressed school would flatten into a line.
            margin = me.length * (0.4 if axis else 0.7) + 1.8 * fraction(13 * me.quirk) * (
                1 - me.hover
            )
            room = (extent - positions[i, axis] if desire > 0 else positions[i, axis]) - margin
            allowed = max(room / (EDGE_SECONDS * math.sqrt(me.length)), -1.0)
            if abs(desire) > allowed:
                desired[i, axis] = allowed if desire > 0 else -allowed
                if me.bolt > 0:
                    desired[i, 1 - axis] += math.copysign(0.6 * (abs(desire) - allowed), other)


@kernel
def swim(
    fish: Records,
    velocities: Vectors,
    desired: Vectors,
    chance: NDArray[np.float32],
    cruise: float,
) -> None:
    """Turn, kick, coast and beat the tail, and write each fish's new velocity."""
    for i in range(len(fish)):
        me = fish[i]
        x, y, z = desired[i, 0], desired[i, 1], desired[i, 2]
        wanted = math.sqrt(x * x + y * y + z * z)
        agility = 1 / math.sqrt(me.length)

        # A hovering fish faces what it came to see, and sculls sideways with its fins.
        looking = me.hover * (wanted + 1) / (hypot(me.look_x, me.look_y) + 1e-6)
        swimming = 1 - me.hover
        _turn(
            fish,
            i,
            x * swimming + me.look_x * looking,
            y * swimming + me.look_y * looking,
            z * swimming,
            agility,
        )
        level = cos(me.pitch)
        heading = cos(me.yaw) * level, sin(me.pitch), sin(me.yaw) * level
        ahead = x * heading[0] + y * heading[1] + z * heading[2]

        me.stroke += DT
        if me.stroke > me.rest:
            me.stroke, me.rest = 0.0, KICK_INTERVAL * (0.65 + 0.7 * chance[i]) / agility
        effort = 0.06
        if me.bolt > 0:
            # It spins first, and only then drives forward: the C-start of a real escape.
            me.speed += (max(ahead, 0.0) - me.speed) * 0.4
            effort = 1.0
        elif me.stroke < KICK_SECONDS / agility:
            goal = KICK_OVERSHOOT * (0.7 * max(ahead, 0.0) + 0.3 * wanted * swimming)
            me.speed += max(goal - me.speed, 0.0) * 0.2 * agility
            effort = min(0.2 + 0.3 * wanted / (cruise * agility), 0.85)
        else:
            braking = 4.5 if me.speed > 1.6 * wanted else 1.0
            me.speed -= me.speed * DT * braking * agility / COAST_SECONDS
        beat(fish, i, max(effort, 0.2 * me.hover, 0.3 - 0.3 * agility), agility, DT)

        for axis in range(3):
            forward = heading[axis] * me.speed
            sculled = velocities[i, axis] + (desired[i, axis] - velocities[i, axis]) * 0.12
            velocities[i, axis] = forward * swimming + sculled * me.hover


@kernel
def drift(positions: Vectors, velocities: Vectors, presences: Records, tank: TankSize) -> None:
    """Move each fish, carried a little by the water that hands have stirred."""
    for i in range(len(positions)):
        x, y = positions[i, 0] + velocities[i, 0] * DT, positions[i, 1] + velocities[i, 1] * DT
        for p in range(len(presences)):
            hand = presences[p]
            dx, dy = positions[i, 0] - hand.x, positions[i, 1] - hand.y
            if dx * dx + dy * dy >= hand.stir * hand.stir:
                continue
            # Water follows the hand and curls back on both sides, as behind a paddle.
            inside = 1 - (dx * dx + dy * dy) / (hand.stir * hand.stir)
            curl = 4 * (dx * hand.vy - dy * hand.vx) / (hand.stir * hand.stir)
            x += 0.45 * DT * inside * (inside * hand.vx + curl * dy)
            y += 0.45 * DT * inside * (inside * hand.vy - curl * dx)
        positions[i, 0] = clamp(x, 0.0, tank.width)
        positions[i, 1] = clamp(y, 0.0, tank.height)
        positions[i, 2] = min(max(positions[i, 2] + velocities[i, 2] * DT, 0.0), tank.depth)


@helper
def _turn(fish: Records, i: int, x: float, y: float, z: float, agility: float) -> None:
    me = fish[i]
    bolting = me.bolt > 0
    fastest = (BOLT_TURN_RATE if bolting else TURN_RATE * (1 + me.fright)) * agility
    steepest = STEEPEST_BOLT if bolting else STEEPEST * (1 + 0.6 * me.fright) * min(agility, 1.0)
    level = hypot(x, z)
    # Straight up or down has no bearing, so the fish keeps the one that it has.
    yaw = atan2(z, x) if level > 0.05 * abs(y) else me.yaw
    pitch = clamp(atan2(y, level), -steepest, steepest)
    turn(fish, i, yaw, pitch, (42.0 if bolting else 6.6) * agility, fastest, agility, DT)
