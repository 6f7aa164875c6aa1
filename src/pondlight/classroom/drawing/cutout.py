"""From a photo to each fish in it, with nothing round them."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from PIL import Image

from pondlight.classroom.drawing import freehand, markers, paper, sheet
from pondlight.classroom.drawing.light import Pixels, disc, reduced, tint, whitened
from pondlight.classroom.drawing.likeness import is_photograph
from pondlight.core.drawings import LONGEST_SIDE

SCALE = 5  # pixels a millimetre, for the straightened sheet
FEWEST_MARKERS = 2
MOST_COVERED = 0.02  # of a fish, by another sheet
SMALLEST_BESIDE = 0.3  # of a printed sheet's area; less is not taken for a plain page beside it
SPILL, PRINT_SLACK = 7, 2.5  # millimetres: of colour over the line, and of a sheet that is not flat
WATER_TINT = 0.16  # more than a shadow changes the paper's
LEAST_COLOURED = 0.004  # of the fish; less than this is dust on a blank sheet
WHITE, RICHNESS = 0.95, 1.25  # crayon looks paler on a screen than in the hand
PENCIL, BOLDEST = 0.3, 3.5  # a faint drawing is darkened until its lines are this dark
TURNS = {
    "left": Image.Transpose.FLIP_LEFT_RIGHT,
    "up": Image.Transpose.ROTATE_270,
    "down": Image.Transpose.ROTATE_90,
}


class NoDrawing(Exception):
    """Says what is wrong with the photo, after its name."""


Cut = Image.Image | NoDrawing
NOTHING = "shows no drawing. Take the photo from above, with blank paper all round the fish."
PHOTOGRAPH = "looks like a photo of a person or a thing. If it is a drawing, give it an outline."


def cut_out(photo: Pixels, faces: str | None = None) -> list[Cut]:
    """Return each fish, facing right, or why a sheet has none. They come in reading order.

    `faces` is which way a free drawing looks, if known.
    """
    sheets = markers.find_sheets(photo)
    outlines = [markers.outline(it) for it in sheets]
    found: list[tuple[Pixels, Sequence[Cut]]] = []
    for ours, outline in zip(sheets, outlines, strict=True):
        others = [markers.outline(it) for it in sheets if it is not ours and len(it) > 2]
        try:
            found.append((outline, [_cropped(*_from_sheet(_flattened(photo, ours, others)))]))
        except NoDrawing as fault:
            found.append((outline, [fault]))
    smallest = SMALLEST_BESIDE * min(map(cv2.contourArea, outlines), default=0)
    plain = [
        quad
        for quad in paper.find_papers(photo)
        if cv2.contourArea(quad) > smallest and not any(paper.overlap(quad, it) for it in outlines)
    ]
    if sheets or len(plain) > 1:
        pages = [paper.straightened(photo, quad) for quad in plain]
        cuts = [_from_page(it, freehand.find_drawings(it, True), faces) for it in pages]
        # A shadow across one page makes two, so it takes two drawings to show that there are two.
        if sheets or sum(isinstance(it[0], Image.Image) for it in cuts) > 1:
            found += zip(plain, cuts, strict=True)
    if not found:
        return _from_page(*_free_drawings(photo), faces)
    order = paper.reading_order([outline for outline, _ in found])
    return [cut for place in order for cut in found[place][1]]


def _from_page(page: Pixels, masks: list[Pixels], faces: str | None) -> list[Cut]:
    if not masks:
        return [NoDrawing(NOTHING)]
    white = whitened(page, cv2.dilate(np.maximum.reduce(masks), disc(15)))
    cuts: list[Cut] = []
    for mask in masks:
        if is_photograph(page, white, mask):
            continue
        fish, turn = _cropped(white, mask), TURNS.get(faces or freehand.facing(mask))
        cuts.append(fish if turn is None else fish.transpose(turn))
    return cuts or [NoDrawing(PHOTOGRAPH)]


def _free_drawings(photo: Pixels) -> tuple[Pixels, list[Pixels]]:
    """Return the page, straightened if its corners show, and where the drawings are on it."""
    page = reduced(photo, paper.PAGE_SIDE)
    masks, nothing = freehand.find_drawings(page), None
    for quad in _outlines_of_the_page(photo):
        if not any(_strays(mask, quad * page.shape[1] / photo.shape[1]) for mask in masks):
            found = freehand.find_on(paper.straightened(photo, quad), surely_paper=True)
            if found[1]:
                return found
            nothing = found  # the page is blank, whatever lies beside it
    return nothing or freehand.find_on(page)


def _outlines_of_the_page(photo: Pixels) -> Iterator[Pixels]:
    if (quad := paper.find_paper(photo)) is not None:
        yield quad
    lifted = paper.without_shadows(photo)
    if lifted is not None and (quad := paper.find_paper(lifted)) is not None:
        yield quad * (photo.shape[1] / lifted.shape[1])


def _strays(mask: Pixels, quad: Pixels) -> bool:
    """Whether a drawing lies across one side, which is then a shadow's edge and not the paper's."""
    inside = cv2.fillConvexPoly(np.zeros_like(mask), quad.astype(np.int32), (255,)) > 0
    return bool(0.05 < inside[mask > 0].mean() < 0.97 and (mask[inside] > 0).mean() < 0.8)


def _flattened(photo: Pixels, ours: list[markers.Marker], others: list[Pixels]) -> Pixels:
    """Return a sheet as seen from straight above. `others` are the other sheets' outlines."""
    if len(ours) < FEWEST_MARKERS:
        raise NoDrawing("shows only part of the sheet. Take it again, with all four squares in.")
    fish = sheet.silhouette(SCALE)
    warp = np.array([(SCALE, 0, -0.5), (0, SCALE, -0.5), (0, 0, 1)]) @ markers.to_millimetres(ours)
    framed = cv2.warpPerspective(np.ones(photo.shape[:2], np.uint8), warp, fish.shape[::-1])
    if not framed[fish > 0].all():
        raise NoDrawing("cuts off part of the fish. Take it again, with all four squares in.")
    hidden = set(sheet.MARKER_PLACES) - {it.number for it in ours}
    for other in others if hidden else ():
        corners = cv2.perspectiveTransform(other[None], warp).astype(np.int32)
        under = cv2.fillConvexPoly(np.zeros_like(fish), corners, (1,))
        x, y = (SCALE * np.concatenate([*map(sheet.marker_corners, hidden)])).astype(int).T
        if under[y, x].any() and under[fish > 0].mean() > MOST_COVERED:
            raise NoDrawing("lies under another sheet. Move them apart, and take it again.")
    across = cv2.arcLength(ours[0].corners, True) / 4 / (sheet.MARKER_SIDE * SCALE)
    if across > 1.5:  # a warp does not smooth what it shrinks
        photo = cv2.GaussianBlur(photo, (0, 0), 0.4 * across)
    return cv2.warpPerspective(photo, warp, fish.shape[::-1], borderMode=cv2.BORDER_REPLICATE)


def _from_sheet(page: Pixels) -> tuple[Pixels, Pixels]:
    fish, lines = sheet.silhouette(SCALE), 255 - np.asarray(sheet.printed(SCALE))
    hidden, whites = cv2.dilate(fish, disc(2 * SPILL * SCALE)), []
    # A child may colour the water too, but the white cells of the markers are still bare paper.
    for number in sheet.MARKER_PLACES:
        (left, top), _, (right, bottom), _ = (sheet.marker_corners(number) * SCALE).astype(int)
        marker = page[top - SCALE : bottom + SCALE, left - SCALE : right + SCALE]
        whites.append(
            np.quantile(marker[2 * SCALE : -2 * SCALE, 2 * SCALE : -2 * SCALE], 0.9, (0, 1))
        )
        marker[:] = whites[-1]
    hues = tint(cv2.blur(page, (3 * SCALE, 3 * SCALE))) - np.median(tint(np.array(whites)), axis=0)
    water = np.uint8(255) * (np.linalg.norm(hues, axis=2) > WATER_TINT)
    hidden = np.maximum(hidden, cv2.dilate(water, disc(2 * SCALE)))
    white = whitened(page, hidden)
    near_print = cv2.dilate(lines, disc(2 * PRINT_SLACK * SCALE)) > 0
    if _coloured(white)[(fish > 0) & ~near_print].mean() < LEAST_COLOURED:
        raise NoDrawing("shows a sheet that is not coloured in yet. Bold colours work best.")
    return white, fish


def _coloured(white: Pixels) -> Pixels:
    """Return where there are strokes or colour. What is left of a shadow has neither."""
    smooth = cv2.GaussianBlur(white, (0, 0), 1.5)
    strokes = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, disc(2 * SCALE)).max(axis=2)
    return np.asarray(
        (strokes > 0.08) | (np.ptp(smooth, axis=2) > 0.11) | (smooth.max(axis=2) < 0.4)
    )


def _cropped(white: Pixels, mask: Pixels) -> Image.Image:
    colors = np.clip(white / WHITE, 0, 1)
    darkest = np.clip(np.quantile(colors[mask > 0].min(axis=1), 0.01), 0.01, 0.99)
    colors **= np.clip(np.log(PENCIL) / np.log(darkest), RICHNESS, BOLDEST)
    grey = colors.mean(axis=2, keepdims=True)
    colors = np.clip(grey + (colors - grey) * RICHNESS, 0, 1)
    alpha = cv2.GaussianBlur(mask, (0, 0), 0.8)
    fish = Image.fromarray(np.dstack([255 * colors, alpha]).astype(np.uint8))
    fish = fish.crop(fish.getbbox())
    fish.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    pixels = np.asarray(fish)
    return Image.fromarray(pixels * (pixels[..., 3:] > 0))  # no photo stays under the clear part
