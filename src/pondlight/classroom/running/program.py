"""A pupil's file in a sandbox, with the real tank that it gives its orders to."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from pondlight.classroom.running.loops import hopeless_lines
from pondlight.classroom.sandbox import sync
from pondlight.classroom.sandbox.instance import Runtime, Stopped
from pondlight.classroom.sandbox.mistake import (
    LINES_SHOWN,
    LONGEST_LINE,
    LONGEST_MISTAKE,
    SHUT_DOWN,
    TOO_DEEP,
    TOO_LONG,
    MistakeFound,
)
from pondlight.classroom.sandbox.stand_ins import StandIns, copy_attributes
from pondlight.classroom.sandbox.values import LONGEST_TEXT
from pondlight.classroom.simple.errors import Stop
from pondlight.classroom.simple.fish import Fish
from pondlight.classroom.simple.rules import HOOKS, Rules
from pondlight.classroom.simple.seen import Seen, Variables
from pondlight.classroom.simple.things import Mouse, mouse, water
from pondlight.core.messages import N_, _, language
from pondlight.core.mistakes import Mistake, mistake_in
from pondlight.core.text import plain_text

MOST_MIXTURES = 10_000
ENDLESS = N_("this loop never ends, so the fish never get a turn to swim.")
LONG_LOOP = N_("this loop takes too long, so the fish never get a turn. Make it shorter.")


@dataclass(frozen=True)
class Setting:
    """The tank that a program is put into."""

    runtime: Runtime
    litter: float
    aspect: float
    seed: int


class Program:
    """Making one empties the tank. A mistake is raised as `MistakeFound`.

    With `forgiving`, a mistake that Python survives only ends that turn, and is kept in `mistake`.
    """

    def __init__(self, source: str, setting: Setting, forgiving: bool = False) -> None:
        water.refill(setting.aspect, setting.seed)
        mouse.x, mouse.y = Mouse().x, Mouse().y
        self.source, self.setting, self._forgiving = source, setting, forgiving
        self.mistake: Mistake | None = None
        self.hint: Mistake | None = None  # about a line that runs, but not as it was meant to
        self.printed: list[str] = []
        self.seen = Seen({})
        self._sandbox = setting.runtime.start()
        self._values = StandIns(partial(self._turn, "call"))
        self._positions: list[Any] = sync.positions()
        self._may_print, self._variables_are_fresh = True, False
        self._hooks: set[str] = set()
        self._loops: list[tuple[bool, int, int]] = []  # whether it is a while, and its lines
        self._functions: list[str] = []

    def start(self) -> "Program":
        """Run the file from top to bottom."""
        source, setting = self.source, self.setting
        parts = [source[at : at + LONGEST_TEXT] for at in range(0, len(source), LONGEST_TEXT)]
        ahead = datetime.now().astimezone().utcoffset()
        offset = ahead.total_seconds() if ahead else 0
        outline = self._turn("read", parts, setting.aspect, setting.seed, offset, language())
        if self.mistake:
            raise MistakeFound(self.mistake)
        self._loops, self._functions, hint = outline
        if hint:
            words = plain_text(hint[0][:LONGEST_MISTAKE])
            self.hint = mistake_in(source, words, hint[1])._replace(is_hint=True)
        self._sandbox.hopeless_lines = hopeless_lines(source)
        self._turn("run")
        hooks: dict[str, Callable[..., None]] = {it: partial(self._hook, it) for it in HOOKS}
        hooks["act"] = lambda school: self._hook("act", *school)
        self.rules = Rules(hooks, self.seen, setting.litter)
        return self

    def has_hook(self, name: str) -> bool:
        return name in self._hooks

    def allow_printing(self) -> None:
        self._may_print = True

    def read_variables(self) -> None:
        """Bring `seen.variables` up to date."""
        if self._variables_are_fresh:
            return
        match self._turn("variables"):
            case (list(added), dict(variables)):
                named = (it for it in variables.items() if isinstance(it[0], str))
                self.seen.variables = Variables(named)
                for pair in added:
                    match pair:
                        case (Fish() as fish, dict(more)) if all(type(it) is str for it in more):
                            copy_attributes(more, fish)
        self._variables_are_fresh = True

    def own_fish(self) -> Fish | None:
        self.read_variables()
        named = self.seen.variables.get("my_fish")
        return named if isinstance(named, Fish) else next(iter(water.fish), None)

    def close(self) -> None:
        self._sandbox.close()

    def _hook(self, name: str, *given: object) -> None:
        if name in self._hooks:
            self._turn("hook", name, *given)

    def _turn(self, job: str, *given: object) -> Any:
        positions = sync.positions()
        request = {
            "job": job,
            "given": self._values.encode(given),
            "orders": sync.take_orders(self._values),
            "positions": positions if positions != self._positions else None,
            "may_print": self._may_print,
        }
        self._positions, self._may_print, self._variables_are_fresh = positions, False, False
        try:
            reply = self._sandbox.ask(json.dumps(request))
        except Stopped as stopped:
            raise MistakeFound(self._why_stopped(stopped)) from None
        try:
            result = self._take(**json.loads(reply))
        except (Exception, Stop):  # only a file that meddles with the sandbox's own code does this
            raise MistakeFound(Mistake(_(SHUT_DOWN))) from None
        if self.mistake and not self._forgiving:
            raise MistakeFound(self.mistake)
        return result

    def _take(
        self, orders: list[Any], result: Any, mistake: Any, printed: list[str], hooks: list[str]
    ) -> Any:
        mixed = sync.carry_out(orders, self._values, self._functions)
        if len(self.seen.mixed) > MOST_MIXTURES:
            self.seen.mixed.clear()
        self.seen.mixed |= mixed
        self.printed = [plain_text(line[:LONGEST_LINE]) for line in printed[-LINES_SHOWN:]]
        self._hooks = set(hooks)
        if mistake and not self.mistake:
            words, line = plain_text(mistake[0][:LONGEST_MISTAKE]), mistake[1] and int(mistake[1])
            self.mistake = mistake_in(self.source, words or _(SHUT_DOWN), line or None)
        return self._values.decode(result)

    def _why_stopped(self, stopped: Stopped) -> Mistake:
        innermost = next(iter(stopped.lines), None)
        if not stopped.out_of_time:
            return mistake_in(
                self.source, _(TOO_DEEP if stopped.too_deep else SHUT_DOWN), innermost
            )
        for wants_while, words in (True, _(ENDLESS)), (False, _(LONG_LOOP)):
            loops = [loop[1:] for loop in self._loops if loop[0] == wants_while]
            for line in stopped.lines:
                if around := [first for first, last in loops if first <= line <= last]:
                    return mistake_in(self.source, words, min(around))
        return mistake_in(self.source, _(TOO_LONG), innermost)
