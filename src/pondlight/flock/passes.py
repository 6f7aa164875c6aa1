"""Choose the passes over the fish that a step needs, and hold their working memory."""

import numpy as np

from pondlight.flock import threads
from pondlight.flock.checks import MOST_FISH, Floats, Ints
from pondlight.flock.grid import Bodies, Grid, Pods, Vector
from pondlight.flock.swim import PassSpec, Rule, swim

# With this many fish in a square or cube one radius wide, pods cost less than exact sums.
CROWDED = {2: 8.5, 3: 12.0}
# Below this many fish times their crowding, exact sums cost too little to be worth replacing.
LITTLE_WORK = 20_000
POD_WIDTH = 0.5  # Of neighbor_radius. A pod's diagonal must stay under 1: a fish sees its own pod.
# Separation is sampled in cells fuller than this: a pile some 30 times as dense as a school.
MOST_PER_CELL = 24


class Passes:
    """For a flock with a fixed number of fish."""

    def __init__(self, count: int, dimensions: int) -> None:
        self.ones = np.ones(count, np.float32)
        self.fish, self.close, self.merged = (Grid(count, dimensions) for _ in range(3))
        self.pods = Pods(count, dimensions)
        self.spare_forces = np.empty((count, dimensions), np.float32)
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
        whole = PassSpec(True, True, forces is not None, dt is not None, dt or 0.0, MOST_FISH)
        rows = self.quirks, self.spare_forces if forces is None else forces, positions, velocities
        workers = threads.worth_using(most_threads, len(positions))

        def visit(job: PassSpec, fish: Grid, others: Grid) -> None:
            tables = fish.table, fish.starts, others.table, others.starts
            threads.share(swim, (job, rule, size, fish.shape, *tables, *rows), workers)

        bodies = Bodies(positions, velocities, groups, self.ones)
        sight = max(rule.separation_radius, rule.neighbor_radius)
        crowding = self.fish.fill(bodies, size, rule.wraps, sight)
        if exact or crowding < CROWDED[len(size)] or crowding * len(positions) < LITTLE_WORK:
            visit(whole, self.fish, self.fish)
            return

        self.close.fill(bodies, size, rule.wraps, rule.separation_radius)
        separate = whole._replace(schools=False, moves=False, most_per_cell=MOST_PER_CELL)
        visit(separate, self.close, self.close)
        pods = self.pods.merge(self.fish, size, max(POD_WIDTH * rule.neighbor_radius, 1e-6))
        self.merged.fill(pods, size, rule.wraps, sight)
        visit(whole._replace(separates=False, adds=True), self.fish, self.merged)
