"""Marks the text that people read, so that gettext can translate it.

Mark a whole sentence, with names in braces for what varies: `_("{player} wins!").format(...)`.
Text that is written when a module is imported is marked with `N_`, and passed to `_` when shown.
"""

import gettext
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parents[1] / "locale"


@cache
def _catalogue() -> gettext.NullTranslations:
    return gettext.translation("pondlight", CATALOGUES, fallback=True)


def _(message: str) -> str:
    return message and _catalogue().gettext(message)  # "" would give the catalogue's header


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue().ngettext(one, many, count)


def N_(message: str) -> str:
    return message
