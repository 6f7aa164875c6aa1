"""The child process that holds a pupil's sandbox, its tank and the goals.

A job begins with an order. To "mark", it sends the marks so far until they are `done`. To "swim",
it answers `ready` after a rehearsal, and then sends one snapshot for each message, until there is
a mistake. STOP ends any job, and it answers IDLE when it can take another.
"""

import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import Any

from pondlight.classroom.running.judge import Judge
from pondlight.classroom.running.program import Program, Setting
from pondlight.classroom.running.rehearsal import MARKING_SECONDS, play_second, rehearse
from pondlight.classroom.running.workers import IDLE, STOP
from pondlight.classroom.sandbox.instance import Runtime
from pondlight.classroom.sandbox.mistake import MistakeFound
from pondlight.classroom.simple.rules import HOOKS, STEPS_A_SECOND, change_width
from pondlight.classroom.simple.snapshot import snapshot
from pondlight.classroom.simple.things import ACROSS, Mouse, drop_garbage, mouse, water
from pondlight.core.child_process import Link
from pondlight.core.messages import N_, _, set_language
from pondlight.core.mistakes import Mistake
from pondlight.core.priority import lower_priority

STEPS_A_JUDGEMENT = 10
SNAPSHOT_WORK = 0.004  # seconds; a tank that needs more goes slowly, and leaves others their share
MOST_CUTS = 12
MOST_WORK = 30.0  # seconds of it, in marking one file
TOO_SLOW = N_("this is too slow for the tank to run.")

Message = dict[str, Any]


def mark(
    source: str, setting: Setting, judge: Judge, playing: bool
) -> Generator[Message, None, None]:
    """Yield the marks so far. A line that stops the file is cut off, so those above it count."""
    mistake: Mistake | None = None
    own, deadline = None, time.process_time() + MOST_WORK

    def so_far(done: bool = False) -> Message:
        told = mistake or program.mistake or judge.broken or program.hint
        return {"done": done, "met": list(judge.met), "own": own, "mistake": told}

    for _cut in range(MOST_CUTS):
        with closing(Program(source, setting, forgiving=True)) as program:
            try:
                own = _own_fish(program.start()) or own
                for _second in _play(program, judge) if playing else ():
                    if time.process_time() > deadline:
                        raise MistakeFound(Mistake(_(TOO_SLOW)))
                    yield so_far()
                break
            except MistakeFound as found:
                mistake = mistake or program.mistake or found.mistake
                if not found.mistake.line:
                    break
                source = "\n".join(source.split("\n")[: found.mistake.line - 1])
        yield so_far()
    yield so_far(done=True)


def _play(program: Program, judge: Judge) -> Iterator[None]:
    rehearse(program, judge.judge)
    for _second in range(MARKING_SECONDS):
        yield
        play_second(program)
        judge.judge(program)


def _own_fish(program: Program) -> Message | None:
    """Return what carries on into the next lesson."""
    if not (fish := program.own_fish()):
        return None
    numbers = {"size": round(fish.size, 2), "speed": round(fish.speed, 2)}
    looks = {"colour": str(fish.colour), "shape": fish.shape, "pattern": fish.pattern}
    return {"name": fish.name} | numbers | looks


def swim(
    source: str,
    setting: Setting,
    judge: Judge,
    places: list[list[float]],
    steps: Iterator[Message],
    rushed: bool = False,
) -> Iterator[Message]:
    """When `rushed` there is no rehearsal. Marking has one too, so a mistake still shows soon."""
    with ExitStack() as stack:
        program = stack.enter_context(closing(Program(source, setting))).start()
        if not rushed and any(map(program.has_hook, (*HOOKS, "act"))):
            rehearse(program, judge=lambda _: None)
            stack.close()
            program = stack.enter_context(closing(Program(source, setting))).start()
        for fish, (x, y, yaw) in zip(water.fish, places, strict=False):
            fish._body.x, fish._body.y, fish._body.yaw = x * water.width, y, yaw
        own = program.own_fish()
        yield {"ready": True, "hint": program.hint, "name": own.name if own else ""}
        for inputs in steps:
            count = inputs.pop("steps")
            _take_inputs(program, **inputs)
            enough = time.process_time() + SNAPSHOT_WORK
            for _number in range(count):
                _step(program, judge)
                if time.process_time() > enough:
                    break
            yield snapshot() | {"met": list(judge.met), "printed": program.printed}


def _step(program: Program, judge: Judge) -> None:
    program.rules.step()
    if program.rules.steps % STEPS_A_SECOND == 0:
        program.allow_printing()
    if program.rules.steps % STEPS_A_JUDGEMENT == 0:
        judge.judge(program)


def _take_inputs(
    program: Program, aspect: float, pointer: list[float] | None, click: bool, litter: bool
) -> None:
    change_width(aspect)
    at = Mouse(*(round(ACROSS * share) for share in pointer)) if pointer else Mouse()
    mouse.x, mouse.y = at.x, at.y
    if pointer and click:
        program.rules.click(at.x, at.y)
    if litter:
        drop_garbage(*((at.x, at.y) if pointer else (ACROSS / 2, 0)))


def serve(link: Link, niceness: int = 0) -> None:
    if niceness:
        lower_priority(niceness)
    runtime = cache(Runtime)
    while True:
        if (order := link.receive()) != STOP:
            _do(link, order, runtime(Path(order["sandbox"])))
        link.send(IDLE)


def _do(link: Link, order: Message, runtime: Runtime) -> None:
    """Return once STOP has come."""
    set_language(order["language"])
    source, judge = order["source"], Judge(order["goals"])
    setting = Setting(runtime, order["litter"], order["aspect"], order["seed"])
    steps = iter(link.receive, STOP)
    try:
        if order["job"] == "swim":
            for snap in swim(source, setting, judge, order["places"], steps, order["rushed"]):
                link.send(snap)
        else:
            with closing(mark(source, setting, judge, order["job"] == "mark")) as marking:
                for marks in marking:
                    link.send(marks)
                    if link.latest(None):
                        return
    except MistakeFound as found:
        link.send(found.mistake)
    for _unwanted in steps:
        pass
