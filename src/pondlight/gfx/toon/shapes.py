"""Building things out of blobs and blocks. y is up, and colours are six hex digits."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pondlight.gfx.color import rgb

Floats = NDArray[np.float64]
Triple = tuple[float, float, float]

# A row is five vec4s. The first three numbers of each are these; the shaders name the fourth.
CENTRE, X_AXIS, Y_AXIS, Z_AXIS, COLOR = range(5)


def turned(roll: ArrayLike = 0, pitch: ArrayLike = 0, yaw: ArrayLike = 0) -> Floats:
    """Return matrices that turn about x (`pitch`), then y (`yaw`), then z (`roll`)."""
    (cr, sr), (cp, sp), (cy, sy) = ((np.cos(it), np.sin(it)) for it in (roll, pitch, yaw))
    matrix = np.empty((*np.broadcast(roll, pitch, yaw).shape, 3, 3))
    for n, (x, y, z) in enumerate(((cy, 0, -sy), (sy * sp, cp, cy * sp), (sy * cp, -sp, cy * cp))):
        matrix[..., 0, n], matrix[..., 1, n] = cr * x - sr * y, sr * x + cr * y
        matrix[..., 2, n] = z
    return matrix


def balls(places: Floats, radii: Floats | float, colors: ArrayLike, glow: float = 0.6) -> Floats:
    """Return many plain spheres at once. `colors` are RGB."""
    rows = np.zeros((len(places), 5, 4))
    rows[:, CENTRE, :3], rows[:, CENTRE, 3] = places, 1
    rows[:, X_AXIS:COLOR, :3] = np.multiply.outer(np.maximum(radii, 1e-3), np.eye(3))
    rows[:, COLOR, :3], rows[:, COLOR, 3] = colors, glow
    return rows


class Model:
    """A list of shapes. Each blob belongs to the `bone` that was set when it was added."""

    def __init__(self) -> None:
        self.bone = 0
        self.bones: list[int] = []
        self._blobs: list[Floats] = []
        self._blocks: list[Floats] = []

    @property
    def blobs(self) -> Floats:
        return np.reshape(self._blobs, (-1, 5, 4))

    @property
    def blocks(self) -> Floats:
        return np.reshape(self._blocks, (-1, 5, 4))

    def ball(
        self,
        color: str,
        at: Triple,
        size: float | Triple,
        roll: float = 0,
        *,
        ink: bool = True,
        gloss: float = 0,
        glow: float = 0,
    ) -> None:
        """Add a sphere, or with three radii an egg or a disc. `ink` gives outline and shadow."""
        axes = (turned(roll) * size).T
        self._add(_row(at, axes, color, (1, ink, 0, gloss, glow)))

    def limb(
        self,
        color: str,
        start: Triple,
        end: Triple,
        radius: float,
        tip: float | None = None,
        *,
        flat: float = 1,
        ink: bool = True,
    ) -> None:
        """Add a capsule, which narrows to a radius of `tip` and is `flat` times as deep."""
        half = np.subtract(end, start) / 2
        length = float(np.linalg.norm(half))
        roll, pitch = math.atan2(-half[0], half[1]), math.asin(half[2] / length)
        axes = (turned(roll, pitch) * (radius, radius, radius * flat)).T
        taper = (tip or radius) / radius
        self._add(_row(start + half, axes, color, (taper, ink, length / radius, 0, 0)))

    def block(
        self, color: str, at: Triple, half: Triple, rounding: float = 0.08, *, ink: bool = True
    ) -> None:
        """Add a box with rounded edges."""
        core = np.diag(np.maximum(np.subtract(half, rounding), 1e-4))
        self._blocks.append(_row(at, core, color, (rounding, ink, 0, 0, 0)))

    def _add(self, row: Floats) -> None:
        self._blobs.append(row)
        self.bones.append(self.bone)


def _row(at: ArrayLike, axes: Floats, color: str, fourths: tuple[float, ...]) -> Floats:
    return np.column_stack([np.vstack([at, axes, rgb(color)]), fourths])


def posed(shapes: Floats, turns: Floats, places: Floats) -> Floats:
    """Return shapes turned and then moved, by one matrix and place each or one for all.

    A matrix may also scale, by the same amount every way.
    """
    moved = shapes.copy()
    moved[:, :COLOR, :3] = shapes[:, :COLOR, :3] @ np.swapaxes(turns, -1, -2)
    moved[:, CENTRE, :3] += places
    return moved
