"""Nunito, under the SIL Open Font Licence: measuring, wrapping and rasterising."""

import math
import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw, ImageFont

from pondlight.ui.fallback import fonts_for

if TYPE_CHECKING:
    from pondlight.ui.shaping import Line

FONT_FILE = str(files("fontpkg_nunito") / "files" / "Nunito[wght].ttf")
LINE_HEIGHT = 1.4
JOINERS, VIRAMA = "\u200c\u200d", 9  # the last is the combining class of what joins consonants


@lru_cache(maxsize=32)
def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONT_FILE, size)
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=64)
def _shaped(text: str, size: int, weight: int) -> "Line | None":
    """Return None if Nunito can set the whole line."""
    letters = frozenset(letter for letter in text if letter.isprintable() and not letter.isascii())
    if not (letters and (fallbacks := fonts_for(letters, FONT_FILE))):
        return None
    from pondlight.ui.shaping import shape

    return shape(text, _font(size, weight), weight, fallbacks)


def _fineness(size: int) -> int:
    """Small text is drawn large and reduced, since whole-pixel spacing makes its gaps uneven."""
    return math.ceil(64 / size)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, weight: int) -> float:
    text, fine = unicodedata.normalize("NFC", text), _fineness(size)
    line = _shaped(text, size * fine, weight)
    return (line.width if line else _font(size * fine, weight).getlength(text)) / fine


def rasterise(text: str, size: int, weight: int) -> Image.Image:
    """Return one line as coverage, with its capitals centred from top to bottom."""
    width, height = math.ceil(text_width(text, size, weight)) + 2, math.ceil(size * LINE_HEIGHT)
    fine, baseline = _fineness(size), round(height / 2 + 0.34 * size)
    text = unicodedata.normalize("NFC", text)
    if line := _shaped(text, size * fine, weight):
        return _assembled(line, (width, height), baseline, fine)
    picture, font = Image.new("L", (width * fine, height * fine)), _font(size * fine, weight)
    ImageDraw.Draw(picture).text((fine, baseline * fine), text, 255, font, anchor="ls")
    return picture.reduce(fine)


def _assembled(line: "Line", size: tuple[int, int], baseline: int, fine: int) -> Image.Image:
    """The picture grows evenly where ink would reach beyond it, as Arabic's tails do."""
    (width, height), across, down = size, 0, 0
    for ink, x, y in line.pieces:
        left, top = 1 + x / fine, baseline + y / fine
        across = max(across, math.ceil(-left), math.ceil(left + ink.width / fine - width))
        down = max(down, math.ceil(-top), math.ceil(top + ink.height / fine - height))
    picture = Image.new("L", ((width + 2 * across) * fine, (height + 2 * down) * fine))
    for ink, x, y in line.pieces:
        picture.paste(255, ((1 + across) * fine + x, (baseline + down) * fine + y), ink)
    return picture.reduce(fine)


def clusters(word: str) -> list[str]:
    """Part a word into what a reader takes for letters: each with its marks, or a conjunct."""
    parts: list[str] = []
    for letter in word:
        before = parts[-1][-1] if parts else ""
        follows = letter in JOINERS or unicodedata.category(letter)[0] == "M"
        if before and (follows or before == JOINERS[1] or unicodedata.combining(before) == VIRAMA):
            parts[-1] += letter
        else:
            parts.append(letter)
    return parts


def wrap(text: str, size: int, weight: int, width: float) -> list[str]:
    """Break text into lines, and break a word too long for a line, such as a path."""
    lines = [""]
    for word in re.findall(r"(?:\S|\xa0)+", text):  # French keeps its "?" by a no-break space
        if text_width(joined := f"{lines[-1]} {word}".lstrip(), size, weight) <= width:
            lines[-1] = joined
            continue
        lines.append("")
        for letter in clusters(word):
            if text_width(lines[-1] + letter, size, weight) > width:
                lines.append("")
            lines[-1] += letter
    return [line for line in lines if line]
