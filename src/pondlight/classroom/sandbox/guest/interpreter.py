"""Answers the host's requests, each of which is one turn of the pupil's code."""

import ast
import json
import random
import sys
import warnings
from collections.abc import Callable
from types import FunctionType
from typing import Any

from pondlight.classroom.sandbox import sync
from pondlight.classroom.sandbox.guest import local_time
from pondlight.classroom.sandbox.guest.explain import explain
from pondlight.classroom.sandbox.guest.grammar import parse
from pondlight.classroom.sandbox.guest.hints import first_hint
from pondlight.classroom.sandbox.guest.line_tracking import LineTracker
from pondlight.classroom.sandbox.guest.objects import OWN_MODULE, Originals, public
from pondlight.classroom.sandbox.guest.restrictions import Printed, pupil_builtins
from pondlight.classroom.simple.errors import PupilError
from pondlight.classroom.simple.fish import AT_BIRTH, Fish
from pondlight.classroom.simple.rules import HOOKS
from pondlight.classroom.simple.things import PUPIL_FILE, water
from pondlight.core.messages import _, set_language
from pondlight.core.mistakes import Mistake

_IDLE = Fish.act
_OURS = {*AT_BIRTH, "_body"}


class Interpreter:
    def __init__(self, report_lines: Callable[[str], None]) -> None:
        self._report_lines = report_lines
        self._values, self._printed = Originals(), Printed()
        self._variables: dict[str, Any] = {"__name__": OWN_MODULE}
        self._tracker: LineTracker | None = None
        self._source = ""
        self._mistake: Mistake | None = None

    def answer(self, message: str) -> str:
        request = json.loads(message)
        if request["may_print"]:
            self._printed.allow_more()
        sync.carry_out(request["orders"], self._values)
        if request["positions"]:
            sync.take_positions(*request["positions"])
        if self._tracker:
            self._tracker.start_turn()
        job = getattr(self, request["job"])
        result = self._guarded(job, *self._values.decode(request["given"]))
        reply = {
            "orders": sync.take_orders(self._values),
            "result": self._values.encode(result),
            "mistake": self._mistake and self._mistake[:2],
            "printed": self._printed.lines,
            "hooks": [name for name in HOOKS if name in self._variables]
            + ["act"] * any(type(fish).act is not _IDLE for fish in water.fish),
        }
        return json.dumps(reply)

    def read(
        self, parts: list[str], width: float, seed: int, utc_offset: float, language: str
    ) -> object:
        """Compile the file, and outline it. None of it has run yet, so this can be believed."""
        self._source = "".join(parts)
        set_language(language)
        warnings.simplefilter("ignore")
        water.refill(width, seed)
        random.seed(seed)
        local_time.set_offset(utc_offset)
        tree = parse(self._source)
        self._code = compile(tree, PUPIL_FILE, "exec")
        self._tracker = LineTracker(self._code, self._report_lines)
        nodes = list(ast.walk(tree))
        loops = [it for it in nodes if isinstance(it, ast.While | ast.For)]
        functions = [it for it in nodes if isinstance(it, ast.FunctionDef)]
        return (
            [(isinstance(it, ast.While), it.lineno, it.end_lineno) for it in loops],
            [it.name for it in functions if any(isinstance(n, ast.Call) for n in ast.walk(it))],
            first_hint(tree, self._source),
        )

    def run(self) -> None:
        sys.stdout = sys.stderr = self._printed
        self._variables["__builtins__"] = pupil_builtins()
        try:
            exec(self._code, self._variables)
        finally:
            water.running = True
        if not all(isinstance(self._variables.get(it, _IDLE), FunctionType) for it in HOOKS):
            names = ", ".join(HOOKS)
            raise PupilError(
                _("{names} are names for functions. Make them with def, not with =.").format(
                    names=names
                )
            )

    def hook(self, name: str, *given: object) -> None:
        if name == "act":
            for fish in given:
                self._guarded(lambda one: one.act(), fish)
        else:  # a pupil's function may leave out what it does not need
            function = self._variables[name]
            function(*given[: function.__code__.co_argcount])

    def call(self, function: Any, given: tuple[object, ...], named: dict[str, object]) -> object:
        return function(*given, **named)

    def variables(self) -> object:
        """Return the pupil's variables, and whatever attributes they have added to their fish."""
        added = [
            (fish, {it: value for it, value in vars(fish).items() if it not in _OURS})
            for fish in water.fish
        ]
        # Large values go last, where running out of room costs the others nothing.
        names = sorted(public(self._variables).items(), key=lambda it: _is_large(it[1]))
        return [(fish, more) for fish, more in added if more], dict(names)

    def _guarded(self, job: Callable[..., object], *given: object) -> object:
        try:
            return job(*given)
        except BaseException as error:
            self._mistake = self._mistake or explain(error, self._source)
            return None


def _is_large(value: object) -> bool:
    return sys.getsizeof(value) > 4000
