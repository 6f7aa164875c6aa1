"""What the Flock is measured against: the same rule in NumPy and SciPy, and Mesa's boids."""

import numpy as np
from mesa.examples.basic.boid_flockers.model import BoidFlockers
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from pondlight.flock import Flock
from pondlight.flock.swim import FULL_ALIGNMENT, FULL_COHESION, MOST_CROWDING, REACTION

Array = NDArray[np.float64]


def lengths(vectors: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + 1e-30


def numpy_step(flock: Flock, dt: float = 1 / 60) -> tuple[Array, Array]:
    """Return the next positions and velocities of a flock with one group and hard walls.

    It finds each pair once, keeps each axis contiguous, and sums with bincount. The tree is the
    quickest kind: unbalanced, and not periodic, which would make its search up to 2.5 times slower.
    """
    count, size = len(flock), np.array(flock.size)[:, None]
    places = np.array(flock.positions.T, float, order="C")
    velocities = np.array(flock.velocities.T, float, order="C")
    tree = cKDTree(places.T, balanced_tree=False, compact_nodes=False)
    a, b = tree.query_pairs(flock.neighbor_radius, output_type="ndarray").T.copy()

    def total(a: NDArray[np.intp], to_a: Array, b: NDArray[np.intp], to_b: Array) -> Array:
        rows = zip(to_a, to_b, strict=True)
        return np.array([np.bincount(a, x, count) + np.bincount(b, y, count) for x, y in rows])

    def urge(direction: Array, strongest: float) -> Array:
        length = lengths(direction)
        change = direction * (flock.max_speed / length) - velocities
        rate = np.minimum(flock.max_force / lengths(change), 1 / REACTION)
        return change * (rate * np.minimum(length, strongest))

    offsets = places.take(b, axis=1) - places.take(a, axis=1)
    apart = np.einsum("ij,ij->j", offsets, offsets)
    close = np.flatnonzero(apart < flock.separation_radius**2)
    pushes = offsets.take(close, axis=1) * (flock.separation_radius / (apart[close] + 1e-30))
    mates = np.maximum(np.bincount(a, minlength=count) + np.bincount(b, minlength=count), 1)
    heading = total(a, velocities.take(b, axis=1), b, velocities.take(a, axis=1)) / mates
    pull = total(a, offsets, b, -offsets) / mates

    velocities = velocities + dt * (
        flock.separation * urge(total(a[close], -pushes, b[close], pushes), MOST_CROWDING)
        + flock.alignment * urge(heading / (FULL_ALIGNMENT * flock.max_speed), 1)
        + flock.cohesion * urge(pull / (FULL_COHESION * flock.neighbor_radius), 2)
    )
    speeds = lengths(velocities)
    velocities *= np.clip(speeds, flock.min_speed, flock.max_speed) / speeds
    places += velocities * dt
    velocities[(places < 0) | (places > size)] *= -1
    return np.clip(places, 0, size).T, velocities.T


def mesa_boids(flock: Flock) -> BoidFlockers:
    """Mesa's own example, which is 2D and wraps, with as many boids in the same space."""
    return BoidFlockers(
        len(flock),
        *flock.size,
        speed=flock.max_speed / 60,
        vision=flock.neighbor_radius,
        separation=flock.separation_radius,
        seed=0,
    )
