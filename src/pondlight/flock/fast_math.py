"""Arithmetic for kernels that run for every fish in every step, where the C library is slow."""

import math

import numpy as np

from pondlight.flock.jit import helper


@helper
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@helper
def fraction(value: float) -> float:
    return value - float(np.floor(value))


@helper
def wrapped(angle: float) -> float:
    """Return the same direction, from -pi to pi."""
    return angle - math.tau * float(np.rint(angle * (1 / math.tau)))


@helper
def sin(angle: float) -> float:
    """Right to about a thousandth."""
    half_turns = wrapped(angle) * (1 / math.pi)
    arch = 4 * half_turns * (1 - abs(half_turns))
    return arch * (0.775 + 0.225 * abs(arch))


@helper
def cos(angle: float) -> float:
    return sin(angle + math.pi / 2)


@helper
def atan2(y: float, x: float) -> float:
    """Right to about two thousandths."""
    across, up = abs(x), abs(y)
    slope = min(across, up) / (max(across, up) + 1e-30)
    angle = slope * (math.pi / 4 + (1 - slope) * (0.2447 + 0.0663 * slope))
    angle = math.pi / 2 - angle if up > across else angle
    return math.copysign(math.pi - angle if x < 0 else angle, y)


@helper
def hypot(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)
