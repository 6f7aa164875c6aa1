import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

from pondlight.flock import fast_math


@njit
def round_trip(angle, length):
    x, y = length * math.cos(angle), length * math.sin(angle)
    return (
        fast_math.sin(angle),
        fast_math.cos(angle),
        fast_math.wrapped(fast_math.atan2(y, x) - angle),
    )


@given(st.floats(-1e5, 1e5), st.floats(1e-6, 1e6))
def test_quick_trigonometry_is_as_close_as_it_says(angle, length):
    assert round_trip(angle, length) == pytest.approx(
        (math.sin(angle), math.cos(angle), 0), abs=2e-3
    )
