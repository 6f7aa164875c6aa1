"""The names of colours. Every language's work at once, so a file runs the same wherever it goes."""

import re
from functools import cache

from pondlight.core.messages import N_, _, in_every_language
from pondlight.core.text import alphabetical

# Chosen to look right under water, where a screen's own blue and green are lost.
NAMED = {
    "red": "f42c2c",
    "orange": "ff8410",
    "yellow": "ffe434",
    "green": "40d848",
    "blue": "2c64f4",
    "purple": "a048f0",
    "pink": "ff84c8",
    "white": "fafaf4",
    "black": "20222c",
    "grey": "8494a4",
    "brown": "985c30",
    "gold": "ffc030",
    "silver": "d4dce4",
    "lime": "b0f030",
    "turquoise": "30e4cc",
    "cyan": "40e0ff",
    "navy": "203490",
    "violet": "c088ff",
    "indigo": "5840d8",
    "magenta": "f030d0",
    "coral": "ff7460",
    "peach": "ffb890",
}
# A translation gives the same colours in the same order. A slash parts a name from its other forms.
NAMES = N_(
    "red, orange, yellow, green, blue, purple, pink, white, black, grey/gray, brown, gold, silver, "
    "lime, turquoise, cyan, navy, violet, indigo, magenta, coral, peach"
)
SHADES = {"light": N_("light {colour}"), "dark": N_("dark {colour}")}


def own_names() -> list[str]:
    """Return the usual name of each colour, in the pupil's language."""
    return [forms.split("/")[0] for forms in _(NAMES).split(", ")]


def recognised(typed: str) -> tuple[str, str] | None:
    """Return the shade, or "", and the English name. Capitals, accents and gaps do not count."""
    return _known().get(_bare(typed))


def _bare(name: str) -> str:
    return re.sub("[ _-]", "", alphabetical(name))


@cache
def _known() -> dict[str, tuple[str, str]]:
    known: dict[str, tuple[str, str]] = {}
    shaded = {shade: in_every_language(form) for shade, form in SHADES.items()}
    for at, names in enumerate(in_every_language(NAMES)):
        for english, forms in zip(NAMED, names.split(", "), strict=True):
            for form in forms.split("/"):
                known.setdefault(_bare(form), ("", english))  # English has the first claim
                for shade, ways in shaded.items():
                    known.setdefault(_bare(ways[at].format(colour=form)), (shade, english))
    return known
