"""A mistake in a pupil's file, and reading that file."""

import ast
import re
from importlib.util import decode_source
from typing import NamedTuple

from pondlight.classroom.simple.slips import Slip
from pondlight.classroom.simple.things import PUPIL_FILE

MOST_BYTES = 100_000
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
    return Mistake(words, line, lines[line - 1].strip() if line and line <= len(lines) else "")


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


def last_words(source: str, dump: str) -> Mistake:
    """Say why a child ended, from the stack that `faulthandler` wrote as it went."""
    lines = [int(line) for line in re.findall(rf'File "{PUPIL_FILE}", line (\d+)', dump)]
    if "Timeout" not in dump:
        return mistake_in(source, "this made Python shut down.", next(iter(lines), None))
    for kind, words in (
        (ast.While, "this loop never ends, so the fish never get a turn to swim."),
        (ast.For, "this loop takes too long, so the fish never get a turn. Make it shorter."),
    ):
        loops = [node for node in ast.walk(ast.parse(source)) if isinstance(node, kind)]
        for line in lines:
            if around := [it.lineno for it in loops if it.lineno <= line <= (it.end_lineno or 0)]:
                return mistake_in(source, words, min(around))
    words = "this takes too long, so the fish never get a turn to swim."
    return mistake_in(source, words, next(iter(lines), None))
