"""A pupil's file, run in a fresh tank, with what it prints and the goals that it has met."""

import builtins
import io
import random
import runpy
import sys
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any, NoReturn

from pondlight.classroom.simple.rules import HOOKS, Rules
from pondlight.classroom.simple.seen import Seen
from pondlight.classroom.simple.slips import Slip, Stop
from pondlight.classroom.simple.things import Mouse, mouse, water

MOST_LINES, MOST_LETTERS = 1000, 100_000  # printed in one second of the tank's time
LINES_SHOWN, LONGEST_LINE = 5, 80

Goal = Callable[[Seen], object]


@dataclass(frozen=True)
class Setting:
    """The tank that a program is put into."""

    goals: dict[str, Goal]
    litter: float
    aspect: float
    seed: int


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
            raise Stop("this prints far too much to read. Is it in a loop that goes on too long?")
        first, *rest = text.encode(errors="replace").decode().split("\n")
        self._lines[-1] = (self._lines[-1] + first)[:LONGEST_LINE]
        self._lines.extend(line[:LONGEST_LINE] for line in rest)
        return len(text)

    @property
    def lines(self) -> list[str]:
        return [line for line in self._lines if line.strip()][-LINES_SHOWN:]


class Program:
    def __init__(self, code: CodeType, setting: Setting) -> None:
        water.refill(setting.aspect, setting.seed)
        mouse.x, mouse.y = Mouse().x, Mouse().y
        random.seed(setting.seed)
        sys.stdout = sys.stderr = self.printed = Printed()
        self.variables: dict[str, Any] = {"__name__": "__main__"}
        exec(code, self.variables)
        hooks = {name: _lenient(self.variables[name]) for name in HOOKS if name in self.variables}
        self.rules = Rules(hooks, Seen(self.variables), setting.litter)
        self._goals = setting.goals
        self.met: set[str] = set()

    def judge(self) -> None:
        for words, goal in self._goals.items():
            try:
                if words not in self.met and goal(self.rules.seen):
                    self.met.add(words)
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise Slip(
                    f'tell your teacher that the goal "{words}" is broken ({cause}).'
                ) from None


def read_goals(path: str | None) -> dict[str, Goal]:
    """Return each function of a lesson's goals.py that has a docstring, by that docstring."""
    names = runpy.run_path(path) if path else {}
    functions = (it for it in names.values() if isinstance(it, FunctionType))
    return {
        " ".join(it.__doc__.split()): it
        for it in functions
        if it.__doc__ and it.__code__.co_filename == path
    }


def forbid_waiting() -> None:
    def ask(*_: object) -> NoReturn:
        raise Stop(
            'input() would freeze the tank while it waits. Write the answer in: name = "Bo".'
        )

    def sleep(*_: object) -> NoReturn:
        raise Stop("sleep() would freeze the tank. To do things later, use def every_second():")

    builtins.input, time.sleep = ask, sleep


def _lenient(hook: object) -> Callable[..., object]:
    """A pupil's function may leave out what it does not need."""
    if not isinstance(hook, FunctionType):
        raise Slip(f"{', '.join(HOOKS)} are names for functions. Make them with def, not with =.")
    return lambda *given: hook(*given[: hook.__code__.co_argcount])
