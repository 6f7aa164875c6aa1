"""Each koi's desired velocity: along the pond's current, or round a still figure."""

import math

import numpy as np

from pondlight.flock.fast_math import clamp, cos, hypot, sin
from pondlight.flock.jit import helper, kernel
from pondlight.scenes.koi.pond import Pond, Records, Vectors
from pondlight.scenes.koi.shoals import SHOAL_LENGTH
from pondlight.scenes.koi.swimming import FLOOR_ROOM, LANE_SECONDS, Limits, across

TURNS = 4  # a course changes slowly, so each koi's is worked out once in this many steps


@helper
def _current(u: float, v: float, eddies: float) -> tuple[float, float]:
    """One great gyre with eddies drifting through it. Shoals share it, so they seldom cross.

    `u` and `v` go once round as the pond is crossed, so it meets itself at the wrap.
    """
    first, second = cos(2 * u + v + eddies), cos(3 * v - u - 2 * eddies)
    inward = clamp(0.9 * (cos(u) + cos(v) + 1.35), -0.7, 0.3)  # outward at the gyre's very heart
    x = -sin(v) + 0.15 * first + 0.33 * second + inward * sin(u)
    z = sin(u) - 0.3 * first + 0.11 * second + inward * sin(v)
    return x, z


@kernel
def find_middles(koi: Records, places: Vectors, plans: Records, pond: Pond) -> None:
    """Move each shoal's middle to the mean of its koi, as seen from where the middle was."""
    sums = np.zeros((len(plans), 3))
    for i in range(len(koi)):
        shoal = koi[i].shoal
        sums[shoal, 0] += across(places[i, 0] - plans[shoal].middle[0], pond.width)
        sums[shoal, 1] += across(places[i, 2] - plans[shoal].middle[1], pond.depth)
        sums[shoal, 2] += 1
    for shoal in range(len(plans)):
        middle, count = plans[shoal].middle, max(sums[shoal, 2], 1.0)
        middle[0] = (middle[0] + sums[shoal, 0] / count) % pond.width
        middle[1] = (middle[1] + sums[shoal, 1] / count) % pond.depth


@kernel
def choose_courses(
    koi: Records,
    places: Vectors,
    plans: Records,
    figures: Records,
    pond: Pond,
    limits: Limits,
    cohesion: float,
    step: int,
) -> None:
    """Head along the current, or round the figure that the shoal has gathered at."""
    for i in range(step % TURNS, len(koi), TURNS):
        me = koi[i]
        plan = plans[me.shoal]
        u, v = places[i, 0] * (math.tau / pond.width), places[i, 2] * (math.tau / pond.depth)
        swell, climb = sin(3 * v - 2 * u + plan.swell), 0.0
        x, z = _current(u, v, plan.eddies)
        x, z = x + plan.stray_x, z + plan.stray_z
        flow = hypot(x, z) + 1e-6
        off_x = across(places[i, 0] - plan.middle[0], pond.width)
        off_z = across(places[i, 2] - plan.middle[1], pond.depth)
        home = 0.35 * cohesion / max(hypot(off_x, off_z), 3.0)
        x, z, length = x / flow - off_x * home, z / flow - off_z * home, SHOAL_LENGTH
        height = plan.height * (1.1 + 0.45 * swell) + 0.1
        if plan.host >= 0:
            foot = figures[plan.host].foot
            out_x = across(places[i, 0] - foot[0], pond.width)
            out_z = across(places[i, 2] - foot[2], pond.depth)
            radius = hypot(out_x, out_z) + 1e-6
            out_x, out_z = out_x / radius, out_z / radius
            lane = limits.flee_radius + plan.lane * (1 + 0.1 * swell) + plan.spread * me.wide
            drawn = plan.calm * max(plan.keen, clamp(0.7 * (lane - radius) + 0.5, 0.0, 1.0))
            # It leans into the turn by as much as its steering lags, or the lane would widen.
            lag = min(LANE_SECONDS * limits.speed / lane, 1.0)
            outward = clamp(0.9 * (lane - radius), -1.8, 1.0) - lag
            x += (out_z + out_x * outward - x) * drawn
            z += (out_z * outward - out_x - z) * drawn
            length += (min(1.3 * lane, SHOAL_LENGTH) - length) * drawn
            tilted = foot[1] + plan.height + plan.tilt_x * out_x + plan.tilt_z * out_z
            height += (tilted - height) * drawn
            climb = drawn * (plan.tilt_x * out_z - plan.tilt_z * out_x) / max(radius, 1.0)
        height = clamp(height + (0.07 + 0.1 * height) * me.high, FLOOR_ROOM, pond.height - 0.8)
        level = hypot(x, z) + 1e-6
        y = clamp(1.2 * (height - places[i, 1]) + climb, -0.7, 0.7)
        # Each keeps its station, or shoals would smear together and their colours turn grey.
        ahead = (off_x * x + off_z * z) / level - (me.quirk - 0.5) * length
        pace = limits.speed * (0.8 - clamp(0.2 * cohesion * ahead, -0.2, 0.3)) / hypot(1.0, y)
        me.desired[0], me.desired[1], me.desired[2] = x / level * pace, y * pace, z / level * pace
