"""When a moving sphere first touches a box, exactly.

Every shape is a box grown by a radius: a ball has no sides, and a panel has no thickness.
"""

import math

from pyglm import glm

from pondlight.game.vectors import Vec

GRAZING = 1e-12  # an approach slower than this is rounding, as just after a rebound


def first_touch(at: Vec, velocity: Vec, half: Vec, radius: float, span: float) -> float | None:
    """Return when a point first closes to `radius` of a box at the origin, if within `span`.

    Between the times at which it crosses the planes of the box's faces, its squared distance is
    one quadratic.
    """
    axes = tuple(zip(at, velocity, half, strict=True))
    for place, speed, side in axes:
        far, later = side + radius, place + speed * span
        if (place > far and later > far) or (place < -far and later < -far):
            return None
    crossings = (
        (face - place) / speed
        for place, speed, side in axes
        if speed and side
        for face in (-side, side)
    )
    start = 0.0
    for end in (*sorted(time for time in crossings if 0 < time < span), span):
        a, b, c = 0.0, 0.0, -radius * radius
        for place, speed, side in axes:
            midway = place + speed * (start + end) / 2
            if abs(midway) >= side:
                gap = place + speed * start - math.copysign(side, midway)
                a, b, c = a + speed * speed, b + gap * speed, c + gap * gap
        if b < -GRAZING and b * b >= a * c:
            time = start + max(c, 0.0) / (math.sqrt(b * b - a * c) - b)
            if time <= end:
                return time
        start = end
    return None


def outside(at: Vec, half: Vec) -> Vec:
    """Return the way to a point from the nearest part of a box at the origin."""
    return at - glm.clamp(at, -half, half)
