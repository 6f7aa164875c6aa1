"""From a photo to a fish with nothing round it."""

import cv2
import numpy as np
from PIL import Image, ImageOps

from pondlight.classroom.drawing import freehand, paper, sheet
from pondlight.classroom.drawing.light import Pixels, disc, reduced, whitened
from pondlight.core.drawings import LONGEST_SIDE

SCALE = 5  # pixels a millimetre, for the straightened sheet
FEWEST_MARKERS = 2
SPILL, PRINT_SLACK = 7, 2.5  # millimetres: of colour over the line, and of a sheet that is not flat
LEAST_COLOURED = 0.004  # of the fish; less than this is dust on a blank sheet
WHITE, RICHNESS = 0.95, 1.25  # crayon looks paler on a screen than in the hand


class NoDrawing(Exception):
    """Says what is wrong with the photo, after its name."""


def cut_out(photo: Pixels, faces: str | None = None) -> Image.Image:
    """Return the fish, facing right. `faces` is which way a free drawing looks, if known."""
    page = _sheet_in(photo)
    if page is not None:
        return _cropped(*_from_sheet(page))
    page = paper.straightened(photo)
    if (mask := freehand.find_drawing(page)) is None:
        raise NoDrawing(
            "shows no drawing. Take the photo from above, with blank paper all round the fish."
        )
    fish = _cropped(whitened(page, cv2.dilate(mask, disc(15))), mask)
    mirrored = faces == "left" if faces else freehand.faces_left(mask)
    return ImageOps.mirror(fish) if mirrored else fish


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
    hidden = cv2.dilate(fish, disc(2 * SPILL * SCALE))
    for number in sheet.MARKER_PLACES:
        corners = (sheet.marker_corners(number) * SCALE).astype(np.int32)
        cv2.fillConvexPoly(hidden, corners, (255,))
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
    colors = np.clip(white / WHITE, 0, 1) ** RICHNESS
    grey = colors.mean(axis=2, keepdims=True)
    colors = np.clip(grey + (colors - grey) * RICHNESS, 0, 1)
    alpha = cv2.GaussianBlur(mask, (0, 0), 0.8)
    # Nothing of the photo is kept under the clear part.
    pixels = np.dstack([255 * colors * (alpha[..., None] > 0), alpha]).astype(np.uint8)
    fish = Image.fromarray(pixels)
    fish = fish.crop(fish.getbbox())
    fish.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return fish
