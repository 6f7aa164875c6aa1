"""Sets a line that has other scripts in it: joins and reorders letters, and reads right to left.

Pillow's wheels cannot, so this uses the shaper inside matplotlib, which is slow to import. It has
no weight axis. So Pillow still draws the stretches in our own typeface, and the rest is thickened.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import cv2
import numpy as np
from matplotlib.ft2font import FT2Font, LoadFlags, RenderMode, StyleFlags
from PIL import Image, ImageDraw, ImageFont

LEFT_TO_RIGHT = "\u200e"
THICKENING = 0.03 / 400  # of the size, for each unit of weight over a plain face's 400


class Piece(NamedTuple):
    """Some ink, and its top left corner from the start of the baseline."""

    ink: Image.Image
    x: int
    y: int


class Line(NamedTuple):
    pieces: list[Piece]
    width: float


@cache
def _opened(path: str) -> FT2Font:
    return FT2Font(path)


@lru_cache(maxsize=16)
def _with_fallbacks(paths: tuple[str, ...]) -> FT2Font:
    return FT2Font(paths[0], _fallback_list=[_opened(path) for path in paths[1:]])


@cache
def _letters(path: str) -> dict[int, str]:
    """Return the letter for each glyph. Right to left, a bracket has the other one's glyph."""
    codes = sorted(_opened(path).get_charmap().items(), reverse=True)
    return {glyph: chr(code) for code, glyph in codes}


def shape(text: str, own: ImageFont.FreeTypeFont, weight: int, fallbacks: Sequence[str]) -> Line:
    path = str(own.path)
    font: Any = _with_fallbacks((path, *fallbacks))
    font.set_size(own.size, 72)
    if any(unicodedata.bidirectional(it) == "L" for it in text):
        text = LEFT_TO_RIGHT + text  # our sentences go that way, even if a name comes first
    glyphs = font._layout(text, LoadFlags.NO_HINTING, features=("-liga",))
    stretches = [list(some) for _, some in groupby(glyphs, lambda it: it.ft_object is font)]
    pieces, x = list[Piece](), 0.0
    for stretch in stretches:
        if stretch[0].ft_object is font:
            seen = (it for it in stretch if it.char.isprintable() or it.char.isspace())
            words = "".join(_letters(path).get(it.glyph_index, it.char) for it in seen)
            pieces.append(_own_piece(words, own, x))
            x += own.getlength(words)
        else:
            start, end = _extent(stretch)
            pieces += _other_pieces(stretch, x - start, THICKENING * (weight - 400) * own.size)
            x += end - start
    return Line(pieces, x)


def _own_piece(words: str, font: ImageFont.FreeTypeFont, x: float) -> Piece:
    left, top, right, bottom = map(int, font.getbbox(words, anchor="ls"))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), words, 255, font, anchor="ls")
    return Piece(ink, round(x) + left, top)


def _extent(glyphs: Sequence[Any]) -> tuple[float, float]:
    """Return where a stretch starts and ends. Marks have no width, and may lie anywhere."""
    loaded = (it.ft_object.load_glyph(it.glyph_index, LoadFlags.NO_HINTING) for it in glyphs)
    widths = (glyph.linearHoriAdvance / 65536 for glyph in loaded)
    spans = [(it.x, it.x + width) for it, width in zip(glyphs, widths, strict=True) if width]
    return (spans[0][0], spans[-1][1]) if spans else (glyphs[0].x, glyphs[0].x)


def _other_pieces(glyphs: Sequence[Any], shift: float, thickening: float) -> Iterator[Piece]:
    for it in glyphs:
        drawn = it.ft_object._render_glyph(it.glyph_index, LoadFlags.NO_HINTING, RenderMode.NORMAL)
        extra = 0 if StyleFlags.BOLD in it.ft_object.style_flags else max(round(thickening), 0)
        if drawn.buffer.size:
            ink = cv2.dilate(np.pad(drawn.buffer, extra), np.ones((extra + 1,) * 2, np.uint8))
            x, y = round(it.x + shift) + drawn.left - extra, -round(it.y) - drawn.top - extra
            yield Piece(Image.fromarray(ink), x, y)
