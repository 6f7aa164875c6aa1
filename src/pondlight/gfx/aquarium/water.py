"""Draws the tank round a scene's fish, from the back to the glass."""

import math

import numpy as np

from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.gfx.aquarium.fish import Fish
from pondlight.gfx.aquarium.garden import Garden, Rows, plant
from pondlight.gfx.aquarium.guests import Guests
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target


class Water:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._caustics = gpu.layer((256, 256), "red", tiles=True)
        # What is soft or far off is drawn small, for machines with no GPU.
        self._haze, self._distance = gpu.layer(), gpu.layer()
        self._focus, self._backdrop = gpu.fill("post/caustics"), gpu.fill("tank/backdrop")
        self._upscale = gpu.fill("post/upscale")
        self._surface = gpu.strips("tank/surface", "tank/band", 16)
        self._sand = gpu.strips("tank/sand", "tank/band", 16)
        self._specks = gpu.strips("tank/speck")
        self._beds = {
            name: (
                gpu.strips("tank/leaf", segments=12),
                gpu.strips("tank/leaf", segments=2),
                gpu.strips("tank/rock"),
            )
            for name in Garden._fields
        }
        self._planted_for = 0.0

    def draw(self, target: Target, time: float, fish: Fish, guests: Guests | None = None) -> None:
        """Cover the target."""
        if abs(target.aspect - self._planted_for) > 0.01:
            self._plant(target.aspect)
        self._gpu.shared["uPan"] = 0.035 * math.sin(time / 9)
        self._caustics.fit((256, 256), min(max(target.size[1] / 600, 0.5), 1))
        self._caustics.use(blend=False)
        self._focus.draw()
        self._gpu.shared["uCaustics"] = self._caustics

        self._haze.fit(target.size, 1 / 4)
        self._haze.use(blend=False)
        self._backdrop.draw()

        self._distance.fit(target.size, 1 / 2)
        self._distance.use(blend=False)
        self._upscale.draw(uSource=self._haze)
        self._distance.use()
        self._surface.draw(uSpan=(0.6, 1.0))
        self._sand.draw(uSpan=(-1.0, -0.3))
        fish.draw_shadows()
        self._draw_beds("horizon", "far")

        self._gpu.stretch(self._distance, target)
        target.use()
        fish.draw_far(target)
        self._draw_beds("back", "middle")
        if guests:
            guests.draw(target, time)
        fish.draw_near(target)
        self._draw_beds("front")
        self._specks.draw()
        self._draw_beds("glass")

    def _draw_beds(self, *names: str) -> None:
        for name in names:
            for strips in self._beds[name]:
                strips.draw()

    def _plant(self, aspect: float) -> None:
        self._planted_for = aspect
        for (ribbons, leaves, rocks), bed in zip(self._beds.values(), plant(aspect), strict=True):
            ribbons.load(bed.ribbons)
            leaves.load(bed.leaves)
            rocks.load(bed.rocks)
        self._specks.load(_specks(aspect))


def _specks(aspect: float) -> Rows:
    """Motes all through the water, and a column of bubbles from each bank."""
    rng, spread = np.random.default_rng(7), aspect / DEFAULT_ASPECT
    low, high = (-aspect, 0, 0.003, 0, 0, 1, 0.2, 0), (aspect, 1, 0.008, 1, 0, 1, 0.7, 0)
    motes = rng.uniform(low, high, (int(260 * min(spread, 3)), 8))
    motes[::15, [2, 6]] *= 5, 0.2  # a few are out of focus
    rows: Rows = motes.tolist()
    for x in [-1.12] * 26 + [1.25] * 14:
        start, size, seed = rng.random(3)
        trips = float(rng.integers(26, 38))
        rows.append([x * spread, start, 0.006 + 0.02 * size**3, seed, 1, trips, 0.9, 0])
    return rows
