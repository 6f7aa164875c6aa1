"""A fish's body in a side-on tank: how it turns, bends and beats its tail."""

import math
from typing import Any

from numpy.typing import NDArray

from pondlight.flock.fast_math import clamp, wrapped
from pondlight.flock.jit import helper

# Numba reads a record's fields as attributes, which NumPy's own types cannot express.
Records = NDArray[Any]

BODY = [
    ("yaw", "f4"),  # 0 swims right, a quarter turn swims away from the glass
    ("pitch", "f4"),  # down is positive
    ("yawing", "f4"),  # radians a second
    ("pitching", "f4"),
    ("speed", "f4"),
    ("effort", "f4"),  # 0 coasting, 1 flat out
    ("tail", "f4"),  # the phase of the tail's beat
    ("bend", "f4"),  # sideways, into a turn
    ("arch", "f4"),  # up or down, into a climb or dive
]


@helper
def turn(
    fish: Records,
    i: int,
    yaw: float,
    pitch: float,
    eagerness: float,
    fastest: float,
    stiffness: float,
    dt: float,
) -> None:
    """Swing towards a heading at `eagerness` of the gap a second, up to `fastest` radians a second.

    A turn has momentum, so paths curve and a jostle does not show as a twitch.
    """
    me = fish[i]
    grip = min(2.8 * eagerness * dt, 1.0)
    me.yawing += (clamp(wrapped(yaw - me.yaw) * eagerness, -fastest, fastest) - me.yawing) * grip
    me.pitching += (clamp((pitch - me.pitch) * eagerness, -fastest, fastest) - me.pitching) * grip
    me.yaw, me.pitch = wrapped(me.yaw + me.yawing * dt), me.pitch + me.pitching * dt
    me.bend += (clamp(me.yawing * 0.2 / stiffness, -1.2, 1.2) - me.bend) * 24 * dt
    me.arch += (clamp(me.pitching * 0.28 / stiffness, -0.8, 0.8) - me.arch) * 24 * dt


@helper
def beat(fish: Records, i: int, effort: float, agility: float, dt: float) -> None:
    """Beat the tail harder and faster with effort. A small fish has an `agility` of 1."""
    me = fish[i]
    me.effort += (effort - me.effort) * 18 * agility * dt
    beats_a_second = (2.0 + 9.0 * me.effort) * agility * math.sqrt(agility)
    me.tail = wrapped(me.tail + math.tau * dt * beats_a_second)
