"""Nunito, under the SIL Open Font Licence: measuring, wrapping and rasterising."""

import math
from functools import lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from pondlight.ui.fallback import font_for

FONT_FILE = str(files("fontpkg_nunito") / "files" / "Nunito[wght].ttf")
LINE_HEIGHT = 1.4


@lru_cache(maxsize=32)
def _opened(path: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size)
    if path == FONT_FILE:
        font.set_variation_by_axes([weight])
    return font


def _font(text: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    """A line that has letters of another script is set in a system font."""
    letters = frozenset(letter for letter in text if letter.isprintable() and not letter.isascii())
    return _opened(font_for(letters | {"a"}, FONT_FILE) if letters else FONT_FILE, size, weight)


def _fineness(size: int) -> int:
    """Small text is drawn large and reduced, since whole-pixel spacing makes its gaps uneven."""
    return math.ceil(64 / size)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, weight: int) -> float:
    return _font(text, size * _fineness(size), weight).getlength(text) / _fineness(size)


def rasterise(text: str, size: int, weight: int) -> Image.Image:
    """Return one line as coverage, with its capitals centred from top to bottom."""
    width, height = math.ceil(text_width(text, size, weight)) + 2, math.ceil(size * LINE_HEIGHT)
    fine, baseline = _fineness(size), round(height / 2 + 0.34 * size)
    picture, font = Image.new("L", (width * fine, height * fine)), _font(text, size * fine, weight)
    ImageDraw.Draw(picture).text((fine, baseline * fine), text, 255, font, anchor="ls")
    return picture.reduce(fine)


def wrap(text: str, size: int, weight: int, width: float) -> list[str]:
    """Break text into lines, and break a word too long for a line, such as a path."""
    lines = [""]
    for word in text.split():
        if text_width(joined := f"{lines[-1]} {word}".lstrip(), size, weight) <= width:
            lines[-1] = joined
            continue
        lines.append("")
        for letter in word:
            if text_width(lines[-1] + letter, size, weight) > width:
                lines.append("")
            lines[-1] += letter
    return [line for line in lines if line]
