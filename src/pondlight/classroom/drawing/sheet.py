"""The page to colour in. Places are in millimetres, on A4 with room to print on US Letter."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from pondlight.core.files import atomic_path, writing
from pondlight.core.messages import N_, _
from pondlight.ui import typeface

PAGE = 297, 210
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_100)
# Sheets that were printed before must still be read, so these and the outline never change.
MARKER_SIDE, MARKER_PLACES = 21, {31: (16, 12), 47: (260, 12), 62: (260, 177), 85: (16, 177)}
DOTS_AN_INCH, INCH = 600, 25.4
OUTLINE_WIDTH, DETAIL_WIDTH = 1.1, 0.6

# Curves pass through these points. The fins come first, since the body covers their roots.
# fmt: off
PARTS = (
    [(114, 100), (94, 79), (70, 61), (50, 58), (48, 76), (62, 108), (48, 140), (50, 158), (70, 155),
     (94, 137), (114, 116)],
    [(210, 70), (194, 50), (166, 41), (140, 44), (138, 58), (141, 82), (175, 82)],
    [(198, 148), (186, 164), (167, 172), (156, 167), (159, 145), (178, 140)],
    [(253, 108), (244, 88), (218, 68), (185, 62), (150, 71), (122, 90), (104, 100), (104, 116),
     (122, 126), (150, 145), (185, 154), (218, 148), (244, 128)],
)
DETAILS = (
    [(251, 116), (243, 120), (234, 117)],
    [(207, 82), (201, 100), (201, 116), (208, 134)],
    [(188, 114), (172, 113), (159, 121), (165, 134), (179, 133), (189, 123)],
    [(94, 96), (78, 84), (62, 72)], [(92, 108), (82, 108), (72, 108)],
    [(94, 120), (78, 132), (62, 144)],
    [(184, 57), (176, 51), (166, 47)], [(160, 61), (154, 55), (147, 51)],
)
# fmt: on
EYE = (((226, 96), 8.5, 0), ((226, 96), 7.8, 255), ((227.5, 96), 4.8, 0), ((229, 94), 1.5, 255))
TITLE = N_("Colour in your fish")
WORDS = (
    (TITLE, (148.5, 19), 12, 900),
    (
        N_("Everything inside the thick line will swim. Bold colours look best."),
        (148.5, 31),
        5,
        600,
    ),
    (N_("Name  __________________________________"), (148.5, 186), 6, 700),
    (N_("Pondlight: take a photo with all four squares in it."), (148.5, 196), 4, 600),
)


def write_sheet(path: Path) -> None:
    with atomic_path(path) as draft, writing(path):
        page = printed(DOTS_AN_INCH / INCH).convert("1", dither=Image.Dither.NONE)
        page.save(draft, "PDF", resolution=DOTS_AN_INCH, title=_(TITLE))


def printed(scale: float) -> Image.Image:
    """Return the blank sheet, at `scale` pixels a millimetre."""
    page = Image.new("L", _size(scale), 255)
    pen = ImageDraw.Draw(page)
    for part in PARTS:
        outline = _curve(part, scale, closed=True)
        pen.polygon(outline, fill=255)
        _stroke(pen, outline, OUTLINE_WIDTH * scale)
    for detail in DETAILS:
        _stroke(pen, _curve(detail, scale, closed=False), DETAIL_WIDTH * scale)
    for (x, y), radius, shade in EYE:
        pen.circle((x * scale, y * scale), radius * scale, shade)
    for words, (x, y), size, weight in WORDS:
        line = typeface.rasterise(_(words), round(size * scale), weight)
        pen.bitmap((round(x * scale - line.width / 2), round(y * scale - line.height / 2)), line, 0)
    for number, (x, y) in MARKER_PLACES.items():
        marker = cv2.aruco.generateImageMarker(MARKERS, number, round(MARKER_SIDE * scale))
        page.paste(Image.fromarray(marker), (round(x * scale), round(y * scale)))
    return page


def silhouette(scale: float) -> NDArray[np.uint8]:
    """Return 255 over the fish and its outline, and 0 elsewhere."""
    page = Image.new("L", _size(scale), 0)
    pen = ImageDraw.Draw(page)
    for part in PARTS:
        outline = _curve(part, scale, closed=True)
        pen.polygon(outline, fill=255)
        _stroke(pen, outline, OUTLINE_WIDTH * scale, 255)
    return np.array(page)


def marker_corners(number: int) -> NDArray[np.float64]:
    """Return a marker's corners, clockwise from its top left."""
    square = np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1)])
    return np.asarray(square * MARKER_SIDE + MARKER_PLACES[number])


def _size(scale: float) -> tuple[int, int]:
    return round(PAGE[0] * scale), round(PAGE[1] * scale)


def _stroke(
    pen: ImageDraw.ImageDraw, line: list[list[float]], width: float, shade: int = 0
) -> None:
    pen.line(line, shade, round(width))
    for point in line:
        pen.circle(point, width / 2 - 0.5, shade)


def _curve(points: list[tuple[int, int]], scale: float, closed: bool) -> list[list[float]]:
    """Return a Catmull-Rom spline through the points, in pixels."""
    ends = ([points[-1]], points[:2]) if closed else ([points[0]], [points[-1]])
    knots = np.array([*ends[0], *points, *ends[1]]) * scale
    powers = np.vander(np.linspace(0, 1, 24), 4, increasing=True)
    basis = np.array([(0, 2, 0, 0), (-1, 0, 1, 0), (2, -5, 4, -1), (-1, 3, -3, 1)]) / 2
    spans = [powers @ basis @ knots[start : start + 4] for start in range(len(knots) - 3)]
    line: list[list[float]] = np.concatenate(spans).tolist()
    return line
