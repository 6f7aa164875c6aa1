"""Colours as a sketch gives them: names, hex codes, or red, green and blue from 0 to 255."""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from pondlight.core.messages import _
from pondlight.core.mistakes import meant

Color = str | Sequence[Any] | NDArray[Any]  # one, or one for each thing that is drawn


def rgba(color: Color) -> NDArray[np.float32]:
    """Return a row of red, green, blue and opacity, from 0 to 1, for each colour."""
    if isinstance(color, str):
        return np.divide([_named(color)], 255, dtype=np.float32)
    if isinstance(color, list | tuple) and any(isinstance(one, str) for one in color):
        return np.concatenate([rgba(one) for one in color])
    rows = np.atleast_2d(color)
    if rows.dtype.kind in "UO":
        return np.concatenate([rgba(one) for one in rows.ravel().tolist()])
    if rows.ndim != 2 or rows.shape[1] not in (3, 4):
        raise ValueError(
            _('a colour is a name like "gold", a code like "#ffd700", or 3 numbers from 0 to 255.')
        )
    if isinstance(color, list | tuple) and len(rows) == 1 and _looks_like_shares(rows[0]):
        # Not an error, since a colour that is fading in passes through such numbers.
        warn(_("a colour's numbers, with its opacity, go from 0 to 255, and not from 0 to 1."))
    shares = np.ones((len(rows), 4), np.float32)
    shares[:, : rows.shape[1]] = np.clip(rows / 255, 0, 1)
    return shares


def gradient(shares: ArrayLike, *colors: Color) -> NDArray[np.float64]:
    """Return a colour for each share: the first at 0, the last at 1, and a blend in between."""
    if not colors:
        raise ValueError(_('gradient needs colours, as in gradient(shares, "blue", "red").'))
    stops = np.concatenate([rgba(color) for color in colors])
    places, given = np.linspace(0, 1, len(stops)), np.asarray(shares, float)
    return np.stack([255 * np.interp(given, places, part) for part in stops.T], axis=-1)


@cache
def warn(words: str) -> None:
    """Say each thing once."""
    print(_("Note: {words}").format(words=words), file=sys.stderr)


def _looks_like_shares(numbers: NDArray[Any]) -> bool:
    return numbers.dtype.kind == "f" and any(
        0 < it.max(initial=0) <= 1 for it in (numbers[:3], numbers[3:])
    )


@lru_cache(maxsize=1024)
def _named(color: str) -> tuple[int, ...]:
    name = "".join(color.lower().replace("_", "").split())
    for spelling in name, f"#{name}":
        try:
            return (*ImageColor.getrgb(spelling), 255)[:4]
        except ValueError:
            continue
    if guess := meant(name, ImageColor.colormap):
        words = _('there is no colour called "{name}". Did you mean "{guess}"?')
    else:
        words = _(
            'there is no colour called "{name}". Give a web colour, or a code like "#ffd700".'
        )
    raise ValueError(words.format(name=color, guess=guess))
