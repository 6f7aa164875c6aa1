"""Mistakes that the user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """One or two plain sentences that name the cause and the cure. Shown with no traceback."""


def nearest(name: str, known: Iterable[str], likeness: float = 0.5) -> str | None:
    """Return the known name that was probably meant."""
    return next(iter(get_close_matches(name.lower(), sorted(known), 1, likeness)), None)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known name, or lists them all."""
    names = sorted(known)
    meant = nearest(name, names, likeness=0.6)
    return f'Did you mean "{meant}"?' if meant else f"Choose from: {', '.join(names)}."
