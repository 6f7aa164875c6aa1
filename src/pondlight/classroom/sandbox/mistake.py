"""A mistake in a pupil's file, and reading that file."""

from importlib.util import decode_source
from typing import NamedTuple

from pondlight.classroom.simple.slips import Slip

MOST_BYTES, LONGEST_MISTAKE = 100_000, 300
LINES_SHOWN, LONGEST_LINE = 5, 80  # of what a pupil prints
OPENING_WORDS = {"a", "the", "this", "these", "that", "there", "to", "you", "words", "line", "tabs"}

TOO_LONG = "this takes too long, so the fish never get a turn to swim."
TOO_DEEP = "this function keeps calling itself, and never finishes."
SHUT_DOWN = "this made Python shut down."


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


class MistakeFound(Exception):
    def __init__(self, mistake: Mistake) -> None:
        super().__init__(mistake.words)
        self.mistake = mistake


def mistake_in(source: str, words: str, line: int | None) -> Mistake:
    lines = source.split("\n")
    return Mistake(words, line, lines[line - 1].strip() if line and 0 < line <= len(lines) else "")


def decode(content: bytes) -> str:
    """Return a file's text, as Python itself would read it."""
    if len(content) > MOST_BYTES:
        raise Slip(f"this file is over {MOST_BYTES // 1000} kB. That is too long for the tank.")
    if content.startswith((b"{\\rtf", b"PK\3\4")):
        raise Slip("this was saved by a word processor. Save it as plain text, from IDLE.")
    try:
        source = decode_source(content)
    except (SyntaxError, UnicodeError):
        source = None
    if source is None or "\0" in source:
        raise Slip('this file is not saved as UTF-8. Choose "Save as", then the encoding UTF-8.')
    return source
