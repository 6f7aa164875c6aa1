"""A scene of one's own. Run it with: pondlight play examples/firefly.py"""

from typing import Any

import numpy as np

from pondlight import Flock, Inputs, Pointer, Scene, Settings, World, setting
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.view import Frame, View
from pondlight.ui.canvas import Canvas

SIZE = np.array([1600, 900])


class FireflySettings(Settings):
    pull: float = setting(1.0, "How strongly a lamp draws the fireflies", 0, 3, "times normal")


class Fireflies(World[FireflySettings]):
    def __init__(self, settings: FireflySettings, seed: int, aspect: float) -> None:
        super().__init__(settings, seed, aspect)
        self.flock = Flock(self.rng.random((80, 2)) * SIZE, self.rng.normal(0, 50, (80, 2)), SIZE)

    def step(self, inputs: Inputs) -> None:
        hands = [(hand.x, hand.y) for person in inputs.people for hand in person.hands]
        lamp = hands[0] if hands else inputs.seat().pointers.get("lamp")
        self.flock.step(self.settings.pull * self.flock.seek(lamp * SIZE) if lamp else None)

    def state(self) -> dict[str, Any]:
        return {"stats": {"middle": (self.flock.positions.mean(axis=0) / SIZE).tolist()}}


class FireflyView(View[Fireflies]):
    def __init__(self, world: Fireflies, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self.canvas = Canvas(gpu)

    def draw(self, target: Target, frame: Frame) -> None:
        target.clear((0.01, 0.05, 0.12, 1))
        self.canvas.begin(target)
        for x, y in self.world.flock.positions / SIZE:
            self.canvas.dot(self.canvas.at((x, y)), 5, (1, 0.85, 0.3, 1))


SCENE = Scene(
    name="firefly",
    summary="Fireflies follow your hand.",
    world=Fireflies,
    view=FireflyView,
    settings=FireflySettings,
    actions=(Pointer("lamp", "Move the lamp"),),
    tracks=("hands",),
)
