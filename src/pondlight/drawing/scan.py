"""Reads the pages of a photo or scan: upright, on white, and small enough to work on."""

import hashlib
import io
import os
import struct
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps
from PIL.TiffImagePlugin import TiffImageFile

from pondlight.core.drawings.news import Refused
from pondlight.core.errors import UserError
from pondlight.core.files import reading
from pondlight.core.messages import N_, _
from pondlight.drawing.scan_files import MOST_BYTES
from pondlight.inputs.vision.capture.media_basics import MAX_PIXELS
from pondlight.inputs.vision.capture.pictures import PICTURES, to_eight_bits

LONGEST_SIDE, PDF_SIDE = 4100, 3000  # enough for a table full of sheets, and for A3 at 180 dpi
MOST_PAGES = 1000
STALLED_SECONDS = 3.0  # a file that is cut off and has not grown for so long is not being copied
LOOK_SECONDS = 0.2
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
SUBFILE_KIND, THUMBNAIL = 254, 1  # a TIFF tag, and one of its bits
STRIPS, TILES = (273, 279), (324, 325)  # the TIFF tags for where the pixels start, and their bytes
BAD_DATA = (
    *(OSError, EOFError, ValueError, SyntaxError, LookupError),
    *(RuntimeError, TypeError, struct.error),
)
ZIP_START = b"PK\x03\x04"
DAMAGED = N_(
    "{place} is cut off, damaged or not a photo. Copy it again, as JPEG, PNG, HEIC, TIFF or PDF."
)
TOO_MANY_PIXELS = N_("{place} is over the limit of {most} megapixels. Save a smaller copy.")
TOO_MANY_BYTES = N_("{place} is over the limit of {most} MB. Save a smaller copy.")
TOO_MANY_PAGES = N_("{place} is over the limit of {most} pages. Save it in parts.")
NOT_A_FILE = N_("{place} is a folder or a device. Give a photo, or have the folder watched.")
LOCKED = N_("{place} is locked with a password. Save a copy that has none.")
ZIPPED = N_("{place} is a ZIP file or an office document. Unzip it, or save it as a PDF.")

Page = Callable[[], Image.Image]


class Unreadable(UserError):
    """A scan cannot be read just now. `reason` says why without naming it."""

    def __init__(self, message: str, cause: BaseException | None) -> None:
        super().__init__(message)
        self.reason = _("It cannot be read: {why}.").format(why=getattr(cause, "strerror", ""))


@dataclass(frozen=True)
class Scan:
    digest: str  # the file's SHA-256
    pages: list[Page]

    def read(self, page: int, keep_clear: bool = False) -> NDArray[np.uint8]:
        """Return a page, counting from 1, in RGB. With `keep_clear`, one with holes is RGBA."""
        try:
            with warnings.catch_warnings(action="ignore"):
                picture = self.pages[page - 1]()
                if not (keep_clear and _has_holes(picture)):
                    return on_white(picture)
                (picture := picture.convert("RGBA")).thumbnail((LONGEST_SIDE, LONGEST_SIDE))
                return np.asarray(picture)
        except Image.DecompressionBombError:
            raise Refused(TOO_MANY_PIXELS, most=MAX_PIXELS // 10**6) from None
        except BAD_DATA:
            raise Refused(DAMAGED) from None


def open_scan(path: Path, earlier: bytes | None = None) -> Scan:
    """Read a file, having waited for one that is still being copied.

    `earlier` is what the file held before, and is used if it is a whole scan.
    """
    if earlier:
        pages, whole = _pages(earlier)
        if whole or not os.path.lexists(path):
            return Scan(hashlib.sha256(earlier).hexdigest(), pages + [_missing] * (not whole))
    content, grew = None, time.monotonic()
    while True:
        before, content = content, _content(path)
        if content != before:
            grew = time.monotonic()
        else:
            pages, whole = _pages(content)
            if whole or time.monotonic() - grew > STALLED_SECONDS:
                return Scan(hashlib.sha256(content).hexdigest(), pages + [_missing] * (not whole))
        time.sleep(LOOK_SECONDS)


def scan_of(content: bytes) -> Scan:
    """Return the scan in a file that has been read already."""
    if len(content) > MOST_BYTES:
        raise Refused(TOO_MANY_BYTES, most=MOST_BYTES // 10**6)
    pages, whole = _pages(content)
    return Scan(hashlib.sha256(content).hexdigest(), pages + [_missing] * (not whole))


def _content(path: Path) -> bytes:
    try:
        with reading(path):
            size = path.stat().st_size
            if not path.is_file():
                raise Refused(NOT_A_FILE)
            if size > MOST_BYTES:
                raise Refused(TOO_MANY_BYTES, most=MOST_BYTES // 10**6)
            return path.read_bytes()
    except UserError as error:
        raise Unreadable(str(error), error.__context__) from None


def _missing() -> Image.Image:
    """Stand for the page at which a file is cut off."""
    raise EOFError


def _pages(content: bytes) -> tuple[list[Page], bool]:
    """Return the pages that are there, and whether that is all of them."""
    if content.startswith(ZIP_START):
        raise Refused(ZIPPED)
    filled = content.rstrip(b"\0")  # Windows makes a file at its full size first, and zeros decode
    if filled[:2] == JPEG_START and len(content) - len(filled) > 4096 and filled[-2:] != JPEG_END:
        return [], False
    pi_heif.register_heif_opener()
    with suppress(*BAD_DATA), warnings.catch_warnings(action="ignore"):
        if content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"%PDF"):
            return (_pdf_pages(content), True) if b"%%EOF" in filled[-2048:] else ([], False)
        try:
            picture = Image.open(io.BytesIO(content), formats=PICTURES)
        except Image.DecompressionBombError:
            raise Refused(TOO_MANY_PIXELS, most=MAX_PIXELS // 10**6) from None
        if isinstance(picture, TiffImageFile):
            return _tiff_pages(picture, content)
        upright = _upright(picture)
        return [lambda: upright], True
    return [], False


def _pdf_pages(content: bytes) -> list[Page]:
    import pypdfium2

    def render(number: int) -> Image.Image:
        page = document[number]
        # It is turned afterwards, so that a page has the same pixels whichever way up it is saved.
        turn = page.get_rotation()
        scale = PDF_SIDE / max(page.get_size())
        picture: Image.Image = page.render(scale=scale, rotation=-turn % 360).to_pil()
        return picture.convert("RGB").rotate(-turn, expand=True)

    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Refused(LOCKED) from None
        raise
    _check_length(len(document))
    return [partial(render, number) for number in range(len(document))]


def _tiff_pages(picture: TiffImageFile, content: bytes) -> tuple[list[Page], bool]:
    def read(frame: int) -> Image.Image:
        picture = Image.open(io.BytesIO(content), formats=["TIFF"])  # a failed seek spoils one
        picture.seek(frame)
        page = _upright(picture)
        across, down = map(float, picture.info.get("dpi", (1, 1)))
        if down and 1.2 < across / down < 5:  # as a copier's fax setting scans
            return page.convert("RGBA").resize((round(page.width * down / across), page.height))
        return page

    pages: list[Page] = []
    tags: Any = picture.tag_v2
    seen = set()
    for frame in count():
        _check_length(frame + 1)
        with suppress(*BAD_DATA):  # a page of an unknown kind must not hide those after it
            picture.seek(frame)
        starts, lengths = (tags.get(it, ()) for it in (TILES if TILES[0] in tags else STRIPS))
        end = max(map(sum, zip(starts, lengths, strict=False)), default=0)
        if tags.offset in seen or not starts or end > len(content):
            break
        seen.add(tags.offset)
        if not (frame and tags.get(SUBFILE_KIND, 0) & THUMBNAIL):
            pages.append(partial(read, frame))
        if not tags.next:
            return pages, True
    return pages, False


def _check_length(pages: int) -> None:
    if pages > MOST_PAGES:
        raise Refused(TOO_MANY_PAGES, most=MOST_PAGES)


def _upright(picture: Image.Image) -> Image.Image:
    if picture.width * picture.height > MAX_PIXELS:
        raise Refused(TOO_MANY_PIXELS, most=MAX_PIXELS // 10**6)
    shrink = min(LONGEST_SIDE / max(picture.size), 1)
    picture.draft("RGB", (round(picture.width * shrink), round(picture.height * shrink)))
    return to_eight_bits(ImageOps.exif_transpose(picture))


def _has_holes(picture: Image.Image) -> bool:
    return picture.has_transparency_data and not np.asarray(picture.convert("RGBA"))[..., 3].all()


def on_white(picture: Image.Image) -> NDArray[np.uint8]:
    if picture.has_transparency_data:
        see_through = _has_holes(picture)
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
        if see_through:  # a cut-out may reach its picture's edge
            picture = ImageOps.expand(picture, max(picture.size) // 6, "white")
    picture = picture.convert("RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return np.asarray(picture)
