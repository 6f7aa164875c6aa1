"""From a photo to a fish with nothing round it."""

import cv2
import numpy as np
from PIL import Image

from pondlight.classroom.drawing import freehand, paper, sheet
from pondlight.classroom.drawing.light import Pixels, disc, reduced, tint, whitened
from pondlight.core.drawings import LONGEST_SIDE

SCALE = 5  # pixels a millimetre, for the straightened sheet
FEWEST_MARKERS = 2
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


def cut_out(photo: Pixels, faces: str | None = None) -> Image.Image:
    """Return the fish, facing right. `faces` is which way a free drawing looks, if known."""
    page = _sheet_in(photo)
    if page is not None:
        return _cropped(*_from_sheet(page))
    page, mask = _free_drawing(photo)
    fish = _cropped(whitened(page, cv2.dilate(mask, disc(15))), mask)
    turn = TURNS.get(faces or freehand.facing(mask))
    return fish if turn is None else fish.transpose(turn)


def _free_drawing(photo: Pixels) -> tuple[Pixels, Pixels]:
    """Return the page, straightened if its corners show, and where the drawing is on it."""
    page, quad = reduced(photo, paper.PAGE_SIDE), paper.find_paper(photo)
    mask = freehand.find_drawing(page)
    if quad is not None and not _strays(mask, quad * page.shape[1] / photo.shape[1]):
        page = paper.straightened(photo, quad)
        mask = freehand.find_drawing(page, surely_paper=True)
    if mask is None:
        raise NoDrawing(
            "shows no drawing. Take the photo from above, with blank paper all round the fish."
        )
    return page, mask


def _strays(mask: Pixels | None, quad: Pixels) -> bool:
    """Whether a drawing lies across one side, which is then a shadow's edge and not the paper's."""
    if mask is None:
        return False
    inside = cv2.fillConvexPoly(np.zeros_like(mask), quad.astype(np.int32), (255,)) > 0
    return bool(0.05 < inside[mask > 0].mean() < 0.97 and (mask[inside] > 0).mean() < 0.8)


def _sheet_in(photo: Pixels) -> Pixels | None:
    """Return our sheet seen from straight above, even from a webcam's mirrored picture."""
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    settings.adaptiveThreshWinSizeMax, settings.adaptiveThreshWinSizeStep = 63, 15
    detector, most = cv2.aruco.ArucoDetector(sheet.MARKERS, settings), 0
    for view in photo, np.ascontiguousarray(photo[:, ::-1]):
        quads, numbers, _ = detector.detectMarkers(_evened(view))
        pairs = zip(() if numbers is None else numbers.ravel().tolist(), quads, strict=True)
        ours = [(int(number), quad[0]) for number, quad in pairs if number in sheet.MARKER_PLACES]
        if len(dict(ours)) < len(ours):
            raise NoDrawing("shows more than one sheet. Take a photo of each by itself.")
        if len(ours) >= FEWEST_MARKERS:
            seen = np.concatenate([quad for _, quad in ours])
            places = SCALE * np.concatenate([sheet.marker_corners(number) for number, _ in ours])
            return _flattened(view, cv2.findHomography(seen, places - 0.5)[0])
        most = max(most, len(ours))
    if most:
        raise NoDrawing("shows only part of the sheet. Take it again, with all four squares in.")
    return None


def _evened(photo: Pixels) -> Pixels:
    """Return it in grey with the shadows lifted, since one across a marker would hide it."""
    grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
    light = cv2.morphologyEx(reduced(grey, 400), cv2.MORPH_CLOSE, disc(35))
    return cv2.divide(grey, cv2.resize(light, grey.shape[::-1]), scale=240)


def _flattened(photo: Pixels, warp: Pixels) -> Pixels:
    fish = sheet.silhouette(SCALE)
    framed = cv2.warpPerspective(np.ones(photo.shape[:2], np.uint8), warp, fish.shape[::-1])
    if not framed[fish > 0].all():
        raise NoDrawing("cuts off part of the fish. Take it again, with all four squares in.")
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
