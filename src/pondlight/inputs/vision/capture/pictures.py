"""Reading still and animated pictures, with Pillow."""

import warnings
from pathlib import Path

import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from pondlight.inputs.vision import WORKING_SIDE

PICTURES = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "PPM")
ANIMATED = ("GIF", "PNG", "WEBP")  # the further frames of other formats are pages or previews


def open_picture(path: Path) -> Image.Image | None:
    pi_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):  # our own limit on size is stricter
            return Image.open(path, formats=PICTURES)
    except UnidentifiedImageError:
        return None


def is_animated(picture: Image.Image) -> bool:
    return picture.format in ANIMATED and getattr(picture, "is_animated", False)


def frame_delay(frame: Image.Image) -> float:
    """Return an animation frame's length in milliseconds, as browsers play it."""
    frame.load()
    delay = float(frame.info.get("duration", 0))
    return delay if delay > 10 else 100.0


def to_eight_bits(picture: Image.Image) -> Image.Image:
    """Scale deep greys, which Pillow would clip."""
    if not picture.mode.startswith(("I", "F")):
        return picture
    levels = np.nan_to_num(np.asarray(picture, dtype=np.float32)).clip(0)
    return Image.fromarray((levels * (255 / (levels.max() or 1))).astype(np.uint8))


def upright(picture: Image.Image) -> NDArray[np.uint8]:
    picture.draft("RGB", (WORKING_SIDE, WORKING_SIDE))
    picture = to_eight_bits(ImageOps.exif_transpose(picture))
    if picture.has_transparency_data:
        backdrop = Image.new("RGBA", picture.size, "grey")
        picture = Image.alpha_composite(backdrop, picture.convert("RGBA"))
    picture = picture.convert("RGB")
    picture.thumbnail((WORKING_SIDE, WORKING_SIDE))
    return np.asarray(picture)
