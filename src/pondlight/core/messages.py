"""Marks the text that people read, so that gettext can translate it.

Mark a whole sentence, with names in braces for what varies: `_("{player} wins!").format(...)`.
Text that is written when a module is imported is marked with `N_`, and passed to `_` when shown.
The text in a `setting`, an action or a `Scene` needs no `N_`, but is also passed to `_` when shown.
`scripts/messages.py` extracts all of it, and finds what is unmarked.
This file also runs in the lessons' sandbox, which has no catalogue, so there all text is English.
"""

import gettext
from collections.abc import Iterable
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


def translated_pairs(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Translate both halves of each pair, such as a key's name and what the key does."""
    return [(_(first), _(second)) for first, second in pairs]


def N_(message: str) -> str:
    return message


def N_all(*messages: str) -> tuple[str, ...]:
    """Mark several at once, such as ids that are also shown as names."""
    return messages
