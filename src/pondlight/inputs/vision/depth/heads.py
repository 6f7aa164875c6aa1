"""Telling people from furniture, and from each other, by their heads. It needs only one frame."""

import cv2
import numpy as np

from pondlight.inputs.vision.depth.cloud import Cloud, Mask, Metres

Pixel = tuple[int, int]  # row and column

# All in metres.
NARROWEST, WIDEST = 0.09, 0.36  # a head, with its hair, which may give no depth
SHORTEST, TALLEST = 0.8, 2.2
APART = 0.33  # the least between two heads
BROW, CHEST, WAIST = 0.12, 0.45, 0.75  # below the top of a head
SHOULDERS = 0.24  # a small child's
COUNTER, BROADEST = 1.15, 0.65  # above a counter's height, a bump may be as broad as shoulders


def heads_from_the_front(cloud: Cloud, body: Mask, heights: Metres | None) -> list[Pixel]:
    """Return the places where a surface rises to a head, with wider shoulders and a trunk below."""
    metre = cloud.focal / float(np.median(cloud.z[body]))  # in pixels
    solid = cv2.morphologyEx(body.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    arm = np.ones((1, max(round(NARROWEST * metre), 1) | 1), np.uint8)
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, arm)
    tops = np.where(solid.any(axis=0), solid.argmax(axis=0), len(solid))
    around = cv2.erode(tops[None].astype(np.float32), arm)[0]
    peaks = np.flatnonzero((tops == around) & (tops < len(solid) - CHEST * metre - 1))
    heads: list[Pixel] = []
    for column in sorted(peaks.tolist(), key=lambda column: tops[column]):
        top = int(tops[column])
        brow = top + round(BROW * metre)
        left, right = _run(solid[brow], column)
        middle = (left + right) // 2
        if not NARROWEST <= (right - left) / metre <= WIDEST or not body[brow, middle]:
            continue
        start, end = _run(solid[top + round(CHEST * metre)], middle)
        if (
            end - start >= max(1.3 * (right - left), SHOULDERS * metre)
            and solid[brow : top + round(WAIST * metre), middle].mean() > 0.8
            and (heights is None or SHORTEST <= heights[brow, middle] + BROW <= TALLEST)
            and all(abs(middle - other) > APART * metre for _, other in heads)
        ):
            heads.append((brow, middle))
    return heads


def heads_from_above(cloud: Cloud, body: Mask, heights: Metres) -> list[Pixel]:
    """Return the bumps of a surface whose tops are as small as a head, or as a bent back."""
    relief = cv2.medianBlur(np.where(body, heights, 0).astype(np.float32), 3)
    peaks = body & (relief == cv2.dilate(relief, np.ones((7, 7), np.uint8))) & (relief >= SHORTEST)
    heads: list[Pixel] = []
    while peaks.any():
        row, column = map(int, np.unravel_index((relief * peaks).argmax(), peaks.shape))
        top, metre = relief[row, column], cloud.focal / cloud.z[row, column]
        parts = cv2.connectedComponents((relief > top - BROW).astype(np.uint8))[1]
        crown = parts == parts[row, column]
        peaks &= ~crown
        rows, columns = np.nonzero(crown)
        sides = np.ptp(rows) + 1, np.ptp(columns) + 1
        place, widest = cloud.points[row, column], BROADEST if top > COUNTER else WIDEST
        if (
            relief[crown].max() <= top <= TALLEST
            and NARROWEST * metre <= min(sides) <= max(sides) <= widest * metre
            and all(np.linalg.norm((place - cloud.points[it])[:2]) > APART for it in heads)
        ):
            heads.append((row, column))
    return heads


def _run(row: Metres, column: int) -> tuple[int, int]:
    """Return where the unbroken stretch through a column starts and ends."""
    gaps = np.flatnonzero(row == 0)
    start, end = (
        gaps[gaps <= column].max(initial=-1) + 1,
        gaps[gaps >= column].min(initial=len(row)),
    )
    return int(start), int(end)
