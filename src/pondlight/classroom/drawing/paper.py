"""Finds a plain sheet of paper in a photo, and straightens it."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from pondlight.classroom.drawing.light import Pixels, disc, reduced, tint, without_strokes

SEARCH_SIDE, PAGE_SIDE = 480, 1400
SMALLEST = 0.12  # of the photo
FOUR_SIDED = 0.96  # how well a shape and its four corners must cover each other
EDGE_STEP = 0.05  # in log brightness, from the paper to the table
TRIM = 0.015
PAPER_SHAPES = 1.1, 1.9  # seen at a slant, A4 may look like any of these


def straightened(photo: Pixels) -> Pixels:
    """Return the page seen from straight above, or the whole photo if it shows no four corners."""
    small = reduced(photo, SEARCH_SIDE)
    blank = cv2.medianBlur(without_strokes(small, 7), 5)
    quads = [quad for mask in _guesses(blank) if (quad := _corners(mask)) is not None]
    quads = [quad for quad in quads if _has_edges(blank, quad)]
    if not quads:
        return reduced(photo, PAGE_SIDE)
    quad = (max(quads, key=cv2.contourArea) + 0.5) * photo.shape[1] / small.shape[1]
    top, right, bottom, left = np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1)
    shape = (top + bottom) / (left + right)
    if PAPER_SHAPES[0] < max(shape, 1 / shape) < PAPER_SHAPES[1]:
        shape = math.sqrt(2) if shape > 1 else math.sqrt(0.5)
    size = round(PAGE_SIDE * min(shape, 1)), round(PAGE_SIDE / max(shape, 1))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (1 + 2 * TRIM) - TRIM
    warp = cv2.getPerspectiveTransform(quad.astype(np.float32), (square * size).astype(np.float32))
    return cv2.warpPerspective(photo, warp, size, borderMode=cv2.BORDER_REPLICATE)


def _guesses(blank: Pixels) -> Iterator[Pixels]:
    """Paper is brighter than a dark table, and even in shadow it is less yellow than wood."""
    dullest = blank.min(axis=2)
    for share in np.linspace(0.25, 0.95, 15):
        yield dullest > share * dullest.max()
    hues = tint(blank)
    paper = np.median(hues[dullest >= np.quantile(dullest, 0.9)], axis=0)
    for likeness in 0.05, 0.08, 0.12, 0.17, 0.23, 0.3:
        yield np.linalg.norm(hues - paper, axis=2) < likeness


def _corners(mask: Pixels) -> Pixels | None:
    """Return the largest shape's corners, clockwise from the top left, if it has just four."""
    opened = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, disc(5))
    contours = cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return None
    hull = cv2.convexHull(max(contours, key=cv2.contourArea))
    if len(hull) < 4 or (area := cv2.contourArea(hull)) < SMALLEST * mask.size:
        return None
    quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(quad) != 4 or area < FOUR_SIDED * cv2.contourArea(quad):
        return None
    offsets = quad - quad.mean(axis=0)
    quad = quad[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    sides = np.roll(quad, -1, axis=0) - quad
    return np.roll(quad, -int(np.argmax(sides[:, 0] / np.linalg.norm(sides, axis=1))), axis=0)


def _has_edges(blank: Pixels, quad: Pixels) -> bool:
    """Whether each side is a step down to a table, and no mere line of shadow or of the frame."""
    dullest, limits = np.log(blank.min(axis=2) + 8.0), np.array(blank.shape[1::-1]) - 1
    for start, end in zip(quad, np.roll(quad, -1, axis=0), strict=True):
        along = np.linspace(start, end, 40)[3:-3]
        outward = 4 * np.array([end[1] - start[1], start[0] - end[0]]) / math.dist(start, end)
        inside, outside = (np.clip(along + way * outward, 0, limits).astype(int) for way in (-1, 1))
        steps = dullest[inside[:, 1], inside[:, 0]] - dullest[outside[:, 1], outside[:, 0]]
        if np.mean(steps > EDGE_STEP) < 0.7:
            return False
    return True
