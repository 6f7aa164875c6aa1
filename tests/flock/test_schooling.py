"""What schools do over many steps."""

import numpy as np
import pytest
from flock.schools import exact_steering, lengths, nearest, polarisation, scattered, swim
from scipy.sparse.csgraph import connected_components

from pondlight.flock import Flock, passes

# Dense enough that default mode uses pods.
DENSE = [(2000, (1000, 1000)), (1500, (380, 380, 380))]


@pytest.fixture(params=[True, False], ids=["exact", "pods"])
def exact(request, monkeypatch):
    """Both modes, with default mode made to use pods however small the flock."""
    monkeypatch.setattr(passes, "CROWDED", {2: 0, 3: 0})
    monkeypatch.setattr(passes, "LITTLE_WORK", 0)
    return request.param


@pytest.mark.parametrize("size", [(1920, 1080), (1920, 1080, 400)])
def test_scattered_fish_gather_and_align_with_their_neighbours(size):
    flock = scattered(300, size)
    distances, rows = nearest(swim(flock, 900))
    headings = flock.velocities / lengths(flock.velocities)[:, None]
    assert np.median((headings * headings[rows]).sum(axis=1)) > 0.9
    assert 15 < np.median(distances) < 35


@pytest.mark.parametrize("edges", ["walls", "wrap"])
@pytest.mark.parametrize(("count", "size"), DENSE)
def test_default_mode_stays_close_to_exact(count, size, edges):
    flock = swim(scattered(count, size, edges=edges, groups=np.arange(count) % 2), 200)
    error = lengths(flock.steering() - exact_steering(flock)) / flock.max_force
    assert 0.001 < np.median(error) < 0.2
    assert np.percentile(error, 99) < 0.8


@pytest.mark.parametrize(("count", "size"), DENSE)
def test_both_modes_make_the_same_kind_of_school(count, size):
    def traits(exact):
        flock = swim(scattered(count, size, edges="wrap", exact=exact), 500)
        return np.median(nearest(flock)[0]), lengths(flock.velocities).mean()

    assert traits(False) == pytest.approx(traits(True), rel=0.15)


@pytest.mark.parametrize(("count", "size"), DENSE)
def test_default_mode_separates_exactly(count, size):
    flock = swim(scattered(count, size, edges="wrap"), 100)
    flock.alignment = flock.cohesion = 0
    np.testing.assert_allclose(flock.steering(), exact_steering(flock), atol=0.1)


def test_a_small_flock_is_exact_by_default():
    flock = swim(scattered(300, (1920, 1080, 400)), 600)
    np.testing.assert_array_equal(flock.steering(), exact_steering(flock))


@pytest.mark.parametrize(("count", "size"), [(2000, (1000, 1000)), (1500, (400, 400, 400))])
def test_wrapped_edges_are_like_anywhere_else(count, size, exact):
    flock = swim(scattered(count, size, edges="wrap", exact=exact), 60)
    before = flock.steering()
    flock.positions = (flock.positions + 200) % size
    assert np.percentile(lengths(flock.steering() - before), 98) < 1


@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_school_crosses_a_wrapped_corner_as_one(dimensions, exact):
    flock = scattered(60, [200, 200] if dimensions == 2 else [120] * 3, exact=exact, edges="wrap")
    flock.size = [2000] * dimensions
    flock.positions += 1500
    flock.velocities[:] = 90
    straddled = np.zeros(dimensions, bool)
    for _ in range(60):
        swim(flock, 10)
        straddled |= np.ptp(flock.positions, axis=0) > 1700
        apart = lengths((flock.positions[:, None] - flock.positions + 1000) % 2000 - 1000)
        assert connected_components(apart < flock.neighbor_radius)[0] == 1
    assert straddled.all()
    assert polarisation(flock) > 0.95


def grid_bias(flock):
    """Mean cos 4θ: 1 if all swim along the axes, -1 along the diagonals, 0 with no preference."""
    x, y = flock.velocities.T[:2]
    return np.cos(4 * np.arctan2(y, x)).mean()


@pytest.mark.parametrize("dimensions", [2, 3])
def test_schools_do_not_drift_toward_the_grid(dimensions, exact):
    """Schools set off evenly round the compass. Each wanders, so it takes many to show a drift."""
    school = np.repeat(np.arange(400), 30)
    size = [30_000, 30_000, 1500][:dimensions]
    flock = scattered(len(school), size, groups=school, exact=exact, edges="wrap")
    flock.positions = flock.velocities * (0.6 if dimensions == 2 else 0.3)  # Round clouds.
    flock.positions[:, :2] += np.column_stack(divmod(school, 20)) * 1500
    angles = school * 2 * np.pi / 400
    flock.velocities[:] = 0
    flock.velocities[:, :2] = 120 * np.column_stack([np.cos(angles), np.sin(angles)])
    assert abs(grid_bias(swim(flock, 300))) < 0.1


def test_schools_that_form_by_themselves_head_every_way(exact):
    flock = scattered(20_000, (20_000, 20_000), edges="wrap", exact=exact)
    assert abs(grid_bias(swim(flock, 300))) < 0.08


@pytest.mark.parametrize(
    ("count", "size", "mode"),
    [(500, (1920, 1080), "exact"), (2500, (1920, 1080), "default"), (1200, [700] * 3, "default")],
)
def test_a_school_has_not_collapsed_after_3000_steps(count, size, mode):
    distances, _ = nearest(swim(scattered(count, size, exact=mode == "exact"), 3000))
    assert np.median(distances) > 12
    assert np.percentile(distances, 1) > 5


@pytest.mark.parametrize("heading", [(1, 0), (0, -1), (1, 1), (0, 0, 1), (-1, -1, -1)])
def test_a_fish_turns_before_a_wall_even_head_on(heading):
    size = np.full(len(heading), 1000)
    flock = Flock([size / 2], [np.array(heading) * 160 / lengths(heading)], size)
    for _ in range(400):
        before = flock.velocities.copy()
        flock.step()
        assert np.abs(flock.positions - 500).max() < 450
        assert lengths(flock.velocities - before)[0] < 20, "it should curve, not bounce"
    assert flock.velocities[0] @ heading < 0


def test_a_whole_school_keeps_off_the_walls():
    flock = swim(scattered(300, (1920, 1080)), 120)
    track = np.array([swim(flock, 1).positions.copy() for _ in range(1500)])
    gaps = np.minimum(track, flock.size - track).min(axis=2)
    assert (gaps < 150).mean() > 0.05, "it should have met the walls"
    assert (gaps < 10).mean() < 1e-4


@pytest.mark.parametrize(("count", "size"), [(300, (1920, 1080)), (1500, (900, 900, 500))])
def test_mixed_groups_sort_themselves_out(count, size, exact):
    flock = scattered(count, size, groups=np.arange(count) % 2, exact=exact)

    def beside_own_kind():
        return (flock.groups[nearest(flock)[1]] == flock.groups).mean()

    assert beside_own_kind() < 0.6
    swim(flock, 1800)
    assert beside_own_kind() > 0.75


def test_strangers_push_apart_but_do_not_school():
    def steering(gap, groups):
        positions = [[900, 500], [900 + gap, 500]]
        return Flock(positions, [[0, 100], [0, -100]], groups=groups).steering()

    assert steering(60, [0, 1]) == pytest.approx(0, abs=1e-9)
    assert steering(60, [1, 1])[0, 0] > 0
    assert steering(20, [0, 1])[0, 0] < 0
