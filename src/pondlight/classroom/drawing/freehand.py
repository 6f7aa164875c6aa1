"""Finds the free drawings on a page, and which way each faces."""

from itertools import chain

import cv2
import numpy as np

from pondlight.classroom.drawing.light import Pixels, disc, reduced, tint, without_strokes

WIDEST_STROKE, WIDEST_PATCH = 0.015, 0.08  # of the page's longer side, as are the next two
GAPS = 0.008, 0.02, 0.04  # that an outline may have, from which the smallest that shuts it is used
MOAT = 0.025  # of blank paper round a drawing
FAINTEST_INK, STRONG_TINT = 0.06, 0.3
SMALLEST = 0.008  # of the page's area
COMPANION = 0.4  # of the largest drawing's area; a smaller shape is scenery
MOST_AT_THE_EDGE = 0.22  # of the picture's rim, that a closely cropped drawing may cover
MARGIN = 0.12  # of paper that is added round such a picture
# How much of the rim a shape may cover, over the root of its area: beside a drawing, and alone.
LIGHT_TOUCH, FIRM_TOUCH = 0.45, 1.3
CLEAR_MOAT, CLEAR_PAGE = 0.15, 0.55  # the most of each that other marks may cover
PAGE_SOLIDITY = 0.9  # a page is convex, and the wall round someone's head and shoulders is not
SPRAWLING, PITCH_BLACK, MOSTLY_LIGHTER = 0.7, 0.2, 0.05
TALLEST_LETTER, FEWEST_WORDS, MOSTLY_WORDS = 0.05, 8, 0.7
BOXY, LARGEST_BOX = 0.93, 0.15  # a larger rectangle is a frame, a form or a print
WAIST = 0.15
PAPER_TINT, PAPER_LEVEL = 0.55, 60


def find_drawings(
    page: Pixels, surely_paper: bool = False, ink: Pixels | None = None
) -> list[Pixels]:
    """Return 255 over each large drawing that stands clear on blank paper, largest first."""
    side, ink = max(page.shape), _ink(page) if ink is None else ink
    bare = ~from_the_edge(cv2.dilate(ink, disc(GAPS[0] * side)))
    if _solidity(bare.astype(np.uint8)) < PAGE_SOLIDITY:
        return []
    by_gap, masks = [_shapes(page, ink, gap * side) for gap in GAPS], list[Pixels]()
    for whole in sorted(chain(*by_gap), key=np.count_nonzero, reverse=True):
        if not any((whole & it).any() for it in masks):
            masks += _parts(whole, by_gap)
    masks.sort(key=np.count_nonzero, reverse=True)
    drawings = []
    for mask in masks:
        if np.count_nonzero(mask) < COMPANION * np.count_nonzero(masks[0]):
            break
        rounded = cv2.GaussianBlur(cv2.dilate(mask, disc(0.003 * side)), (0, 0), 0.002 * side)
        mask = np.where(rounded > 110, 255, 0).astype(np.uint8)
        if not _is_writing(ink & mask) and (surely_paper or not _is_a_figure(page, mask)):
            drawings.append(mask)
        elif not drawings:
            break
    return drawings


def _parts(whole: Pixels, by_gap: list[list[Pixels]]) -> list[Pixels]:
    """Return the shapes that make up most of `whole` with the least closing of gaps."""
    size = np.count_nonzero(whole)
    for shapes in by_gap:
        parts = [it for it in shapes if np.count_nonzero(it & whole) > COMPANION / 2 * size]
        if sum(map(np.count_nonzero, parts)) > 0.85 * size:
            sizes = [np.count_nonzero(it) for it in parts]
            if min(sizes) > COMPANION * max(sizes):
                return parts
    return [whole]


def find_on(page: Pixels, surely_paper: bool = False) -> tuple[Pixels, list[Pixels]]:
    """Like `find_drawings`, but one may reach the edge. Also return the page, with paper added."""
    ink = _ink(page)
    clear, rim = find_drawings(page, surely_paper, ink), _rim(ink)
    if not 0 < np.mean(rim > 0) < MOST_AT_THE_EDGE:
        return page, clear
    small, hidden = reduced(page, 100), cv2.dilate(reduced(ink, 100), disc(3))
    margin = round(MARGIN * max(page.shape))
    paper = cv2.resize(cv2.inpaint(small, hidden, 3, cv2.INPAINT_TELEA), page.shape[1::-1])
    wider = cv2.copyMakeBorder(paper, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
    wider = cv2.blur(wider, (margin // 4 + 1,) * 2)
    wider[margin:-margin, margin:-margin] = page
    size, wider = wider.shape[1::-1], reduced(wider, max(page.shape))
    masks = find_drawings(wider, surely_paper)
    # What comes in broadly from the edge is the table, a thumb or a pencil case.
    cropped = [cv2.resize(it, size)[margin:-margin, margin:-margin] for it in masks]
    areas, touch = [np.count_nonzero(it) for it in cropped], LIGHT_TOUCH if clear else FIRM_TOUCH
    if sum(areas) > (1 + COMPANION) * sum(map(np.count_nonzero, clear)) and all(
        np.count_nonzero(_rim(it)) < touch * area**0.5
        for it, area in zip(cropped, areas, strict=True)
    ):
        return wider, masks
    return page, clear


def _rim(mask: Pixels) -> Pixels:
    return np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])


def _ink(page: Pixels) -> Pixels:
    """Return 255 wherever pencil, pen or paint has been."""
    smooth = cv2.GaussianBlur(page, (0, 0), 1.3)
    darkness = _darkness(smooth, WIDEST_STROKE)
    usual = np.median(darkness)
    floor = usual + max(FAINTEST_INK, 5 * (usual - np.quantile(darkness, 0.16)))
    hues, dullest = tint(smooth), smooth.min(axis=2)
    own = np.median(hues[dullest >= np.quantile(dullest, 0.6)], axis=0)
    painted = np.linalg.norm(hues - own, axis=2) > STRONG_TINT
    painted |= smooth.max(axis=2) < 0.22 * np.median(dullest)
    # A broad dark patch is a shadow if it comes in from the edge, as an arm's does.
    for broad in _darkness(smooth, WIDEST_PATCH) > 3 * floor, dullest < 0.75 * np.median(dullest):
        patches = cv2.morphologyEx(broad.astype(np.uint8), cv2.MORPH_OPEN, disc(9))
        painted |= (patches > 0) & ~from_the_edge(patches)
    # A faint mark counts only where it joins a firm one.
    count, marks = cv2.connectedComponents(((darkness > floor) | painted).astype(np.uint8))
    firm = np.bincount(marks[(darkness > floor + FAINTEST_INK / 2) | painted], minlength=count) > 8
    firm[0] = False
    return np.asarray(firm[marks] * 255, np.uint8)


def _darkness(page: Pixels, width: float) -> Pixels:
    """Return how much darker than the paper beside it each mark narrower than `width` is."""
    side = round(min(13 / width, max(page.shape)))
    paper = cv2.resize(without_strokes(reduced(page, side), width * side), page.shape[1::-1])
    return np.asarray((1 - (page + np.float32(8)) / (paper + np.float32(8))).max(axis=2))


def _shapes(page: Pixels, ink: Pixels, gap: float) -> list[Pixels]:
    thick = cv2.dilate(ink, disc(gap))
    # All contours, since the table may make a frame round the drawing.
    contours, family = cv2.findContours(thick, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [it for n, it in enumerate(contours) if family[0, n, 3] < 0]
    masks: list[Pixels] = []
    for contour in sorted(outer, key=cv2.contourArea, reverse=True):
        least = COMPANION / 2 * np.count_nonzero(masks[0]) if masks else SMALLEST * ink.size
        if cv2.contourArea(contour) < least:
            break
        if cv2.contourArea(contour) > max(
            BOXY * np.prod(cv2.minAreaRect(contour)[1]), LARGEST_BOX * ink.size
        ):
            continue
        mask = cv2.drawContours(np.zeros_like(ink), [contour], 0, (255,), cv2.FILLED)
        if any((mask & it).any() for it in masks):  # an eye, or a scale
            continue
        moat = cv2.dilate(mask, np.ones((int(2 * MOAT * max(ink.shape)),) * 2, np.uint8)) > mask
        mask = cv2.erode(mask, disc(gap))
        at_edge = mask[[0, -1]].any() or mask[:, [0, -1]].any()
        solid = np.count_nonzero(cv2.erode(mask, np.ones((9, 9), np.uint8)))
        if not at_edge and solid > SMALLEST * ink.size and _is_paper(page, ink, moat, mask):
            masks.append(mask)
    return masks


def _is_paper(page: Pixels, ink: Pixels, moat: Pixels, mask: Pixels) -> bool:
    if np.mean(ink[moat] > 0) > CLEAR_MOAT or np.mean(ink[mask == 0] > 0) > CLEAR_PAGE:
        return False
    color = np.median(page[moat], axis=0)
    return bool(color.max() > PAPER_LEVEL and np.linalg.norm(tint(color)) < PAPER_TINT)


def _is_writing(ink: Pixels) -> bool:
    """Writing is many thin marks that stand apart. In a drawing, most of the ink joins up."""
    marks = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    thin = [it for it in marks if min(cv2.minAreaRect(it)[1]) < TALLEST_LETTER * max(ink.shape)]
    letters = cv2.drawContours(np.zeros_like(ink), thin, -1, (255,), cv2.FILLED) & ink
    return len(thin) >= FEWEST_WORDS and letters.sum() > MOSTLY_WORDS * ink.sum()


def _is_a_figure(page: Pixels, mask: Pixels) -> bool:
    """Someone against snow or a wall has limbs, and broad parts that are blacker than crayon."""
    black = (page.max(axis=2) < PITCH_BLACK * np.median(page[mask == 0])).astype(np.uint8)
    broad = cv2.morphologyEx(black, cv2.MORPH_OPEN, disc(WIDEST_STROKE * max(page.shape)))
    return _solidity(mask) < SPRAWLING and bool(broad[mask > 0].mean() > MOSTLY_LIGHTER)


def from_the_edge(marks: Pixels) -> Pixels:
    numbers = cv2.connectedComponents(marks)[1]
    rim = np.unique([*numbers[[0, -1]].flat, *numbers[:, [0, -1]].flat])
    return np.isin(numbers, rim[rim > 0])


def _solidity(mask: Pixels) -> float:
    """Return how much of its convex hull the largest shape fills."""
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    largest = max(contours, key=cv2.contourArea, default=np.zeros((1, 1, 2), np.int32))
    return cv2.contourArea(largest) / max(cv2.contourArea(cv2.convexHull(largest)), 1)


def facing(mask: Pixels) -> str:
    """A fish narrows just before its tail. One that does not is taken to be fatter at the head."""
    across, down = (np.count_nonzero(mask, axis=axis) for axis in (0, 1))
    across, down = across[across > 0], down[down > 0]
    (waist, tail_first), (upright_waist, tail_on_top) = _waist(across), _waist(down)
    if len(down) > 1.1 * len(across) and upright_waist > max(waist, 2 * WAIST):  # held sideways
        return "down" if tail_on_top else "up"
    if waist < WAIST:
        tail_first = bool(np.argmax(across) >= len(across) / 2)
    return "right" if tail_first else "left"


def _waist(widths: Pixels) -> tuple[float, bool]:
    """Return how deep the narrowest neck is, and whether it lies in the first half."""
    widths = np.convolve(widths, np.ones(len(widths) // 25 + 1), "same")
    shoulders = np.maximum.accumulate(widths), np.maximum.accumulate(widths[::-1])[::-1]
    necks = 1 - widths / np.minimum(*shoulders)
    return float(necks.max()), bool(np.argmax(necks) < len(widths) / 2)
