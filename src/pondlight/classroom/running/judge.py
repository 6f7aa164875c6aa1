"""Checks a lesson's goals in the real tank. The pupil's code cannot reach this, or the goals."""

import runpy
from collections.abc import Callable
from types import FunctionType

from pondlight.classroom.running.program import Program
from pondlight.classroom.running.trials import FreshTanks
from pondlight.classroom.sandbox.mistake import MistakeFound
from pondlight.classroom.simple.errors import Stop
from pondlight.classroom.simple.seen import MissingVariable, Seen
from pondlight.core.messages import _
from pondlight.core.mistakes import Mistake

Goal = Callable[[Seen], object]


class Judge:
    def __init__(self, goals_file: str | None) -> None:
        self.met: set[str] = set()
        self.broken: Mistake | None = None  # the first goal that raised an error
        self._goals: dict[str, Goal] = {}
        try:
            self._goals = _read_goals(goals_file) if goals_file else {}
        except Exception as error:
            words = _("tell your teacher that goals.py is broken ({error}).")
            self.broken = Mistake(words.format(error=_described(error)))

    def judge(self, program: Program) -> None:
        unmet = {words: goal for words, goal in self._goals.items() if words not in self.met}
        if unmet:
            program.read_variables()
            program.seen.trial = program.seen.trial or FreshTanks(program.source, program.setting)
        for words, goal in unmet.items():
            try:
                if goal(program.seen):
                    self.met.add(words)
            except MistakeFound:
                raise
            except MissingVariable:
                continue
            except (Exception, Stop) as error:
                told = _('tell your teacher that the goal "{goal}" is broken ({error}).')
                mistake = Mistake(told.format(goal=words, error=_described(error)))
                self.broken = self.broken or mistake


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _read_goals(path: str) -> dict[str, Goal]:
    """Return each function of a lesson's goals.py that has a docstring, by that docstring."""
    functions = (it for it in runpy.run_path(path).values() if isinstance(it, FunctionType))
    return {
        " ".join(it.__doc__.split()): it
        for it in functions
        if it.__doc__ and it.__code__.co_filename == path
    }
