"""A depth frame as points in the room, and the unbroken surfaces among them."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Metres = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Labels = NDArray[np.integer[Any]]

FOCAL_LENGTH = 525 / 640  # of a Kinect 1's colour camera, in lengths of its picture's longer side
STEP = 4  # pixels of the frame to one of the cloud; at 3 m an arm is still four wide


@dataclass(frozen=True, slots=True)
class Cloud:
    points: Metres  # rows x columns x 3, from the sensor: right, down and away
    focal: float  # in pixels

    @classmethod
    def of(cls, depth: Metres) -> "Cloud":
        z = depth[STEP // 2 :: STEP, STEP // 2 :: STEP].astype(np.float32)
        focal = FOCAL_LENGTH * max(z.shape)
        down, across = ((np.arange(n, dtype=np.float32) + (1 - n) / 2) / focal for n in z.shape)
        return cls(np.dstack([across * z, down[:, None] * z, z]), focal)

    @property
    def z(self) -> Metres:
        return self.points[..., 2]


def noise(z: Any) -> Any:
    """Return how far two readings of one place may differ. It grows with the depth squared."""
    return 0.03 + 0.006 * z * z


def surfaces(z: Metres, mask: Mask, step: float) -> Labels:
    """Number the mask's parts from 1, parting neighbours whose depths differ by over `step`."""
    limit = step + noise(z)
    # Between every two pixels goes one more, which joins them or does not.
    links = np.zeros((2 * z.shape[0] - 1, 2 * z.shape[1] - 1), np.uint8)
    links[::2, ::2] = mask
    links[1::2, ::2] = mask[1:] & mask[:-1] & (np.abs(z[1:] - z[:-1]) < limit[1:])
    links[::2, 1::2] = mask[:, 1:] & mask[:, :-1] & (np.abs(z[:, 1:] - z[:, :-1]) < limit[:, 1:])
    return np.asarray(cv2.connectedComponents(links, connectivity=4)[1][::2, ::2], np.int32)


def large(cloud: Cloud, labels: Labels, least: float) -> list[int]:
    """Return the labels of the surfaces that show `least` square metres, the largest first."""
    areas = np.bincount(labels.ravel(), (cloud.z.ravel() / cloud.focal) ** 2)
    return [int(n) for n in np.argsort(-areas) if n and areas[n] >= least]
