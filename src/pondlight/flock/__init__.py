"""Schooling in 2D and 3D.

A step sorts the fish into cells (`grid`), then threads (`threads`) take rows of cells and steer
four fish at a time (`swim`, written in `simd`). `flock` has the public class. `checks` validates
its arguments, because the kernels check no bounds.
"""

from pondlight.flock.checks import MOST_FISH
from pondlight.flock.flock import Flock

__all__ = ["MOST_FISH", "Flock"]
