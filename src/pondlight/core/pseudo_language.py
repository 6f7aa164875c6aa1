"""A made-up language, for `LANGUAGE=pseudo`. It shows up text that is unmarked, or has no room."""

import gettext
import re

PSEUDO = "pseudo"
GROWTH = 0.4  # more than German or French usually need
ACCENTED = str.maketrans("aeiouyAEIOUY", "àéîõüýÀÉÎÕÜÝ")
# Placeholders, tags, entities, code and the marks of a table or list must stay as they are.
KEPT = re.compile(r"(\{[^{}]*\}|<[^<>]*>|&\w+;|`[^`]*`)")
WORD = re.compile(r"[A-Za-z]+")


def lengthened(message: str) -> str:
    """Accent each word, and lengthen it, so that lines still break where they would."""

    def word(found: re.Match[str]) -> str:
        return found[0].translate(ACCENTED) + "ñ" * max(round(GROWTH * (len(found[0]) + 1)), 1)

    parts = KEPT.split(message)
    parts[::2] = [WORD.sub(word, part) for part in parts[::2]]
    return "".join(parts)


class PseudoTranslations(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        return lengthened(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return lengthened(super().ngettext(msgid1, msgid2, n))
