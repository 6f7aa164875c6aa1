"""A practice run that brings in one mechanic at a time."""

from collections.abc import Callable
from typing import NamedTuple

from pondlight.core.world import DT
from pondlight.scenes.cubed.run import Run
from pondlight.scenes.cubed.tiles import LID

PRAISE_SECONDS = 0.9
PATIENCE_SECONDS = 30.0  # then the next lesson comes anyway, so that nobody is held up
SNEAK_SECONDS = 2.5


class Lesson(NamedTuple):
    title: str
    text: str
    actions: tuple[str, ...]
    learnt: Callable[["Tutorial"], bool]


def _after(*events: str) -> Callable[["Tutorial"], bool]:
    return lambda tutorial: not tutorial.seen.isdisjoint(events)


def _has_climbed(tutorial: "Tutorial") -> bool:
    run = tutorial.run
    return bool(run.paint.on[len(run.cube.kinds) :, LID].any())


LESSONS = (
    Lesson(
        "Paint",
        "All that you touch takes colour. Brush along the blocks.",
        ("move",),
        lambda tutorial: tutorial.run.paint.count >= 8,
    ),
    Lesson("Jump", "The tops count too. Hop onto a block.", ("jump",), _has_climbed),
    Lesson(
        "Look",
        "Swing the camera to find the faces that you missed.",
        ("orbit", "look"),
        _after("looked"),
    ),
    Lesson(
        "Turn",
        "Put the cursor on a tile, and turn either slice through it.",
        ("grab", "aim", "turn_left", "turn_right"),
        _after("turned"),
    ),
    Lesson(
        "Step off",
        "Walk over the edge. On a side, blocks are platforms.",
        ("move",),
        lambda tutorial: not tutorial.run.player.on_top,
    ),
    Lesson(
        "Corner",
        "You jump higher here. Leap round a corner of the cube.",
        ("move", "jump"),
        _after("cornered"),
    ),
    Lesson("Flip", "Flip gravity, and your side becomes the top.", ("flip",), _after("flipped")),
    Lesson(
        "Sneak",
        "Guards hear a runner and follow the drips. Sneaking is quiet and clean.",
        ("sneak", "move"),
        lambda tutorial: tutorial.sneaked > SNEAK_SECONDS,
    ),
    Lesson(
        "Hide",
        "Let the guard see you, then get behind a block before it fires.",
        ("move",),
        _after("lost"),
    ),
)


class Tutorial:
    def __init__(self, run: Run, emit: Callable[..., None]) -> None:
        self.run: Run = run
        self._emit, run.practice = emit, True
        self.number, self.seconds = 0, 0.0
        self.sneaked: float = 0.0
        self.praised = 0.0  # seconds since this lesson was learnt
        self.seen: set[str] = set()  # events during this lesson

    @property
    def done(self) -> bool:
        return self.number == len(LESSONS)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    def has_come_to(self, action: str) -> bool:
        return any(action in lesson.actions for lesson in LESSONS[: self.number + 1])

    def step(self, looking: bool) -> None:
        player = self.run.player
        self.seconds += DT
        self.sneaked += DT * (player.sneaking and player.speed > 1)
        if looking:
            self.seen.add("looked")
        if self.has_come_to("sneak"):
            self._keep_company()
        if self.praised or self.lesson.learnt(self):
            if not self.praised:
                self._emit("learnt", lesson=self.lesson.title)
            self.praised += DT
        if self.praised > PRAISE_SECONDS or self.seconds > PATIENCE_SECONDS:
            self.number += 1
            self.seconds = self.sneaked = self.praised = 0.0
            self.seen = set()

    def _keep_company(self) -> None:
        if not self.run.guards.here and not self.run.turn:
            self._emit("guard_arrived", guard=self.run.guards.post(self.run.player.face).number)
