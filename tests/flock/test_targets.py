"""Seek, arrive and avoid."""

import numpy as np
import pytest
from flock.schools import lengths, scattered, swim

from pondlight.flock import Flock


def still_fish(*positions, **options):
    return Flock(positions, np.zeros_like(positions), **options)


@pytest.mark.parametrize("size", [(1920, 1080), (1920, 1080, 900)])
def test_a_school_gathers_where_it_seeks(size):
    flock, target = scattered(100, size), np.multiply(size, 0.4)
    swim(flock, 900, lambda: 2 * flock.seek(target))
    assert lengths(flock.positions - target).max() < 300


def test_each_fish_can_have_its_own_target():
    flock = still_fish((500, 500), (900, 500))
    np.testing.assert_allclose(flock.seek([(500, 0), (1000, 500)]), [(0, -240), (240, 0)], 1e-5)


def test_arrive_stops_on_the_target_where_seek_overshoots():
    def furthest_and_last(urge):
        flock = still_fish((300, 500), min_speed=0)
        track = [
            swim(flock, 1, lambda: urge(flock, (900, 500))).positions[0, 0] for _ in range(600)
        ]
        return max(track), track[-1]

    assert furthest_and_last(Flock.arrive) == pytest.approx((900, 900), abs=1)
    assert furthest_and_last(Flock.seek)[0] > 930


def test_avoid_points_away_and_fades_to_nothing_at_its_radius():
    flock = still_fish((550, 500), (500, 350), (500, 800))
    np.testing.assert_allclose(flock.avoid((500, 500), 200), [(180, 0), (0, -60), (0, 0)], 1e-5)


def test_a_school_leaves_a_hole_round_what_it_avoids():
    flock = scattered(600, (1000, 1000), edges="wrap")
    swim(flock, 300, lambda: 8 * flock.avoid((500, 500), 250))
    assert lengths(flock.positions - 500).min() > 120


def test_targets_are_measured_across_the_wrap():
    flock = still_fish((10, 500), edges="wrap")
    assert flock.seek((1900, 500))[0, 0] < 0
    assert flock.arrive((1900, 500))[0, 0] < 0
    assert flock.avoid((1900, 500), 100)[0, 0] > 0


@pytest.mark.parametrize("radius", [0, 100])
def test_a_target_exactly_on_a_fish(radius):
    flock = still_fish((500, 500))
    assert not flock.seek((500, 500)).any()
    assert not flock.arrive((500, 500), radius).any()
    assert lengths(flock.avoid((500, 500), radius))[0] == pytest.approx(240 if radius else 0)
