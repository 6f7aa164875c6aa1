"""Turns what a sketch passes to a drawing call into arrays, or says what is wrong with it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from pondlight.core.messages import _
from pondlight.core.mistakes import offer
from pondlight.sketch.colors import Color, rgba, warn

LARGEST_PICTURE = 2048  # pixels a side

Floats = NDArray[np.float32]


def as_points(name: str, given: ArrayLike | None) -> Floats:
    """None, as for a mouse that is off the window, is no points. A third column is passed over."""
    rows = np.array([] if given is None else given, np.float32, ndmin=2)
    if not rows.size:
        return np.zeros((0, 2), np.float32)
    if rows.ndim != 2 or rows.shape[1] not in (2, 3):
        words = _("{name} must be an (x, y) in brackets of its own, or a list of them.")
        raise ValueError(words.format(name=name))
    return rows[:, :2]


def as_picture(pixels: ArrayLike) -> Image.Image:
    picture = Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))
    picture.thumbnail((LARGEST_PICTURE, LARGEST_PICTURE))
    return picture


def polygon_picture(corners: Floats, screen: tuple[int, int]) -> tuple[Image.Image, Floats] | None:
    """Return a white picture of the part of a polygon that is on screen, and that part's middle."""
    corners = corners[np.isfinite(corners).all(axis=1)].clip(-1e4, 1e4)
    if len(corners) < 3:
        return None
    low, high = np.floor(corners.min(axis=0)).clip(0), np.ceil(corners.max(axis=0)).clip(0, screen)
    if (high <= low).any():
        return None
    width, height = (high - low).astype(int).tolist()
    cover = Image.new("L", (2 * width, 2 * height))  # twice the size, for smooth edges
    ImageDraw.Draw(cover).polygon((2 * (corners - low)).ravel().tolist(), 255)
    picture = Image.new("RGBA", (width, height), "white")
    picture.putalpha(cover.reduce(2))
    return picture, as_points("middle", (low + high) / 2)


def one_or_each(name: str, rows: Floats, count: int) -> Floats:
    if len(rows) not in (1, count):
        words = _("there are {count} things to draw, but {name} has {given}. Give 1, or {count}.")
        raise ValueError(words.format(count=count, name=name, given=len(rows)))
    return np.broadcast_to(rows, (count, *rows.shape[1:]))


def as_numbers(name: str, given: ArrayLike, count: int) -> Floats:
    if isinstance(given, str):
        words = _('{name} must be a number, not "{given}". For a colour, write color="{given}".')
        raise TypeError(words.format(name=name, given=given))
    return one_or_each(name, np.array(given, np.float32).ravel(), count)


def as_colors(color: Color, opacity: ArrayLike, count: int) -> Floats:
    colors = np.zeros((0, 4), "f")
    if count or isinstance(color, str):  # a misspelt name is told even with nothing to draw
        colors = one_or_each("color", rgba(color), count).copy()
    if np.ndim(opacity) == 0 and np.greater(as_numbers("opacity", opacity, 1)[0], 2):
        warn(_("opacity goes from 0 to 1."))
    colors[:, 3] *= as_numbers("opacity", opacity, count).clip(0, 1)
    return colors


def chosen(name: str, word: str, known: dict[str, Any]) -> Any:
    if word not in known:
        words = _('there is no {name} called "{word}".').format(name=name, word=word)
        raise ValueError(f"{words} {offer(str(word), known)}")
    return known[word]
