"""The page to print and colour in: an outline, four markers and a line for a name."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from pondlight.core.file_writing import atomic_path, writing
from pondlight.core.messages import N_, _
from pondlight.drawing import outlines
from pondlight.drawing.outlines import OUTLINES, PAGE, colouring_page
from pondlight.ui import typeface

__all__ = ["OUTLINES", "PAGE", "colouring_page", "write_sheet"]

MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_100)
# In millimetres. Sheets that were printed before must still be read, so these never change.
MARKER_SIDE, CORNERS = 21, ((16, 12), (260, 12), (260, 177), (16, 177))
MARKER_PLACES = {
    number: place
    for animal in OUTLINES.values()
    for number, place in zip(animal.markers, CORNERS, strict=True)
}
OUTLINE_OF = {number: name for name, animal in OUTLINES.items() for number in animal.markers}
DOTS_AN_INCH, INCH = 600, 25.4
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


def write_sheet(path: Path, outline: str | None = None) -> None:
    """Write a PDF of one outline, or of them all with a page each."""
    first, *others = (
        printed(DOTS_AN_INCH / INCH, it).convert("1", dither=Image.Dither.NONE)
        for it in ([outline] if outline else OUTLINES)
    )
    with atomic_path(path) as draft, writing(path):
        options = {"resolution": DOTS_AN_INCH, "title": _(TITLE)}
        first.save(draft, "PDF", save_all=True, append_images=others, **options)


def printed(scale: float, outline: str = "fish") -> Image.Image:
    """Return the blank sheet, at `scale` pixels a millimetre."""
    page = outlines.line_art(OUTLINES[outline], scale)
    pen = ImageDraw.Draw(page)
    for words, (x, y), size, weight in WORDS:
        line = typeface.rasterise(_(words), round(size * scale), weight)
        pen.bitmap((round(x * scale - line.width / 2), round(y * scale - line.height / 2)), line, 0)
    for number, (x, y) in zip(OUTLINES[outline].markers, CORNERS, strict=True):
        marker = cv2.aruco.generateImageMarker(MARKERS, number, round(MARKER_SIDE * scale))
        page.paste(Image.fromarray(marker), (round(x * scale), round(y * scale)))
    return page


@lru_cache(maxsize=8)
def silhouette(scale: float, outline: str = "fish") -> NDArray[np.uint8]:
    """Return 255 over the animal and its outline, and 0 elsewhere. It is read-only."""
    return np.asarray(outlines.silhouette(OUTLINES[outline], scale))


def marker_corners(number: int) -> NDArray[np.float64]:
    """Return a marker's corners, clockwise from its top left."""
    square = np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1)])
    return np.asarray(square * MARKER_SIDE + MARKER_PLACES[number])
