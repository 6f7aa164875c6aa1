"""Mistakes that the user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches

from pondlight.core.messages import _


class UserError(Exception):
    """One or two plain sentences that name the cause and the cure. Shown with no traceback."""


def nearest(name: str, known: Iterable[str], likeness: float = 0.5) -> str | None:
    """Return the known name that was probably meant."""
    return next(iter(get_close_matches(name.lower(), sorted(known), 1, likeness)), None)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known name, or lists them all."""
    names = sorted(known)
    meant = nearest(name, names, likeness=0.6)
    return (
        _('Did you mean "{meant}"?').format(meant=meant)
        if meant
        else _("Choose from: {names}.").format(names=", ".join(names))
    )
