"""Finds plain sheets of paper in a photo, and straightens them."""

import math
from collections.abc import Iterator
from itertools import chain

import cv2
import numpy as np

from pondlight.classroom.drawing.freehand import from_the_edge
from pondlight.classroom.drawing.light import Pixels, disc, light_on, reduced, tint, without_strokes

SEARCH_SIDE, PAGE_SIDE = 480, 1400
SMALLEST, SMALLEST_OF_SEVERAL = 0.12, 0.02  # of the photo
FOUR_SIDED = 0.96  # how well a shape and its four corners must cover each other
EDGE_STEP = 0.05  # in log brightness, from the paper to the table
RIM, SHADOWED = 0.05, 1.4  # of the photo, and how much brighter some of it is than the rest
TRIM = 0.015
PAPER_SHAPES = 1.1, 1.9  # seen at a slant, A4 may look like any of these


def find_paper(photo: Pixels) -> Pixels | None:
    """Return the page's corners, clockwise from the top left, if the photo shows all four."""
    small = reduced(photo, SEARCH_SIDE)
    blank = cv2.medianBlur(without_strokes(small, 7), 5)
    for guesses in _by_colour, _by_edge:
        found = (_corners(hull) for mask in guesses(blank) for hull in _hulls(mask))
        if quads := [quad for quad in found if quad is not None and _has_edges(blank, quad)]:
            largest = max(quads, key=cv2.contourArea)
            return np.asarray((largest + 0.5) * photo.shape[1] / small.shape[1])
    return None


def without_shadows(photo: Pixels) -> Pixels | None:
    """Return it with the shadows lifted that cross the table, or None if there are none."""
    small = reduced(photo, SEARCH_SIDE)
    middle, rim = np.zeros(small.shape[:2], np.uint8), round(RIM * SEARCH_SIDE)
    middle[rim:-rim, rim:-rim] = 255
    dim, bright = np.quantile(small.max(axis=2)[middle == 0], (0.02, 0.8))
    if bright <= SHADOWED * dim:
        return None
    light = light_on(small, middle, within=False)
    lifted = small / light * np.median(light, axis=(0, 1))
    return np.asarray(np.clip(lifted * (240 / max(np.quantile(lifted, 0.98), 1)), 0, 255), np.uint8)


def find_papers(photo: Pixels) -> list[Pixels]:
    """Return the corners of each page that lies clear of the others."""
    small = reduced(photo, SEARCH_SIDE)
    blank, quads = cv2.medianBlur(without_strokes(small, 7), 5), []
    for mask in chain(_by_colour(blank), _by_edge(blank)):
        hulls = [cv2.convexHull(it) for it in _shapes(mask)]
        large = (it for it in hulls if cv2.contourArea(it) > SMALLEST_OF_SEVERAL * mask.size)
        found = (_corners(hull) for hull in large if len(hull) >= 4)
        quads += [quad for quad in found if quad is not None and _has_edges(blank, quad)]
    apart: list[Pixels] = []
    for quad in sorted(quads, key=cv2.contourArea, reverse=True):
        if not any(overlap(quad, it) for it in apart):
            apart.append(quad)
    return [(quad + 0.5) * (photo.shape[1] / small.shape[1]) for quad in apart]


def overlap(first: Pixels, second: Pixels) -> bool:
    shared = cv2.intersectConvexConvex(cv2.convexHull(first), cv2.convexHull(second))[0]
    return shared > 0.1 * min(cv2.contourArea(first), cv2.contourArea(second))


def reading_order(outlines: list[Pixels]) -> list[int]:
    """Return their places in the list, row by row from the top left."""
    middles = [it.mean(axis=0) for it in outlines]
    half_a_row = np.median([np.ptp(it[:, 1]) for it in outlines]) / 2
    rows: list[list[int]] = []
    for place in sorted(range(len(outlines)), key=lambda it: middles[it][1]):
        if not rows or middles[place][1] - middles[rows[-1][0]][1] > half_a_row:
            rows.append([])
        rows[-1].append(place)
    return [place for row in rows for place in sorted(row, key=lambda it: middles[it][0])]


def straightened(photo: Pixels, quad: Pixels) -> Pixels:
    """Return the page as seen from straight above."""
    top, right, bottom, left = np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1)
    shape = (top + bottom) / (left + right)
    if PAPER_SHAPES[0] < max(shape, 1 / shape) < PAPER_SHAPES[1]:
        shape = math.sqrt(2) if shape > 1 else math.sqrt(0.5)
    size = round(PAGE_SIDE * min(shape, 1)), round(PAGE_SIDE / max(shape, 1))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (1 + 2 * TRIM) - TRIM
    warp = cv2.getPerspectiveTransform(quad.astype(np.float32), (square * size).astype(np.float32))
    if (shrink := (top + bottom) / 2 / size[0]) > 1.5:  # a warp does not smooth what it shrinks
        photo = cv2.GaussianBlur(photo, (0, 0), 0.4 * shrink)
    return cv2.warpPerspective(photo, warp, size, borderMode=cv2.BORDER_REPLICATE)


def _by_colour(blank: Pixels) -> Iterator[Pixels]:
    """Paper is brighter than a dark table, and even in shadow it is less yellow than wood."""
    dullest = blank.min(axis=2)
    for share in np.linspace(0.25, 0.95, 15):
        yield dullest > share * dullest.max()
    hues = tint(blank)
    paper = np.median(hues[dullest >= np.quantile(dullest, 0.9)], axis=0)
    for likeness in 0.05, 0.08, 0.12, 0.17, 0.23, 0.3:
        yield np.linalg.norm(hues - paper, axis=2) < likeness


def _by_edge(blank: Pixels) -> Iterator[Pixels]:
    """On a white table, paper is whatever lies inside a faint edge."""
    logs = np.log(blank.min(axis=2) + np.float32(8))
    ridges = np.abs(cv2.GaussianBlur(logs, (0, 0), 1) - cv2.GaussianBlur(logs, (0, 0), 2))
    for faintest in 0.005, 0.012:
        flat = (cv2.dilate(ridges, disc(3)) < faintest).astype(np.uint8)
        yield cv2.dilate(flat & ~from_the_edge(flat), disc(7))


def _shapes(mask: Pixels) -> list[Pixels]:
    """Return the outlines, largest first."""
    opened = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, disc(5))
    contours = cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return sorted(contours, key=cv2.contourArea, reverse=True)


def _hulls(mask: Pixels) -> list[Pixels]:
    """Return the largest shape, and the largest two together, since a shadow may part a page."""
    largest = _shapes(mask)[:2]
    hulls = (cv2.convexHull(np.concatenate(largest[: n + 1])) for n in range(len(largest)))
    return [it for it in hulls if len(it) >= 4 and cv2.contourArea(it) > SMALLEST * mask.size]


def _corners(hull: Pixels) -> Pixels | None:
    quad: Pixels = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(quad) != 4 or cv2.contourArea(hull) < FOUR_SIDED * cv2.contourArea(quad):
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
