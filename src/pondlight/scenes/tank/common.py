"""What every rule needs: random numbers, a way to record an event, and a fish's measures."""

import numpy as np

from pondlight.flock.body import Records
from pondlight.flock.fast_math import cos, sin
from pondlight.flock.jit import helper
from pondlight.scenes.tank.records import ADULT, FLOOR, PERSPECTIVE, SHAPE_LENGTHS, YOUNG


@helper
def chance(tank: Records) -> float:
    """Return a number from 0 to 1, by SplitMix64. NumPy's generator is slow to hand to a kernel."""
    tank[0].dice += np.uint64(0x9E3779B97F4A7C15)
    bits = tank[0].dice
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@helper
def between(tank: Records, low: float, high: float) -> float:
    return low + (high - low) * chance(tank)


@helper
def record_event(
    tank: Records, event_rows: Records, event: int, fish: Records, i: int, detail: int
) -> None:
    item = event_rows[tank[0].event_rows]
    item.event, item.id, item.detail = event, fish[i].id, detail
    item.x, item.y = fish[i].x, fish[i].y
    tank[0].event_rows += 1


@helper
def alive(fish: Records, i: int) -> bool:
    return bool(YOUNG <= fish[i].stage <= ADULT)


@helper
def length(fish: Records, i: int) -> float:
    return float(fish[i].size * SHAPE_LENGTHS[fish[i].shape] * (1 - PERSPECTIVE * fish[i].z))


@helper
def mouth(fish: Records, i: int) -> tuple[float, float]:
    me, reach = fish[i], 0.45 * length(fish, i)
    return me.x + reach * cos(me.yaw) * cos(me.pitch), me.y + reach * sin(me.pitch)


@helper
def sand(tank: Records) -> float:
    return float(FLOOR * tank[0].height)
