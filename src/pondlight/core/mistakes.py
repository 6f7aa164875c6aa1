"""A mistake in code that a user wrote, and the name that they probably meant.

This and `syntax_errors` also run in the lessons' sandbox, so they use only the standard library.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pondlight.core.errors import nearest

OPENING_WORDS = {"a", "the", "this", "these", "that", "there", "to", "you", "words", "line", "tabs"}


class Mistake(NamedTuple):
    words: str
    line: int | None = None
    code: str = ""  # the text of that line

    @property
    def sentence(self) -> str:
        """The words with a capital, unless they begin with a name from the pupil's code."""
        plain = self.words.partition(" ")[0] in OPENING_WORDS
        return self.words[0].upper() + self.words[1:] if plain else self.words

    def told(self, file_name: str) -> str:
        return f"{file_name}{f', line {self.line}' if self.line else ''}: {self.words}"


def mistake_in(source: str, words: str, line: int | None) -> Mistake:
    lines = source.split("\n")
    return Mistake(words, line, lines[line - 1].strip() if line and 0 < line <= len(lines) else "")


def meant(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the known name that was probably meant, whatever its capitals."""
    spelt = {word.lower(): word for word in known}
    return spelt.get(nearest(name, spelt, likeness) or "")


def offer(name: str, known: Iterable[str]) -> str:
    words = list(known)
    guess = meant(name, words)
    return f'Did you mean "{guess}"?' if guess else f"Choose from: {', '.join(words)}."
