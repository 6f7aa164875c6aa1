"""A perspective camera, as the uniforms that 3D shaders take. y is up."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

NEAR, FAR = 0.3, 120.0


def camera_uniforms(
    eye: ArrayLike,
    axes: ArrayLike,
    spread: float,
    size: tuple[int, int],
    near: float = NEAR,
    far: float = FAR,
) -> dict[str, Any]:
    """`axes` has rows right, up and back. `spread` is the tangent of half the vertical view."""
    right, up, back = turn = np.asarray(axes, float)
    view = np.eye(4)
    view[:3, :3], view[:3, 3] = turn, -turn @ np.asarray(eye)
    wide = spread * size[0] / size[1]
    depth = 0, 0, (far + near) / (near - far), 2 * far * near / (near - far)
    lens = np.array([(1 / wide, 0, 0, 0), (0, 1 / spread, 0, 0), depth, (0, 0, -1, 0)])
    return {
        "uCamera": lens @ view,
        "uEye": eye,
        "uRight": right,
        "uUp": up,
        "uBack": back,
        "uSpread": (wide, spread),
        "uPixel": float(2 * spread / size[1]),  # a pixel's width, one unit from the eye
    }
