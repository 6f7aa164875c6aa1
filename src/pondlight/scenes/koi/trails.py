"""The koi's past places, in a ring buffer on the GPU. Only the newest are ever uploaded."""

import math
from typing import Any

import numpy as np

from pondlight.core.world import DT
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Texture
from pondlight.scenes.koi.pond import Vectors
from pondlight.scenes.koi.settings import MAX_KOI
from pondlight.scenes.koi.world import KoiPond

EVERY, SLOTS = 3, 160  # a place is kept every 3 steps; 8 s covers the longest trail and a segment
WIDTH = 2048  # koi in a row of the texture
ROWS = math.ceil(MAX_KOI / WIDTH)  # in a slot
FEWEST_SEGMENTS, MOST_SEGMENTS = 10, 40
PIXELS_A_SEGMENT = 24  # so a smaller picture, as slow graphics get, also has fewer triangles


class Trails:
    def __init__(self, world: KoiPond, gpu: Gpu) -> None:
        self._world = world
        self._ring = gpu.own(Texture((WIDTH, SLOTS * ROWS), "numbers"))
        self._prefill()

    def record(self) -> None:
        """Call after each step."""
        if self._world.steps % EVERY == 0:
            self._keep(self._world.steps // EVERY, self._world.flock.positions)

    def layout(self, blend: float, pixels: int) -> tuple[int, dict[str, Any]]:
        """Return how many segments to draw, and the uniforms that find their ends in the ring."""
        world, seconds = self._world, self._world.settings.trail_length
        affordable = pixels / PIXELS_A_SEGMENT / max(len(world.koi), 1)
        wanted = min(max(affordable, FEWEST_SEGMENTS), MOST_SEGMENTS)
        stride = max(round(seconds / DT / EVERY / wanted), 1)
        # The ends stay on the same slots from frame to frame, or the curve would crawl.
        newest = (world.steps - 2) // (EVERY * stride) * stride
        span = stride * EVERY * DT
        return math.ceil(seconds / span) + 1, {
            "uRing": self._ring,
            "uRingRows": ROWS,
            "uNewest": newest % SLOTS,
            "uStride": stride,
            "uLag": (world.steps - newest * EVERY + blend - 1) * DT,
            "uSpan": span,
            "uTrailSeconds": float(seconds),
        }

    def _keep(self, moment: int, places: Vectors) -> None:
        """Places are kept as shares of the pond, so that they stretch with it."""
        count = len(places)
        texels = np.zeros((math.ceil(count / WIDTH), min(count, WIDTH), 4), np.float32)
        texels.reshape(-1, 4)[:count, :3] = places / np.array(self._world.pond, np.float32)
        self._ring.write(texels, moment % SLOTS * ROWS)

    def _prefill(self) -> None:
        """Swim each koi backward along its present curve, so that the first frame has trails."""
        world = self._world
        places, (x, y, z) = world.flock.positions.copy(), world.flock.velocities.T
        way, back = x + 1j * z, np.exp(1j * world.koi["turn"].clip(-0.7, 0.7) * EVERY * DT)
        for ago in range(SLOTS):
            self._keep(world.steps // EVERY - ago, places)
            way, y = way * back, y * 0.9
            places -= np.column_stack([way.real, y, way.imag]) * (EVERY * DT)
            places %= np.array(world.pond, np.float32)
