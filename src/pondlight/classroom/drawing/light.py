"""Works out how blank paper would have looked at each place in a photo."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]  # OpenCV's own annotations promise no particular type of number

SIDE = 300  # light is worked out this small
DIRECTIONS = 18
DISAGREEMENT = 0.025  # in log brightness, between the two ends of a line across a gap
DARKER_FIRST = 0.12


def disc(diameter: float) -> Pixels:
    side = max(int(diameter) | 1, 1)
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def reduced(picture: Pixels, side: int = SIDE) -> Pixels:
    scale = side / max(picture.shape[:2])
    size = [max(round(extent * scale), 1) for extent in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def without_strokes(picture: Pixels, width: float) -> Pixels:
    """Paint over whatever is dark and narrower than `width`. A shadow's edge stays where it is."""
    return cv2.morphologyEx(picture, cv2.MORPH_CLOSE, disc(width))


def tint(picture: Pixels) -> Pixels:
    """Return colour apart from brightness, which a shadow hardly changes."""
    logs = np.log(picture.astype(np.float32) + 8)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True))


def whitened(picture: Pixels, drawn: Pixels) -> Pixels:
    """Return the picture as if on white paper in even light, from 0 to 1.

    `drawn` is 255 wherever the paper is hidden. The light there is judged from all round it.
    """
    small = without_strokes(reduced(picture), 5)
    hidden = cv2.dilate(reduced(drawn), disc(3)) > 0
    logs = np.log(small.astype(np.float32) + 1)
    light = np.where(hidden[..., None], _bridged(logs, ~hidden), logs)
    light = np.exp(cv2.GaussianBlur(light, (0, 0), 1.0))
    light = cv2.resize(light, picture.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    return np.asarray(np.clip(picture / np.maximum(light, 1), 0, 1), np.float32)


def _bridged(logs: Pixels, known: Pixels) -> Pixels:
    """Fill the gaps along straight lines, trusting the lines whose two ends agree.

    Those run along a shadow and not across it, so its edge is carried through the drawing. Across
    a narrow shadow both ends are lit, so among lines that agree the darker counts for more.
    """
    height, width = known.shape
    side = int(np.hypot(height, width)) + 2
    layers = np.dstack([logs * known[..., None], known]).astype(np.float32)
    typical = np.median(logs[known] if known.any() else logs.reshape(-1, 3), axis=0)
    total, trust = np.full_like(logs, 1e-12) * typical, np.full((height, width, 1), 1e-12)
    for angle in np.arange(DIRECTIONS) * 180 / DIRECTIONS:
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
        turn[:, 2] += (side - width) / 2, (side - height) / 2
        turned = cv2.warpAffine(layers, turn, (side, side))
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST
        back = cv2.warpAffine(_across_rows(turned), turn, (width, height), flags=flags)
        guess, weight = back[..., :3], back[..., 3:]
        darkness = (typical - guess).mean(axis=2, keepdims=True)
        weight = weight * np.exp(np.clip(darkness, -1, 1) / DARKER_FIRST)
        total, trust = total + guess * weight, trust + weight
    return np.asarray(total / trust, np.float32)


def _across_rows(layers: Pixels) -> Pixels:
    """Return each place's blend of the known values on either side, and how far to trust it."""
    known, columns = layers[..., 3] > 0.99, np.arange(layers.shape[1])
    left = np.maximum.accumulate(np.where(known, columns, 0), axis=1)
    right = np.minimum.accumulate(np.where(known, columns, columns[-1])[:, ::-1], axis=1)[:, ::-1]
    first, last = (np.take_along_axis(layers, end[..., None], axis=1) for end in (left, right))
    span = np.maximum(right - left, 1)[..., None]
    blend = first + (last - first) * (columns - left)[..., None] / span
    gap = np.abs(first - last)[..., :3].mean(axis=2, keepdims=True)
    both = np.minimum(first, last)[..., 3:] > 0.99
    weight = both / span / (1 + (gap / DISAGREEMENT) ** 2) ** 2
    return np.dstack([blend[..., :3], weight]).astype(np.float32)
