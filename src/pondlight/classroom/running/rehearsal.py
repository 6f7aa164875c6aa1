"""Tries a program out, so that its mistakes show now and not in the middle of a game."""

from collections.abc import Callable

from pondlight.classroom.running.program import Program
from pondlight.classroom.simple.fish import FULL_HEALTH, Fish, all_fish
from pondlight.classroom.simple.rules import STEPS_A_SECOND
from pondlight.classroom.simple.things import GARBAGE_KINDS, drop_garbage, mouse, water

CLICKS = (30.0, 35.0), (70.0, 20.0)
MOST_HITS = 45  # enough for any hurt that a pupil would have the patience to watch
MARKING_SECONDS, CLICK_SECONDS = 40, 4


def rehearse(program: Program, judge: Callable[[Program], object]) -> None:
    """Make everything happen once, quickly, to one fish of each kind."""
    rules = program.rules
    judge(program)  # before a fish with no health has died
    rules.step()
    judge(program)
    for place in CLICKS:
        rules.click(*place)
    one_of_each = list({type(fish): fish for fish in reversed(all_fish())}.values())
    for _ in range(3):
        program.allow_printing()
        rules.call("every_second")
    rules.act(all_fish())
    for fish in one_of_each:
        _try_out(program, fish, judge)
    rules.step()
    judge(program)


def _try_out(program: Program, fish: Fish, judge: Callable[[Program], object]) -> None:
    rules = program.rules
    mouse.x, mouse.y = fish.x + 2, fish.y
    water.garbage.clear()
    drop_garbage(fish.x + 2, fish.y - 5)
    rules.feed(fish)
    for kind in GARBAGE_KINDS:
        fish.health = FULL_HEALTH
        rules.hit(fish, kind)
    for count in range(MOST_HITS):
        program.allow_printing()
        if fish.health > 0:
            rules.hit(fish, GARBAGE_KINDS[count % len(GARBAGE_KINDS)])
            rules.act([fish])
    judge(program)
    fish.health = 1
    for _ in range(10):
        rules.feed(fish)
        judge(program)


def play_second(program: Program) -> None:
    """Run for a second, clicking now and then as a pupil would."""
    rules = program.rules
    second = rules.steps // STEPS_A_SECOND
    if second % CLICK_SECONDS == CLICK_SECONDS - 1 and second > MARKING_SECONDS / 2:
        rules.click(*CLICKS[second // CLICK_SECONDS % len(CLICKS)])
    program.allow_printing()
    for _ in range(STEPS_A_SECOND):
        rules.step()
    water.news.clear()
