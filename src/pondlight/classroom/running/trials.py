"""Lets a goal try a pupil's file on cases of its own choosing, each in a fresh tank."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache

from pondlight.classroom.running.program import Program, Setting
from pondlight.classroom.simple.fish import FULL_HEALTH, all_fish
from pondlight.classroom.simple.seen import Click, Offset, Touch
from pondlight.classroom.simple.things import ACROSS, drop_garbage, mouse, water

MIDDLE = ACROSS / 2


class FreshTanks:
    """Goals are asked again and again, so each answer is remembered."""

    def __init__(self, source: str, setting: Setting) -> None:
        self._source, self._setting = source, setting
        for name in "hit", "meal", "click", "act":
            setattr(self, name, cache(getattr(self, name)))

    def hit(self, kind: str, health: float = FULL_HEALTH) -> Touch | None:
        with self._tank() as program:
            if not (fish := program.own_fish()):
                return None
            fish.health = health
            return program.rules.hit(fish, kind)

    def meal(self, health: float = FULL_HEALTH) -> Touch | None:
        with self._tank() as program:
            if not (fish := program.own_fish()):
                return None
            fish.health = health
            return program.rules.feed(fish)

    def click(self, x: float, y: float) -> Click:
        with self._tank() as program:
            mouse.x, mouse.y = x, y
            return program.rules.click(x, y)

    def act(
        self, kind: str, garbage: Offset = None, mouse: Offset = None, health: float = FULL_HEALTH
    ) -> Offset:
        with self._tank() as program:
            if not any(type(it).__name__ == kind for it in all_fish()):  # an event may make one
                program.rules.click(MIDDLE, MIDDLE)
                program.rules.call("every_second")
            fish = next((it for it in all_fish() if type(it).__name__ == kind), None)
            if not fish:
                return None
            body, fish.health = fish._body, health
            body.x, body.y, body.errand = water.width / 2, 0.5, None
            _place(garbage, mouse)
            program.rules.act([fish])
            if not body.errand or not fish.speed:
                return None
            return ACROSS * (body.errand[0] - body.x) / water.width, ACROSS * (body.errand[1] - 0.5)

    @contextmanager
    def _tank(self) -> Iterator[Program]:
        kept, pointer = dict(vars(water)), (mouse.x, mouse.y)
        try:
            with closing(Program(self._source, self._setting, forgiving=True)) as program:
                yield program.start()
        finally:
            vars(water).update(kept)
            mouse.x, mouse.y = pointer


def _place(garbage: Offset, pointer: Offset) -> None:
    water.garbage.clear()
    if garbage:
        drop_garbage(MIDDLE + garbage[0], MIDDLE + garbage[1], "can")
    if pointer:
        mouse.x, mouse.y = MIDDLE + pointer[0], MIDDLE + pointer[1]
