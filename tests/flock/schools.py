"""Flocks to start from, and measures of them."""

import numpy as np
from scipy.spatial import cKDTree

from pondlight.flock import Flock


def scattered(count, size, seed=0, **options):
    random = np.random.default_rng(seed)
    positions = random.random((count, len(size))) * size
    return Flock(positions, random.normal(0, 80, positions.shape), size, **options)


def swim(flock, steps, forces=lambda: None):
    for _ in range(steps):
        flock.step(forces())
    return flock


def lengths(vectors):
    return np.linalg.norm(np.asarray(vectors, float), axis=-1)


def polarisation(flock):
    return lengths((flock.velocities / lengths(flock.velocities)[:, None]).mean(axis=0))


def nearest(flock):
    """Each fish's distance to its nearest neighbour, and that neighbour's row."""
    tree = cKDTree(flock.positions, boxsize=flock.size if flock.edges == "wrap" else None)
    distances, rows = tree.query(flock.positions, 2)
    return distances[:, 1], rows[:, 1]


def exact_steering(flock):
    was, flock.exact = flock.exact, True
    steering = flock.steering()
    flock.exact = was
    return steering
