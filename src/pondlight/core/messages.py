"""Marks the text that people read, and translates it through gettext.

Mark a whole sentence, with names in braces for what varies: `_("{player} wins!").format(...)`.
Text that is written when a module is imported is marked with `N_`, and passed to `_` when shown.
The text in a `setting`, an action or a `Scene` needs no `N_`, but is also passed to `_` when shown.
`scripts/messages.py` extracts all of it, and finds what is unmarked.
This file also runs in the lessons' sandbox, so it uses only the standard library.
"""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from pondlight.core.pseudo_language import PSEUDO, PseudoTranslations

CATALOGUES = Path(__file__).parents[1] / "locale"
ENGLISH = "en"
# not translated: each language goes by its own name
LANGUAGES = {ENGLISH: "English", "es": "Español", "fr": "Français", "de": "Deutsch"}

_of_program = ENGLISH
_of_reader: ContextVar[str] = ContextVar("language", default="")


def language() -> str:
    return _of_reader.get() or _of_program


def set_language(code: str) -> None:
    """Choose for the whole process, and for the child processes that it starts from now on."""
    global _of_program
    _of_program = code


@contextmanager
def using_language(code: str) -> Iterator[None]:
    """Write for one reader, such as a pupil's page. With "", the program's language is used."""
    before = _of_reader.set(code)
    try:
        yield
    finally:
        _of_reader.reset(before)


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    if code == PSEUDO:
        return PseudoTranslations()
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    return message and catalogue(language()).gettext(message)  # "" would give the header


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(language()).ngettext(one, many, count)


def in_every_language(message: str) -> list[str]:
    """Return all of a message's forms, to recognise text that may have been written in any."""
    return [catalogue(code).gettext(message) for code in LANGUAGES]


def mid_sentence(heading: str) -> str:
    """Return a translated heading as it stands inside a sentence. German nouns keep a capital."""
    return heading if language() == "de" else heading.lower()


def translated_pairs(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Translate both halves of each pair, such as a key's name and what the key does."""
    return [(_(first), _(second)) for first, second in pairs]


def N_(message: str) -> str:
    return message


def N_all(*messages: str) -> tuple[str, ...]:
    """Mark several at once, such as ids that are also shown as names."""
    return messages
