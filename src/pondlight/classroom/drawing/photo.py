"""Reads a photo as phones and scanners save it: upright, on white, and small enough to work on."""

import io
import struct
import time
import warnings
from pathlib import Path

import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps

from pondlight.core.drawings import MOST_PHOTO_BYTES
from pondlight.core.errors import UserError
from pondlight.core.files import reading
from pondlight.inputs.vision.media import MAX_PIXELS, PICTURES, to_eight_bits

WORKING_SIDE = 2000
STALLED_SECONDS = 3.0  # a file that is cut off and has not grown for so long is not being copied
LOOK_SECONDS = 0.2
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
BAD_DATA = OSError, EOFError, ValueError, SyntaxError, IndexError, RuntimeError, struct.error


def read_photo(path: Path) -> tuple[NDArray[np.uint8], bytes]:
    """Return the picture, and the file's bytes. Wait for a file that is still being copied."""
    content, grew = None, time.monotonic()
    while True:
        before, content = content, _content(path)
        if content != before:
            grew = time.monotonic()
        else:
            try:
                return _decode(path, content), content
            except BAD_DATA:
                if time.monotonic() - grew > STALLED_SECONDS:
                    raise UserError(
                        f"{path.name} is cut off, damaged or not a photo. "
                        "Copy it again, as JPEG, PNG or HEIC."
                    ) from None
        time.sleep(LOOK_SECONDS)


def _content(path: Path) -> bytes:
    with reading(path):
        size = path.stat().st_size
        if not path.is_file():
            raise UserError(f"{path} is a folder or a device. Give a photo.")
        if size > MOST_PHOTO_BYTES:
            limit = MOST_PHOTO_BYTES // 10**6
            raise UserError(f"{path.name} is over the limit of {limit} MB. Save a smaller copy.")
        return path.read_bytes()


def _decode(path: Path, content: bytes) -> NDArray[np.uint8]:
    if content.startswith(b"%PDF"):
        raise UserError(f"{path.name} is a PDF. Scan the page as JPEG or PNG, or photograph it.")
    filled = content.rstrip(b"\0")
    if (
        filled.startswith(JPEG_START)
        and len(content) - len(filled) > 4096
        and filled[-2:] != JPEG_END
    ):
        raise EOFError  # Windows makes a file at its full size first, and zeros decode
    pi_heif.register_heif_opener()
    limit = (
        f"{path.name} is over the limit of {MAX_PIXELS // 10**6} megapixels. Save a smaller copy."
    )
    with warnings.catch_warnings(action="ignore"):
        try:
            picture: Image.Image = Image.open(io.BytesIO(content), formats=PICTURES)
        except Image.DecompressionBombError:
            raise UserError(limit) from None
        if picture.width * picture.height > MAX_PIXELS:
            raise UserError(limit)
        shrink = min(WORKING_SIDE / max(picture.size), 1)
        picture.draft("RGB", (round(picture.width * shrink), round(picture.height * shrink)))
        picture = to_eight_bits(ImageOps.exif_transpose(picture))
    if picture.has_transparency_data:
        see_through = np.asarray(picture.convert("RGBA").getchannel("A")).min() == 0
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
        if see_through:  # a cut-out may reach its picture's edge
            picture = ImageOps.expand(picture, max(picture.size) // 6, "white")
    picture = picture.convert("RGB")
    picture.thumbnail((WORKING_SIDE, WORKING_SIDE))
    return np.asarray(picture)
