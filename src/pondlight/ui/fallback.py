"""Finds fonts for the letters that our typeface lacks: those that we carry, then the system's."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files

import pygame.font
import pygame.freetype

CARRIED = (
    ("fontpkg_noto_sans_arabic", "files/NotoSansArabic[wdth,wght].ttf"),
    ("fontpkg_noto_sans_devanagari", "files/NotoSansDevanagari[wdth,wght].ttf"),
    ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf"),  # Greek, Hebrew and many signs
)


@lru_cache(maxsize=256)
def fonts_for(letters: frozenset[str], own: str) -> tuple[str, ...]:
    """Return the fonts that must be added to `own`, as far as any has these letters."""
    wanted, found = _lacking(own, letters), list[str]()
    for path in _candidates() if wanted else ():
        if (left := _lacking(path, wanted)) != wanted:
            wanted, found = left, [*found, path]
        if not wanted:
            break
    return tuple(found)


def _lacking(path: str, letters: frozenset[str]) -> frozenset[str]:
    pygame.freetype.init()
    with suppress(OSError, pygame.error, ValueError):
        font = pygame.freetype.Font(path, 16)
        if font.scalable:
            return frozenset(it for it in letters if font.get_metrics(it)[0] is None)
    return letters


def _candidates() -> Iterator[str]:
    for package, name in CARRIED:
        yield str(files(package) / name)
    yield from _system_fonts()


@cache
def _system_fonts() -> list[str]:
    """Plain sans faces come first, as the nearest to our own. One of them is all boxes."""
    with warnings.catch_warnings(action="ignore"):  # a machine with no fontconfig has none
        names = [name for name in pygame.font.get_fonts() if "lastresort" not in name]
    plain = ("sans", "arial", "segoe", "gothic", "yahei", "pingfang")
    names.sort(key=lambda name: (not any(word in name for word in plain), len(name)))
    return [path for name in names if (path := pygame.font.match_font(name, bold=True))]
