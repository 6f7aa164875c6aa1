"""The Flock as its callers hold it: arrays, changes, odd cases and mistakes."""

import copy
import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from flock.schools import lengths, nearest, scattered, swim
from hypothesis import given, settings
from hypothesis import strategies as st

from pondlight.flock import MOST_FISH, Flock


def fingerprint(flock):
    arrays = flock.positions, flock.velocities, flock.steering()
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()


def python(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("size", [(1920, 1080), (700, 700, 600)])
def test_any_number_of_threads_gives_the_same_run(size, exact):
    runs = [swim(scattered(8000, size, exact=exact, threads=n), 15) for n in (1, 2, 5)]
    assert len({fingerprint(flock) for flock in runs}) == 1


def test_flocks_can_be_copied_and_stepped_side_by_side():
    flock = swim(scattered(4000, (1920, 1080), threads=2), 5)
    copies = [copy.deepcopy(flock) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        prints = set(pool.map(lambda each: fingerprint(swim(each, 20)), copies))
    assert prints == {fingerprint(swim(flock, 20))}


def test_any_kind_of_array_gives_the_same_flock_and_is_left_alone():
    whole = np.random.default_rng(0).integers(0, 500, (50, 2))
    kinds = [whole.tolist(), whole, whole.astype(float), whole.astype(np.float32)]
    kinds += [np.asfortranarray(whole, np.float32), np.repeat(whole, 2, axis=0)[::2]]
    prints = set()
    for kind in kinds:
        flock = Flock(kind, kind)
        flock.step(kind)
        prints.add(fingerprint(flock))
        np.testing.assert_array_equal(kind, kinds[0])
        assert flock.positions.dtype == np.float32 and flock.positions.flags.c_contiguous
    assert len(prints) == 1


def test_row_i_stays_fish_i_and_steering_moves_nobody():
    flock = scattered(3000, (1000, 1000))
    positions, before = flock.positions, flock.positions.copy()
    flock.steering()
    np.testing.assert_array_equal(positions, before)
    flock.positions += 0
    flock.step()
    assert flock.positions is positions
    assert 0 < lengths(positions - before).max() < 160 / 60 + 0.01


def test_changes_between_steps_are_the_same_as_starting_with_them():
    changes = {"size": (500, 700), "separation_radius": 12, "neighbor_radius": 170, "cohesion": 2}
    changes |= {"edges": "wrap", "max_speed": 90, "groups": np.arange(200) % 3}
    flock = swim(scattered(200, (1920, 1080)), 3)
    flock.positions[:10] += 5
    flock.velocities = flock.velocities[::-1]
    for name, value in changes.items():
        setattr(flock, name, value)
    fresh = Flock(flock.positions, flock.velocities, **changes)
    assert fingerprint(swim(flock, 5)) == fingerprint(swim(fresh, 5))


def test_fish_can_be_added_and_removed():
    flock = Flock([], [])
    flock.add([[1, 2], [3, 4]], [[5, 6], [7, 8]])
    flock.add([[9, 10]], [[11, 12]], groups=4)
    flock.keep([True, False, True])
    flock.keep([1, 0])
    assert flock.positions.tolist() == [[9, 10], [1, 2]]
    assert flock.velocities.tolist() == [[11, 12], [5, 6]]
    assert flock.groups.tolist() == [4, 0]
    fresh = Flock(flock.positions, flock.velocities, groups=flock.groups)
    assert fingerprint(swim(flock, 5)) == fingerprint(swim(fresh, 5))
    flock.keep([])
    assert len(swim(flock, 1)) == 0


@pytest.mark.parametrize("size", [(1920, 1080), (900, 900, 900)])
def test_no_fish_and_one_fish(size):
    none, middle = swim(scattered(0, size), 2), np.divide(size, 2)
    for forces in none.steering(), none.seek(middle), none.arrive(middle), none.avoid(middle, 9):
        assert forces.shape == (0, len(size))
    one = Flock([middle], [np.zeros(len(size))], size)
    assert not one.steering().any()
    assert lengths(swim(one, 60).positions - middle)[0] == pytest.approx(one.min_speed, 1e-3)


@pytest.mark.parametrize(("count", "exact"), [(2, True), (200, True), (3000, False)])
@pytest.mark.parametrize("point", [(2000, 2000), (0, 0), (2000, 2000, 2000)])
def test_fish_on_one_point_come_apart_the_same_way_each_time(point, count, exact):
    def run():
        positions = np.tile(point, (count, 1))
        return swim(Flock(positions, 0 * positions, [4000] * len(point), exact=exact), 400)

    flock = run()
    assert np.percentile(nearest(flock)[0], 5) > 4
    assert fingerprint(flock) == fingerprint(run())


EXTREMES = st.sampled_from([0, 1e-20, 1e-3, 1, 100, 1e6, 1e12])


@settings(max_examples=200)
@given(
    size=st.lists(st.sampled_from([1e-6, 0.1, 500, 1e7, 1e12]), min_size=2, max_size=3),
    scales=st.tuples(EXTREMES, EXTREMES),
    options=st.fixed_dictionaries(
        dict.fromkeys(["separation_radius", "neighbor_radius", "wall_margin"], EXTREMES)
        | dict.fromkeys(["max_speed", "min_speed", "max_force"], EXTREMES)
        | dict.fromkeys(["separation", "alignment", "cohesion"], st.sampled_from([0, 1, 1000]))
        | {"edges": st.sampled_from(["walls", "wrap"]), "exact": st.booleans()}
    ),
    dt=st.sampled_from([0, 1 / 60, 10]),
)
def test_every_extreme_leaves_finite_fish_inside_the_box(size, scales, options, dt):
    positions, velocities = np.random.default_rng(0).uniform(-1, 1, (2, 300, len(size)))
    flock = Flock(positions * scales[0], velocities * scales[1], size, **options)
    point = flock.positions[0]
    for forces in flock.steering(), flock.seek(point), flock.avoid(point, scales[0]):
        assert np.isfinite(forces).all()
    for _ in range(3):
        flock.step(dt=dt)
    assert (flock.positions >= 0).all() and (flock.positions <= np.float32(size)).all()
    assert (lengths(flock.velocities) <= flock.max_speed * 1.001).all()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"positions": [1, 2]}, r"positions must have shape \(n, 2\)"),
        ({"positions": [[1, 2, 3]]}, "a column for each number in size"),
        ({"positions": [[1, 2], [3]]}, "rows of equal length"),
        ({"positions": [["1", "2"]]}, "only numbers"),
        ({"positions": [[1, np.nan]]}, "positions must hold finite"),
        ({"positions": np.broadcast_to(0, (MOST_FISH + 1, 2))}, "at most 2,000,000 fish"),
        ({"velocities": [[1e300, 0]]}, "velocities must hold finite"),
        ({"velocities": [[1, 2], [3, 4]]}, r"velocities must have shape \(1, 2\)"),
        ({"size": 100}, "size must be two numbers"),
        ({"size": (100, 0)}, "side in size"),
        ({"separation_radius": -1}, "separation_radius must be a number from 0"),
        ({"neighbor_radius": np.nan}, "neighbor_radius"),
        ({"max_speed": "fast"}, "max_speed"),
        ({"groups": [0, 1]}, "one for each"),
        ({"groups": [0.5]}, "whole numbers"),
        ({"edges": "torus"}, '"walls" or "wrap"'),
        ({"threads": 0}, "threads"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        Flock(**{"positions": [[1, 2]], "velocities": [[3, 4]]} | mistake)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda flock: flock.step(dt=-1),
        lambda flock: flock.step(np.zeros((3, 2))),
        lambda flock: flock.step([np.inf, 0]),
        lambda flock: flock.seek((1, 2, 3)),
        lambda flock: flock.avoid((1, 2), -5),
        lambda flock: flock.add([[1, 2]], [[1, 2]], groups=[1, 2]),
        lambda flock: flock.keep([True, False]),
        lambda flock: flock.keep([10]),
        lambda flock: setattr(flock, "positions", np.zeros((11, 2))),
        lambda flock: setattr(flock, "size", (1, 2, 3)),
    ],
)
def test_a_refused_call_changes_nothing(mistake):
    flock = scattered(10, (300, 300))
    before = fingerprint(flock)
    with pytest.raises(ValueError):
        mistake(flock)
    assert fingerprint(flock) == before


@pytest.mark.parametrize("array", ["positions", "velocities"])
def test_a_nan_written_in_place_is_refused_before_it_spreads(array):
    flock = scattered(10, (300, 300))
    getattr(flock, array)[3, 1] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        flock.step()
    assert np.isnan(flock.positions).sum() + np.isnan(flock.velocities).sum() == 1


def test_it_runs_without_any_of_the_heavy_packages():
    # Numba looks for SciPy by itself, so the proof is to take them all away.
    heavy = ["pygame", "OpenGL", "cv2", "ai_edge_litert", "scipy", "pydantic"]
    code = f"""if True:
        import sys
        sys.modules.update(dict.fromkeys({heavy}))
        from pondlight.flock import Flock
        flock = Flock([[500, 500]], [[60, 0]])
        flock.step()
        print(*flock.positions[0])
    """
    assert python(code) == ["501.0", "500.0"]


def test_it_runs_with_nowhere_to_keep_compiled_code():
    code = """if True:
        from pondlight.flock import Flock, swim
        flock = Flock([[500, 500]], [[60, 0]])
        flock.step()
        print(*flock.positions[0], swim.swim.stats.cache_path)
    """
    # This locator serves only zipped packages, so Numba finds no place, as on a read-only disk.
    output = python(code, NUMBA_CACHE_LOCATOR_CLASSES="ZipCacheLocator")
    assert output == ["501.0", "500.0", "None"]


def test_the_manuals_example_runs():
    manual = (Path(__file__).parents[2] / "docs/reference/flock.md").read_text(encoding="utf-8")
    names = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    assert lengths(names["flock"].positions - (960, 540)).min() > 80
