"""Which language Pondlight starts in."""

import os
import re
import sys
from collections.abc import Iterable

from pondlight.app.persistence.preferences import AUTOMATIC, Preferences
from pondlight.core.messages import ENGLISH, LANGUAGES, set_language
from pondlight.core.pseudo_language import PSEUDO


def use_language(code: str = AUTOMATIC) -> None:
    set_language(starting_language() if code == AUTOMATIC else code)


def starting_language() -> str:
    """`LANGUAGE` comes first, then the choice in the menu, and then the system's language."""
    named, system = os.environ.get("LANGUAGE", ""), _system_locales()
    if named == PSEUDO:
        return PSEUDO
    # Linux desktops set it too, as in "de_DE:de". That must not undo the menu.
    by_desktop = "_" in named and any(it.startswith(named.split(":")[0]) for it in system)
    if named and not by_desktop:
        return _first_known(named.split(":"))
    chosen = Preferences().now.language
    return _first_known([*named.split(":"), *system]) if chosen == AUTOMATIC else chosen


def _system_locales() -> list[str]:
    if sys.platform == "linux":  # where loading SDL only to read these would slow every command
        return [it for name in ("LC_ALL", "LC_MESSAGES", "LANG") if (it := os.getenv(name))][:1]
    else:
        import pygame.system

        return [it["language"] for it in pygame.system.get_pref_locales()]


def _first_known(locales: Iterable[str]) -> str:
    codes = (re.split("[_.@-]", it.strip().lower())[0] for it in locales)
    return next((it for it in codes if it in LANGUAGES), ENGLISH)
