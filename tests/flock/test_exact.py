"""Exact mode against the rule in docs/reference/flock.md, for every pair in float64."""

import numpy as np
import pytest
from flock.schools import lengths, scattered
from hypothesis import given, settings
from hypothesis import strategies as st

from pondlight.flock import Flock


def urge(flock, direction, strongest):
    length = lengths(direction)[:, None]
    desired = flock.max_speed * direction / np.maximum(length, 1e-300)
    force = (desired - flock.velocities) / 0.125
    force *= np.minimum(1, flock.max_force / np.maximum(lengths(force), 1e-30))[:, None]
    return force * np.minimum(length, strongest)


def reference_urges(flock):
    """Return the steering, and the fish for which float32 could not misjudge any neighbour."""
    size = np.array(flock.size)
    positions, velocities = flock.positions.astype(float), flock.velocities.astype(float)
    offsets = positions[None] - positions[:, None]
    if flock.edges == "wrap":
        offsets = (offsets + size / 2) % size - size / 2
    distances = lengths(offsets)
    np.fill_diagonal(distances, np.inf)

    close = distances < flock.separation_radius
    push = -(offsets * (close / distances**2)[..., None]).sum(axis=1)
    mates = (distances < flock.neighbor_radius) & (flock.groups[None] == flock.groups[:, None])
    shares = mates / np.maximum(mates.sum(axis=1, keepdims=True), 1)
    pull = (offsets * shares[..., None]).sum(axis=1)
    steering = (
        flock.separation * urge(flock, push * flock.separation_radius, 6)
        + flock.alignment * urge(flock, shares @ velocities / (flock.max_speed / 2), 1)
        + flock.cohesion * urge(flock, pull / (flock.neighbor_radius / 2), 2)
    )

    rounding = 4e-7 * np.abs(positions).max(initial=size.max())
    doubtful = distances < flock.separation_radius / 50
    for radius in flock.separation_radius, flock.neighbor_radius:
        doubtful |= np.abs(distances - radius) < rounding + 1e-5 * radius
    if flock.edges == "wrap":
        doubtful |= (size / 2 - np.abs(offsets) < rounding).any(axis=2)
    return steering, ~doubtful.any(axis=1)


def reference_walls(flock):
    """Return the walls' steering for fish that have no need to pick a side."""
    size, positions, velocities = np.array(flock.size), flock.positions, flock.velocities
    margin = np.minimum(flock.wall_margin, size / 2)
    inward = np.clip(1 - positions / margin, 0, 1) - np.clip(1 - (size - positions) / margin, 0, 1)
    normal = inward / np.maximum(lengths(inward), 1e-30)[:, None]
    push = inward * np.clip(1 - np.sign(inward) * velocities / (0.6 * flock.max_speed), 0, 1)
    along = velocities - normal * (velocities * normal).sum(axis=1, keepdims=True)
    depth = lengths(push)[:, None]
    force = push + 0.55 * depth * along / lengths(along)[:, None]
    return 5 * flock.max_force * force / np.maximum(depth, 1), lengths(along) > flock.max_speed


def assert_matches(flock):
    expected, sure = reference_urges(flock)
    np.testing.assert_allclose(flock.steering()[sure], expected[sure], atol=2e-3 * flock.max_force)
    return sure


@st.composite
def flocks(draw):
    dimensions = draw(st.sampled_from([2, 3]))
    # From far smaller than a radius to many cells wide.
    size = np.array(
        [draw(st.sampled_from([20, 70, 150, 250, 333, 900])) for _ in range(dimensions)]
    )
    count = draw(st.sampled_from([0, 1, 2, 3, 5, 40, 130, 300]))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    stray = draw(st.sampled_from([0, 0, 1]))
    return Flock(
        random.uniform(-stray, 1 + stray, (count, dimensions)) * size,
        random.normal(0, 100, (count, dimensions)),
        size,
        separation_radius=draw(st.floats(5, 80)),
        neighbor_radius=draw(st.floats(10, 200)),
        exact=True,
        groups=random.integers(-1, draw(st.integers(0, 3)), count),
        edges=draw(st.sampled_from(["walls", "wrap"])),
        max_speed=draw(st.floats(50, 400)),
        max_force=draw(st.floats(50, 2000)),
        separation=draw(st.floats(0, 3)),
        alignment=draw(st.floats(0, 3)),
        cohesion=draw(st.floats(0, 3)),
        wall_margin=0,
    )


@settings(max_examples=200)
@given(flocks())
def test_steering_matches_brute_force(flock):
    if flock.edges == "walls":
        flock.positions %= flock.size
    assert_matches(flock)


@given(flocks(), st.floats(0, 0.2))
def test_a_step_is_steering_then_the_speed_limits_then_the_edges(flock, dt):
    flock.wall_margin, flock.min_speed, size = 40, 45, np.array(flock.size)
    extra = np.random.default_rng(0).normal(0, 300, flock.positions.shape)
    velocities = flock.velocities + (flock.steering() + extra) * dt
    speeds = lengths(velocities)[:, None]
    velocities *= np.clip(speeds, flock.min_speed, flock.max_speed) / speeds
    positions = flock.positions + velocities * dt

    flock.step(extra, dt)

    error = flock.positions - positions
    if flock.edges == "wrap":
        error = (error + size / 2) % size - size / 2
        assert (flock.positions < size).all()
    else:
        error = flock.positions - np.clip(positions, 0, size)
        velocities = np.where(positions < 0, abs(velocities), velocities)
        velocities = np.where(positions > size, -abs(velocities), velocities)
    assert (flock.positions >= 0).all()
    np.testing.assert_allclose(error, 0, atol=0.01)
    np.testing.assert_allclose(flock.velocities, velocities, atol=0.01)


@pytest.mark.parametrize("edges", ["walls", "wrap"])
@pytest.mark.parametrize("size", [(1920, 1080), (700, 600, 400)])
def test_nearly_every_fish_of_a_big_flock_is_compared(size, edges):
    flock = scattered(900, size, exact=True, edges=edges, wall_margin=0)
    assert assert_matches(flock).mean() > 0.95


@pytest.mark.parametrize("edges", ["walls", "wrap"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_schools_in_a_vast_space_folded_onto_a_small_grid(dimensions, edges):
    random = np.random.default_rng(1)
    centres = np.vstack([np.zeros(dimensions), random.uniform(200, 19_000, (9, dimensions))])
    positions = (centres[:, None] + random.normal(0, 60, (10, 40, dimensions))) % 20_000
    flock = scattered(400, [20_000] * dimensions, exact=True, edges=edges, wall_margin=0)
    flock.positions = positions.reshape(400, dimensions)
    assert assert_matches(flock).mean() > 0.9


@pytest.mark.parametrize("size", [(800, 200), (800, 500, 200)])
def test_walls_match_their_rule(size):
    flock = scattered(500, size, separation=0, alignment=0, cohesion=0, max_speed=10)
    expected, sure = reference_walls(flock)
    assert sure.mean() > 0.8
    error = lengths(flock.steering() - expected)[sure]
    assert (error <= 0.03 * lengths(expected)[sure] + 0.01).all()
