"""Draws the island and all that is on it, or in the lobby the four armies on their podiums."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pondlight.core.events import Event
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.toon.diorama import Ball, Diorama, flat_camera
from pondlight.gfx.toon.shapes import Floats
from pondlight.gfx.view import Frame, View
from pondlight.scenes.dominion.controls.layout import COS, PODIUMS, SIN, layout_for
from pondlight.scenes.dominion.rules import terrain
from pondlight.scenes.dominion.settings import ARMIES
from pondlight.scenes.dominion.view import island, labs
from pondlight.scenes.dominion.view.marks import SHADE, disc, ground_marks
from pondlight.scenes.dominion.view.palette import TEAMS
from pondlight.scenes.dominion.view.props import IslandProps, ground, put
from pondlight.scenes.dominion.view.sparks import Sparks
from pondlight.scenes.dominion.view.troops import LEAN, Parade, Troops
from pondlight.scenes.dominion.world import Dominion

SHADERS = Path(__file__).parent / "shaders"
TO_SUN = (-0.58, 0.78, 0.16)
LAB_MIDDLE, LAB_REACH = (0.6, 1.2, 0), 2.8  # a ball round any lab and its shadow
AXES = ((1, 0, 0), (0, COS, -SIN), (0, SIN, COS))


class IslandView(View[Dominion]):
    def __init__(self, world: Dominion, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._diorama, self._sky = Diorama(gpu, ink=0.036), gpu.fill(SHADERS / "sky")
        self._diorama.shine(TO_SUN, (terrain.MIDDLE[0], 0, terrain.MIDDLE[1]), 20)
        self._troops, self._parade, self._sparks = Troops(world.arena), Parade(), Sparks()
        self._built: object = None
        self._standing: list[bool] = []  # which labs are whole in the scenery

    def observe(self, events: Sequence[Event]) -> None:
        world = self.world
        if self._troops.arena is not world.arena:
            self._troops, self._sparks = Troops(world.arena), Sparks()
        self._troops.observe(world.time)
        if world.phase == "lobby":
            chosen = [seat.army for seat in world.seats if seat.ready]
            self._parade.observe([army in chosen for army in ARMIES])
        for event in events:
            self._sparks.hear(event, world.arena.island)

    def draw(self, target: Target, frame: Frame) -> None:
        world, lobby = self.world, self.world.phase == "lobby"
        sides = [] if lobby else world.arena.sides
        scenery = target.size, [(it.army, world.arena.island) for it in sides]
        standing = [it.standing for it in sides]
        if scenery != self._built:
            self._build(target, lobby)
        else:
            for side, stood in zip(sides, self._standing, strict=True):
                if side.standing != stood:
                    middle = np.add(ground(self.world.arena.island, side.lab.place), LAB_MIDDLE)
                    self._build(target, lobby, (middle, LAB_REACH))
        self._built, self._standing = scenery, standing
        if lobby:
            self._draw_parade(target, frame.time)
            return
        bodies = self._troops.bodies(frame.blend)
        blobs, blocks = self._troops.shapes(bodies, frame.time, not self.reduced_motion)
        props = IslandProps(world.arena, bodies, frame.time, not self.reduced_motion)
        self._diorama.show(
            target,
            np.concatenate([blobs, *props.blobs, self._sparks.blobs(frame.time)]),
            np.concatenate([blocks, *props.blocks]),
            list(ground_marks(world, bodies, frame.time)),
        )

    def _build(self, target: Target, lobby: bool, changed: Ball | None = None) -> None:
        blobs, blocks = (
            [shapes]
            for shapes in (island.podiums() if lobby else island.island(self.world.arena.island))
        )
        for side in () if lobby else self.world.arena.sides:
            model = labs.lab(side.army, TEAMS[side.seat]) if side.standing else labs.ruin()
            blobs.append(put(model.blobs, ground(self.world.arena.island, side.lab.place)))
            blocks.append(put(model.blocks, ground(self.world.arena.island, side.lab.place)))
        layout = layout_for(target.aspect)
        u, v = layout.from_stage((0.5, 0.5))
        half = layout.size[1] / layout.cell / 2
        camera = flat_camera(np.array([u, 0, v / SIN]), AXES, half, target.size)
        shapes = np.concatenate(blobs), np.concatenate(blocks)
        self._diorama.build(target.size, camera, *shapes, self._sky.draw, changed)

    def _draw_parade(self, target: Target, time: float) -> None:
        teams = {seat.army: TEAMS[seat.number] for seat in self.world.seats}
        armies = [(army, teams[army]) for army in ARMIES]
        feet = np.array(
            [(u + east, 0, v / SIN + 2.2) for u, v in PODIUMS for east in (-1.75, 1.75)]
        )
        blobs, blocks = self._parade.shapes(armies, feet, time)
        masters: list[Floats] = [
            put(
                labs.scientist(*army).blobs,
                (u, 0.06 * np.sin(3 * time + u), v / SIN - 0.8),
                2.5,
                LEAN,
            )
            for army, (u, v) in zip(armies, PODIUMS, strict=True)
        ]
        spots = [*feet.tolist(), *((u, 0, v / SIN - 0.8) for u, v in PODIUMS)]
        shadows = [disc(at, 1.1, SHADE, 0.3, blur=0.4) for at in spots]
        self._diorama.show(target, np.concatenate([blobs, *masters]), blocks, shadows)
