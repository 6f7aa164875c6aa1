"""Finds a free drawing on a page, and which way it faces."""

import cv2
import numpy as np

from pondlight.classroom.drawing.light import Pixels, disc, reduced, tint, without_strokes

WIDEST_STROKE = 0.06  # of the page's longer side, as are the next two
GAPS = 0.008, 0.02, 0.04  # that an outline may have, from which the smallest that shuts it is used
MOAT = 0.025  # of blank paper round a drawing
FAINTEST_INK, STRONG_TINT = 0.06, 0.3
SMALLEST = 0.006  # of the page's area
CLEAR_MOAT, CLEAR_PAGE = 0.15, 0.55  # the most of each that other marks may cover
PAPER_TINT, PAPER_LEVEL = 0.55, 60


def find_drawing(page: Pixels) -> Pixels | None:
    """Return 255 over the largest drawing that stands clear on blank paper, and 0 elsewhere."""
    side, ink = max(page.shape), _ink(page)
    found = [mask for gap in GAPS if (mask := _largest(page, ink, gap * side)) is not None]
    if not found:
        return None
    fullest = max(map(np.count_nonzero, found))
    mask = next(it for it in found if np.count_nonzero(it) > 0.85 * fullest)
    rounded = cv2.GaussianBlur(cv2.dilate(mask, disc(0.003 * side)), (0, 0), 0.002 * side)
    return np.where(rounded > 110, 255, 0).astype(np.uint8)


def _ink(page: Pixels) -> Pixels:
    """Return 255 wherever pencil, pen or paint has been."""
    smooth = cv2.GaussianBlur(page, (0, 0), 1.3)
    small = reduced(smooth, 470)
    paper = cv2.resize(without_strokes(small, WIDEST_STROKE * 470), page.shape[1::-1])
    darkness = (1 - (smooth + 8.0) / (paper + 8.0)).max(axis=2)
    usual = np.median(darkness)
    floor = usual + max(FAINTEST_INK, 5 * (usual - np.quantile(darkness, 0.16)))
    hues, dullest = tint(smooth), smooth.min(axis=2)
    own = np.median(hues[dullest >= np.quantile(dullest, 0.6)], axis=0)
    painted = np.linalg.norm(hues - own, axis=2) > STRONG_TINT
    painted |= smooth.max(axis=2) < 0.22 * np.median(dullest)
    # A faint mark counts only where it joins a firm one.
    count, marks = cv2.connectedComponents(((darkness > floor) | painted).astype(np.uint8))
    firm = np.bincount(marks[(darkness > floor + FAINTEST_INK / 2) | painted], minlength=count) > 8
    firm[0] = False
    return np.asarray(firm[marks] * 255, np.uint8)


def _largest(page: Pixels, ink: Pixels, gap: float) -> Pixels | None:
    thick = cv2.dilate(ink, disc(gap))
    # All contours, since the table may make a frame round the drawing.
    contours, family = cv2.findContours(thick, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [it for n, it in enumerate(contours) if family[0, n, 3] < 0]
    for contour in sorted(outer, key=cv2.contourArea, reverse=True)[:6]:
        mask = cv2.drawContours(np.zeros_like(ink), [contour], 0, (255,), cv2.FILLED)
        moat = cv2.dilate(mask, np.ones((int(2 * MOAT * max(ink.shape)),) * 2, np.uint8)) > mask
        mask = cv2.erode(mask, disc(gap))
        at_edge = mask[[0, -1]].any() or mask[:, [0, -1]].any()
        solid = np.count_nonzero(cv2.erode(mask, np.ones((9, 9), np.uint8)))
        if not at_edge and solid > SMALLEST * ink.size and _is_paper(page, ink, moat, mask):
            return mask
    return None


def _is_paper(page: Pixels, ink: Pixels, moat: Pixels, mask: Pixels) -> bool:
    if np.mean(ink[moat] > 0) > CLEAR_MOAT or np.mean(ink[mask == 0] > 0) > CLEAR_PAGE:
        return False
    color = np.median(page[moat], axis=0)
    return bool(color.max() > PAPER_LEVEL and np.linalg.norm(tint(color)) < PAPER_TINT)


def faces_left(mask: Pixels) -> bool:
    """A fish narrows just before its tail. One that does not is taken to be fatter at the head."""
    heights = np.count_nonzero(mask, axis=0).astype(np.float32)
    heights = heights[heights > 0]
    heights = np.convolve(heights, np.ones(len(heights) // 25 + 1), "same")
    shoulders = np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1]
    waist = 1 - heights / np.minimum(*shoulders)
    if waist.max() > 0.15:
        return bool(np.argmax(waist) > len(heights) / 2)
    return bool(np.argmax(heights) < len(heights) / 2)
