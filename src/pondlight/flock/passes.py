"""Choose the passes that a step needs, and hold their working memory."""

import numpy as np

from pondlight.flock import threads
from pondlight.flock.checks import MOST_FISH, Floats, Ints
from pondlight.flock.grid import REACH, Bodies, Grid, Pods, Vector
from pondlight.flock.swim import Job, Rule, swim

# Pods cost less than visiting every neighbour once the fish in a square or cube one radius wide
# number this many.
CROWDED = {2: 20.0, 3: 12.0}
POD_WIDTH = 0.5  # Of neighbor_radius. A pod's diagonal must be under 1: a fish sees its own pod.
LONGEST_RUN = 128  # Only fish piled far closer than they would ever swim make a longer one.


class Passes:
    """For a flock with a fixed number of fish."""

    def __init__(self, count: int, dimensions: int) -> None:
        self.ones = np.ones(count, np.float32)
        self.fish, self.close, self.merged = (Grid(count, dimensions) for _ in range(3))
        self.pods = Pods(count, dimensions)
        self.unused = np.empty((0, dimensions), np.float32)
        # Each row's own direction, for when the rule gives none. A fixed table, not chance.
        quirks = np.random.default_rng(0).standard_normal((count, dimensions))
        self.quirks = (quirks / np.linalg.norm(quirks, axis=1, keepdims=True)).astype(np.float32)

    def run(
        self,
        positions: Floats,
        velocities: Floats,
        groups: Ints,
        size: Vector,
        rule: Rule,
        exact: bool,
        most_threads: int | None,
        forces: Floats | None,
        dt: float | None,
    ) -> None:
        """Move the fish by their steering plus `forces`, or with no `dt` add it to `forces`."""
        parts = threads.worth_using(most_threads, len(positions))

        def visit(job: Job, fish: Grid, others: Grid) -> None:
            arguments = (
                *(parts, job, rule, size, fish.shape),
                *(fish.table, fish.fish, fish.cells, fish.starts, others.table, others.starts),
                *(self.quirks, self.unused if forces is None else forces, positions, velocities),
            )
            threads.share(lambda part: swim(part, *arguments), parts)

        bodies = Bodies(positions, velocities, groups, self.ones)
        sight = max(rule.separation_radius, rule.neighbor_radius)
        crowding = REACH * self.fish.fill(bodies, size, rule.wraps, sight)
        job = Job(True, True, forces is not None, dt is not None, dt or 0.0, MOST_FISH)
        if exact or crowding < CROWDED[len(size)]:
            visit(job, self.fish, self.fish)
            return

        if forces is None:
            forces = np.empty_like(positions)
        self.close.fill(bodies, size, rule.wraps, rule.separation_radius)
        visit(
            job._replace(schools=False, moves=False, longest_run=LONGEST_RUN),
            self.close,
            self.close,
        )
        pods = self.pods.merge(self.fish, size, max(POD_WIDTH * rule.neighbor_radius, 1e-6))
        self.merged.fill(pods, size, rule.wraps, sight)
        visit(job._replace(separates=False, adds=True), self.fish, self.merged)
