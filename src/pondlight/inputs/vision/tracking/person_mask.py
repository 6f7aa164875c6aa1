"""Turns BodyPix's coarse mask into one that outlines can be traced from."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from pondlight.inputs.vision.tracking.body import ELBOWS, PALMS, SHOULDERS, TRUSTED, Body

ARM_BONES = [*zip(SHOULDERS, ELBOWS, strict=True), *zip(ELBOWS, PALMS, strict=True)]
ARM_WIDTH = 0.17  # trunk lengths


def person_mask(
    coarse: NDArray[np.float32],
    bodies: Sequence[Body],
    frame: tuple[int, ...],
    size: tuple[int, int],
) -> NDArray[np.bool_]:
    """Return a mask of this `size`. Arms are thinner than the model's cells, so they are added."""
    x, y = (
        np.linspace(0, cells - 1, n, dtype=np.float32)
        for cells, n in zip(coarse.shape[::-1], size, strict=True)
    )
    mask = (cv2.remap(coarse, *np.meshgrid(x, y), cv2.INTER_CUBIC) > 0).astype(np.uint8)
    scale = size[0] / frame[0]
    for body in bodies:
        points, width = np.rint(body.points * scale).astype(int), ARM_WIDTH * body.size * scale
        for first, second in ARM_BONES:
            if min(body.trust[first], body.trust[second]) >= TRUSTED:
                cv2.line(mask, points[first], points[second], 1, max(round(width), 3))
    # The mask also takes in the odd chair or coat, which has no joints.
    _count, patches = cv2.connectedComponents(mask)
    joints = np.vstack([np.zeros((0, 2)), *(it.points[it.trust >= TRUSTED] for it in bodies)])
    columns, rows = (joints * scale).astype(int).clip(0, np.subtract(size, 1)).T
    return np.asarray(np.isin(patches, patches[rows, columns]) & (mask > 0))
