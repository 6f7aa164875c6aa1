"""Draws the school in its tank."""

from collections.abc import Sequence

import numpy as np

from pondlight.core.events import Event
from pondlight.gfx.aquarium import fish as drawn
from pondlight.gfx.aquarium.water import Water
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.view import Frame, View
from pondlight.scenes.littlefish.fish import EMBER, KINDS
from pondlight.scenes.littlefish.presence_view import PresenceView
from pondlight.scenes.littlefish.world import Littlefish

BREEDS = np.array([drawn.BREEDS[kind] for kind in KINDS], np.float32)
HAZE_AT_BACK = 0.5
SCALE_AT_GLASS, SCALE_AT_BACK = 1.32, 0.74


class LittlefishView(View[Littlefish]):
    def __init__(self, world: Littlefish, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._water, self._fish = Water(gpu), drawn.Fish(gpu)
        self._presences = PresenceView(world, gpu)
        self._before = self._after = self._poses()

    def observe(self, events: Sequence[Event]) -> None:
        self._before, self._after = self._after, self._poses()
        self._presences.observe(events)

    def draw(self, target: Target, frame: Frame) -> None:
        poses = drawn.between(self._before, self._after, frame.blend)
        self._fish.load(poses, BREEDS.take(self.world.fish["kind"], axis=0))
        self._water.draw(target, frame.time, self._fish)
        self._presences.draw(frame, target.aspect)

    def _poses(self) -> drawn.Table:
        fish, tank = self.world.fish, self.world.tank
        poses = drawn.poses_of(fish)
        x, y, back = tank.to_stage(self.world.flock.positions).T
        poses[:, drawn.X], poses[:, drawn.Y] = x, y
        poses[:, drawn.DEPTH] = back * back * HAZE_AT_BACK
        scale = (SCALE_AT_GLASS + (SCALE_AT_BACK - SCALE_AT_GLASS) * back) / tank.stage_height
        poses[:, drawn.LENGTH] = fish["length"] * scale
        poses[:, drawn.FLASH] = 0.95 * fish["flash"] / np.maximum(fish["length"], 1)
        poses[:, drawn.ROLL] = fish["bend"] * np.where(fish["kind"] > EMBER, -0.1, -0.3)
        return poses
