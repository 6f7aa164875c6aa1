"""Measure the Flock against its speed targets: `python benchmarks/flock.py`.

Needs the `bench` extra. Takes about a minute, and exits with 1 if a target is missed.
"""

import copy
import math
import os
import platform
import sys
import time
from collections.abc import Callable

import numpy as np
from flock_baselines import mesa_boids, numpy_step

from pondlight.flock import Flock

FISH = 10_000
NEIGHBOURS = 20
RADIUS = 100

Timer = Callable[[], float]


def scattered(count: int, size: tuple[float, ...], **options: object) -> Flock:
    random = np.random.default_rng(0)
    velocities = random.normal(size=(count, len(size)))
    velocities *= 120 / np.linalg.norm(velocities, axis=1, keepdims=True)
    return Flock(random.random(velocities.shape) * size, velocities, size, **options)


def pond(count: int, dimensions: int, exact: bool = True, threads: int = 1) -> Flock:
    """Fish spread evenly over a wrapping square or cube, with 20 neighbours each."""
    in_sight = math.pi * RADIUS**2 if dimensions == 2 else 4 / 3 * math.pi * RADIUS**3
    size = ((count / NEIGHBOURS * in_sight) ** (1 / dimensions),) * dimensions
    return scattered(count, size, exact=exact, edges="wrap", threads=threads)


def timer(work: Callable[[], object], clock: Timer = time.thread_time) -> Timer:
    def sample() -> float:
        start = clock()
        work()
        return 1000 * (clock() - start)

    return sample


def stepper(flock: Flock, clock: Timer = time.thread_time) -> Timer:
    """Time the step from the flock's present state, so that every sample does the same work."""
    flock = copy.deepcopy(flock)
    positions, velocities = flock.positions.copy(), flock.velocities.copy()

    def sample() -> float:
        flock.positions[:], flock.velocities[:] = positions, velocities
        return timer(flock.step, clock)()

    return sample


def best(*timers: Timer, rounds: int = 10) -> list[float]:
    """Take turns, three samples at a time, so that a busy spell falls on all alike."""
    samples = [[min(each() for _ in range(3)) for each in timers] for _ in range(rounds)]
    return np.min(samples, axis=0).tolist()


def report(name: str, ms: list[float], at_least: float = 0, at_most: float = math.inf) -> bool:
    ratio = ms[0] / ms[1]
    met = at_least <= ratio <= at_most
    target = f">= {at_least:g}" if at_least else f"<= {at_most:g}"
    figures = f"{ms[0]:9.2f} /{ms[1]:6.2f} ms ={ratio:8.2f}"
    print(f"{name:<38}{figures}  {target:<8} {'met' if met else 'MISSED'}", flush=True)
    return met


def check_agreement(flock: Flock) -> None:
    expected = numpy_step(flock)[1]
    flock = copy.deepcopy(flock)
    flock.step()
    # In float32 a neighbour right on a radius may fall on its other side.
    agreeing = (np.abs(flock.velocities - expected).max(axis=1) < 0.01).mean()
    if agreeing < 0.998:
        sys.exit(f"The NumPy baseline agrees on only {agreeing:.1%} of the fish.")


def schooled(flock: Flock) -> Flock:
    flock = copy.deepcopy(flock)
    for _ in range(3000):
        flock.step()
    return flock


def measure(dimensions: int) -> list[bool]:
    name, flock = f"{dimensions}D", pond(FISH, dimensions)
    tank = pond(FISH, dimensions)
    tank.edges, tank.wall_margin = "walls", 0
    check_agreement(tank)
    ms = best(timer(lambda: numpy_step(tank)), stepper(tank))
    met = [report(f"{name} NumPy + cKDTree / exact", ms, at_least=5 if dimensions == 2 else 3)]

    if dimensions == 2:
        mesa = timer(mesa_boids(flock).step)
        ms = [min(mesa(), mesa()), *best(stepper(flock))]
        met.append(report(f"{name} Mesa / exact", ms, at_least=1000))

    big = pond(10 * FISH, dimensions)
    ms = best(stepper(big), stepper(flock))
    met.append(report(f"{name} 100,000 fish / 10,000", ms, at_most=12))

    for count, rounds in (FISH, 150), (10 * FISH, 15):
        flocks = [pond(count, dimensions, threads=threads) for threads in (1, 2)]
        ms = best(*(stepper(each, time.perf_counter) for each in flocks), rounds=rounds)
        met.append(report(f"{name} one thread / two, {count:,} fish", ms, at_least=1.6))

    first = pond(FISH, dimensions, exact=False)
    ms = best(stepper(schooled(first)), stepper(first))
    met.append(report(f"{name} default, step 3,000 / step 1", ms, at_most=1.5))
    return met


def main() -> int:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    met = measure(2) + measure(3)

    # The aquarium's shape and density: 300 fish to 1920 x 1080 x 400.
    scale = math.sqrt(FISH / 300)
    slab = scattered(FISH, (1920 * scale, 1080 * scale, 400), groups=np.arange(FISH) % 2, threads=1)
    print(f"10,000 schooled fish in a slab, two groups: {best(stepper(schooled(slab)))[0]:.2f} ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
