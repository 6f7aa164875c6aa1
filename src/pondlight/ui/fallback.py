"""Finds one of the system's fonts for a name in a script that our typeface lacks."""

import warnings
from contextlib import suppress
from functools import cache

import pygame.font
import pygame.freetype


@cache
def font_for(letters: frozenset[str], own: str) -> str:
    """Return the first font that has all these letters, or else the one that lacks the fewest."""
    best, fewest = own, _lacking(own, letters)
    for path in _system_fonts() if fewest else ():
        if (lacking := _lacking(path, letters)) < fewest:
            best, fewest = path, lacking
        if not fewest:
            break
    return best


def _lacking(path: str, letters: frozenset[str]) -> int:
    pygame.freetype.init()
    with suppress(OSError, pygame.error, ValueError):
        font = pygame.freetype.Font(path, 16)
        if font.scalable:
            return sum(metrics is None for metrics in font.get_metrics("".join(letters)))
    return len(letters)


@cache
def _system_fonts() -> list[str]:
    """Plain sans faces come first, as the nearest to our own."""
    with warnings.catch_warnings(action="ignore"):  # a machine with no fontconfig has none
        names = pygame.font.get_fonts()
    plain = ("sans", "arial", "segoe", "gothic")
    names.sort(key=lambda name: (not any(word in name for word in plain), len(name)))
    return [path for name in names if (path := pygame.font.match_font(name, bold=True))]
