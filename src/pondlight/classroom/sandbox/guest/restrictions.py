"""Friendly messages for what the sandbox lacks. They only explain: WASI does the enforcing."""

import builtins
import importlib
import io
import sys
import time
from collections import deque
from typing import Any, NoReturn

from pondlight.classroom.sandbox.mistake import LINES_SHOWN, LONGEST_LINE
from pondlight.classroom.simple.colour_names import recognised
from pondlight.classroom.simple.errors import PupilError, Stop
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import meant

TANK = "pondlight", "pondlight.classroom"
MODULES = (
    *("random", "math", "time", "datetime", "calendar", "string", "textwrap", "re", "json"),
    *("statistics", "decimal", "fractions", "cmath", "numbers", "colorsys", "collections"),
    *("itertools", "functools", "operator", "heapq", "bisect", "copy", "pprint", "abc"),
    *("dataclasses", "enum", "typing", "__future__"),
)
# Those import these only when they are needed, and by then there are no files to find them in.
NEEDED_LATER = ("_ast_unparse", "_strptime", "_pylong", "annotationlib", "unicodedata", "locale")
CODECS = ("ascii", "latin_1", "cp1252", "utf_16", "unicode_escape", "raw_unicode_escape")
NO_FILES = N_(
    "the tank cannot open files, or reach the internet. Keep what you need in a variable."
)
MOST_LINES, MOST_LETTERS = 1000, 100_000  # printed in one second of the tank's time


class Printed(io.TextIOBase):
    """Stands in for the terminal, which a pupil does not have."""

    def __init__(self) -> None:
        self._lines = deque([""], LINES_SHOWN + 1)
        self.allow_more()

    def allow_more(self) -> None:
        self._lines_left, self._letters_left = MOST_LINES, MOST_LETTERS

    def write(self, text: str) -> int:
        self._lines_left -= text.count("\n")
        self._letters_left -= len(text)
        if min(self._lines_left, self._letters_left) < 0:
            raise Stop(
                _("this prints far too much to read. Is it in a loop that goes on too long?")
            )
        first, *rest = text.split("\n")
        self._lines[-1] = (self._lines[-1] + first)[:LONGEST_LINE]
        self._lines.extend(line[:LONGEST_LINE] for line in rest)
        return len(text)

    @property
    def lines(self) -> list[str]:
        return [line for line in self._lines if line.strip()][-LINES_SHOWN:]


def import_all() -> None:
    """Only what is imported while the sandbox is built exists in it."""
    for name in (*MODULES, *NEEDED_LATER, *(f"encodings.{it}" for it in CODECS)):
        importlib.import_module(name)
    recognised("")  # which reads every language's catalogue


def pupil_builtins() -> dict[str, Any]:
    time.sleep = _sleep
    ours = {"__import__": _import, "open": _open, "input": _input, "help": _help}
    return vars(builtins) | ours | {"exit": sys.exit, "quit": sys.exit}


def _import(name: str, *rest: Any, **named: Any) -> Any:
    first = name.partition(".")[0]
    if name in (*TANK, *NEEDED_LATER) or (first in MODULES and name in sys.modules):
        return __import__(name, *rest, **named)
    is_real = first in sys.stdlib_module_names or name in sys.modules
    if not is_real and (guess := meant(name, (*TANK, *MODULES), 0.72)):
        raise PupilError(
            _('Python cannot find what this line imports. Did you mean "{guess}"?').format(
                guess=guess
            )
        )
    raise PupilError(
        _(
            'the tank cannot import "{name}". Other files and packages are not allowed here, but '
            "you can import random, math, time and a few more."
        ).format(name=name)
    )


def _open(*_given: object, **__: object) -> NoReturn:
    raise PupilError(
        _("open() is not allowed here, as the tank has no files. Keep things in a variable.")
    )


def _input(*_given: object) -> NoReturn:
    raise Stop(_('input() would freeze the tank while it waits. Write the answer in: name = "Bo".'))


def _help(*_given: object) -> NoReturn:
    raise PupilError(_("help() does not work in the tank. The lesson's page has the help."))


def _sleep(*_given: object) -> NoReturn:
    raise Stop(_("sleep() would freeze the tank. To do things later, use def every_second():"))
