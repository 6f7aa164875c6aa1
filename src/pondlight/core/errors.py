"""Mistakes that the user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """One or two plain sentences that name the cause and the cure. Shown with no traceback."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known name, or lists them all."""
    names = sorted(known)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {', '.join(names)}."
