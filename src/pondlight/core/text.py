"""Users' text, made safe to show in a terminal, a log or a table."""

import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

# Embeddings, overrides and isolates reorder what follows them. Joiners are needed, and stay.
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")
# A lone surrogate stands for a byte of a file's name that is not UTF-8.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def plain_text(text: str) -> str:
    """Return `text` as one harmless line. Breaks become spaces, and other controls become "?"."""
    return _CONTROLS.sub("?", _BREAKS.sub(" ", _REORDERING.sub("", text)))


def alphabetical(name: str) -> str:
    """A key for sorting that puts Álvaro among the As."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.casefold()))


def plain_lines(text: str) -> str:
    """Like `plain_text`, for output whose own line breaks and tabs must stay."""
    return re.sub(r"[^\t\n]+", lambda run: plain_text(run[0]), text)


class _PlainStream:
    def __init__(self, stream: TextIO) -> None:
        self.unfiltered = stream

    def write(self, text: str) -> int:
        self.unfiltered.write(plain_lines(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unfiltered, name)


@contextmanager
def plain_output() -> Iterator[None]:
    """Pass all that is printed through `plain_lines`, so that no command can forget to."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a pipe or a file in cp1252
            stream.reconfigure(encoding="utf-8")
    # A program started with no console has None for both.
    out: Any = sys.stdout and _PlainStream(sys.stdout)
    err: Any = sys.stderr and _PlainStream(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        yield


def unfiltered(stream: TextIO) -> TextIO:
    """Return the stream behind `plain_output`, for our own escape sequences."""
    return stream.unfiltered if isinstance(stream, _PlainStream) else stream
