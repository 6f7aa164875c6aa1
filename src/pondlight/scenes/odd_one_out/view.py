"""Draws the theatre and its animals. Nothing here knows which of them are players in hiding."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from pondlight.core.events import Event
from pondlight.gfx.camera import camera_uniforms
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.toon.renderer import Toon
from pondlight.gfx.toon.shapes import COLOR, posed
from pondlight.gfx.view import Frame, View
from pondlight.scenes.odd_one_out import ANIMALS, rig, theatre
from pondlight.scenes.odd_one_out.animals import all_animals
from pondlight.scenes.odd_one_out.layout import Layout, layout_for
from pondlight.scenes.odd_one_out.pose import Floats
from pondlight.scenes.odd_one_out.props import Props
from pondlight.scenes.odd_one_out.world import CURTAIN_SECONDS, OddOneOut

SHADERS = Path(__file__).parent / "shaders"
TO_SUN = (-0.38, 0.62, 0.72)
FADED = np.array([0.72, 0.72, 0.86])  # an animal that has proved to be the computer's


class StageView(View[OddOneOut]):
    def __init__(self, world: OddOneOut, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._toon, self._props = Toon(gpu), Props(world)
        self._sky, self._valance = gpu.fill(SHADERS / "sky"), gpu.strips(SHADERS / "valance")
        self._curtain = gpu.strips(SHADERS / "curtain", segments=50)
        self._curtain.load([(-1, 0, 0, 0), (1, 0, 0, 0)])
        animals = all_animals()
        self._parts, self._bones = animals.blobs, np.array(animals.bones)
        self._before = self._now = self._lagging = world.characters.poses
        self._set: tuple[Layout, Floats, Floats] | None = None

    def observe(self, events: Sequence[Event]) -> None:
        self._before, self._now = self._now, self.world.characters.poses
        self._lagging = self._lagging + 0.14 * (self._now - self._lagging)
        for event in events:
            if event.name in ("caught", "spotted"):
                self._props.confetti.start(event.time, ANIMALS.index(event.details["animal"]))

    def draw(self, target: Target, frame: Frame) -> None:
        layout = layout_for(target.aspect)
        if not self._set or self._set[0] is not layout:
            model = theatre.build(layout)
            self._set = layout, model.blobs, model.blocks
        half = layout.half
        self._toon.shine(TO_SUN, layout.focus, min(max(half[0] + 1, 8.5), 14))
        horizon = (0.5 - layout.camera.project(layout.spots[0] - (0, 0, 2))[1]) * 2 * half[1]
        self._toon.draw(
            target,
            camera_uniforms(layout.camera, target.size[1]),
            np.concatenate([self._set[1], *self._cast(layout, frame)]),
            self._set[2],
            partial(self._sky.draw, uHalf=half, uHorizon=float(horizon)),
        )
        target.use()
        self._curtain.draw(uHalf=half, uShut=self._shut())
        self._valance.draw(uHalf=half)

    def _cast(self, layout: Layout, frame: Frame) -> list[Floats]:
        poses = self._before + (self._now - self._before) * frame.blend
        turns, places = rig.bend(poses, self._lagging, frame.time)
        sizes = self._props.sizes(frame.time, not self.reduced_motion)[:, None, None]
        turns, places = turns * sizes[..., None], places * sizes + layout.spots[:, None]
        bones = self._bones
        animals = posed(self._parts, turns.reshape(-1, 3, 3)[bones], places.reshape(-1, 3)[bones])
        cleared = np.isin(bones // rig.BONES, list(self.world.cleared))
        light = animals[cleared, COLOR, :3].mean(axis=1, keepdims=True)
        animals[cleared, COLOR, :3] = FADED * (0.25 + 0.9 * light)
        heads = turns[:, rig.HEAD], places[:, rig.HEAD]
        flakes = () if self.reduced_motion else self._props.flakes(layout, frame.time)
        return [animals, *self._props.blobs(layout, *heads), *flakes]

    def _shut(self) -> float:
        if self.world.phase != "countdown":
            return 0.0
        time = self.world.phase_time
        return max(min(min(time, OddOneOut.COUNTDOWN_SECONDS - time) / CURTAIN_SECONDS, 1.0), 0.0)
