"""The process that runs a pupil's file and its tank. It reads and writes lines of JSON.

The first line is the order. After a rehearsal it answers `ready`, and then one snapshot for each
line that it is sent. A mistake is its last line.
"""

import faulthandler
import json
import os
import sys
import warnings
from contextlib import suppress
from typing import Any, TextIO

from pondlight.classroom.running.explain import explain
from pondlight.classroom.running.grammar import parse
from pondlight.classroom.running.program import Program, Setting, forbid_waiting, read_goals
from pondlight.classroom.running.rehearsal import MARKING_SECONDS, play_second, rehearse
from pondlight.classroom.running.watchdog import Watchdog
from pondlight.classroom.simple.fish import Fish
from pondlight.classroom.simple.rules import STEPS_A_SECOND
from pondlight.classroom.simple.snapshot import snapshot
from pondlight.classroom.simple.things import ACROSS, PUPIL_FILE, Mouse, drop_garbage, mouse, water

MOST_MEMORY = 2**30
STEPS_A_JUDGEMENT = 10


class Child:
    def __init__(self, orders: TextIO, answers: TextIO) -> None:
        self._orders, self._answers = orders, answers
        self._watched = Watchdog(answers).watching

    def serve(self) -> None:
        order = json.loads(self._orders.readline())
        try:
            self._run(order)
        except BaseException as error:
            with self._watched():  # a pupil's own __str__ may be run in explaining
                self._send(mistake=explain(error, order["source"]))

    def _run(self, order: dict[str, Any]) -> None:
        goals = read_goals(order["goals"])
        setting = Setting(goals, order["litter"], order["aspect"], order["seed"])
        with self._watched():
            code = compile(parse(order["source"]), PUPIL_FILE, "exec")
            trial = Program(code, setting)
        with self._watched():
            rehearse(trial)
        with self._watched():
            program = Program(code, setting)
            own = _own_fish(program)
        if order["marking"]:
            program.met = trial.met
            for _ in range(MARKING_SECONDS):
                with self._watched(turns=5):
                    play_second(program)
        else:
            program.met = trial.met & set(order["met"])  # a tick stays while it is still earned
            for fish, (x, y, yaw) in zip(water.fish, order["places"], strict=False):
                fish._body.x, fish._body.y, fish._body.yaw = x * water.width, y, yaw
        self._send(ready=True, own=own, met=list(program.met))
        for line in self._orders:
            with self._watched():
                self._step(program, **json.loads(line))
            self._send(**snapshot(), met=list(program.met), printed=program.printed.lines)

    def _step(
        self,
        program: Program,
        aspect: float,
        pointer: list[float] | None,
        click: bool,
        litter: bool,
    ) -> None:
        if aspect != water.width:
            for fish in water.fish:
                fish._body.x *= aspect / water.width
            for thing in (*water.garbage, *water.pellets):
                thing.across *= aspect / water.width
            water.width = aspect
        at = Mouse(*(round(ACROSS * share) for share in pointer)) if pointer else Mouse()
        mouse.x, mouse.y = at.x, at.y
        if pointer and click:
            program.rules.click(at.x, at.y)
        if litter:
            drop_garbage(*((at.x, at.y) if pointer else (ACROSS / 2, 0)))
        program.rules.step()
        if program.rules.steps % STEPS_A_JUDGEMENT == 0:
            program.judge()
        if program.rules.steps % STEPS_A_SECOND == 0:
            program.printed.allow_more()

    def _send(self, **answer: object) -> None:
        print(json.dumps(answer), file=self._answers, flush=True)


def _own_fish(program: Program) -> dict[str, Any] | None:
    """Return what carries on into the next lesson."""
    fish = program.variables.get("my_fish", next(iter(water.fish), None))
    if not isinstance(fish, Fish):
        return None
    numbers = {"size": round(fish.size, 2), "speed": round(fish.speed, 2)}
    looks = {"colour": str(fish.colour), "shape": fish.shape, "pattern": fish.pattern}
    return {"name": fish.name} | numbers | looks


def main() -> None:
    orders, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    faulthandler.enable(answers)
    warnings.simplefilter("ignore")
    forbid_waiting()
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # there is already a lower limit
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    sys.dont_write_bytecode = True
    sys.path.append(os.curdir)  # last, so that a pupil's random.py hides nothing
    with suppress(OSError):  # the window has gone
        Child(orders, answers).serve()
    os._exit(0)  # without waiting for any threads that the pupil started


if __name__ == "__main__":
    main()
