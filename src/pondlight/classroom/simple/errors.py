"""What the tank says when it is asked for something that it cannot do."""

import inspect
import math
import re
from collections.abc import Iterable

from pondlight.classroom.simple.english_words import in_english
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import offer

LONGEST_QUOTE = 30
GAP = N_("{gap} is a gap for you to fill in. Put your own answer in its place.")


class PupilError(Exception):
    """A mistake, already in a child's words. With no `line`, it is where this was raised."""

    def __init__(self, words: str, line: int | None = None, refused: object = None) -> None:
        super().__init__(words)
        self.line, self.refused = line, refused


class BadValue(PupilError):
    """The mistake may be further up, on the line that put this value into a variable."""

    def __init__(self, words: str, value: object) -> None:
        super().__init__(words, refused=value)


class Stop(BaseException):
    """A runaway program. A pupil's `except Exception` does not catch it."""


def shown(value: object) -> str:
    """Return a value as a pupil would have typed it."""
    if isinstance(value, int) and abs(value) > 10**LONGEST_QUOTE:
        return _("a huge number")
    typed = f'"{value}"' if isinstance(value, str) else repr(value)
    return typed if len(typed) <= LONGEST_QUOTE else f"{typed[:LONGEST_QUOTE]}…"


def needs_brackets(name: str) -> str:
    return _("{name} needs brackets after it: {name}().").format(name=name)


def is_gap(word: str) -> bool:
    return len(word) > 2 and not word.strip("_")


def number(what: str, value: object) -> float:
    if isinstance(value, str) and value.strip().replace(".", "", 1).isdecimal():
        raise BadValue(
            _("{what} must be a number. Write {value} with no quote marks.").format(
                what=what, value=value.strip()
            ),
            value,
        )
    if isinstance(value, tuple) and len(value) == 2:
        raise BadValue(
            _("{what} must be one number. Write a half with a dot, as in 2.5, not a comma.").format(
                what=what
            ),
            value,
        )
    if isinstance(value, str) and re.fullmatch(r"[\w.]+ ?[-+*/] ?[\d.]+", value):
        words = _("{what} must be a number. A sum takes no quote marks: {sum}")
        raise BadValue(words.format(what=what, sum=value), value)
    if what == "x" and hasattr(value, "x"):
        raise PupilError(
            _("a place is two numbers here. Give its x and its y, as in mouse.x, mouse.y.")
        )
    if inspect.ismethod(value):
        raise BadValue(needs_brackets(value.__name__), value)
    if not isinstance(value, int | float) or (isinstance(value, float) and math.isnan(value)):
        # Not a BadValue: the value is often right, and the arguments in the wrong order.
        words = _("{what} must be a number, not {value}.").format(what=what, value=shown(value))
        raise PupilError(words, refused=value)
    return value


def within(what: str, value: object, low: float, high: float) -> float:
    if not low <= (amount := number(what, value)) <= high:
        raise BadValue(
            _("{what} can be from {low} to {high}, but this one is {value}.").format(
                what=what, low=low, high=high, value=shown(value)
            ),
            value,
        )
    return amount


def one_of(what: str, value: object, known: Iterable[str]) -> str:
    words, word = list(known), str(value).strip().lower()
    if word not in words:
        raise none_called(what, value, words)
    return word


def none_called(what: str, value: object, known: Iterable[str]) -> BadValue:
    if is_gap(word := str(value).strip().lower()):
        return BadValue(_(GAP).format(gap=word), value)
    words = _("there is no {what} called {value}. {hint}")
    hint = offer(in_english(word), known)
    return BadValue(words.format(what=what, value=shown(value), hint=hint), value)


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
