"""Puts the minions on the island, as shapes for the renderer."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from pondlight.gfx.toon.shapes import COLOR, Floats, posed, turned
from pondlight.scenes.dominion.controls.layout import COS, SIN
from pondlight.scenes.dominion.rules import kernels as k
from pondlight.scenes.dominion.rules.arena import Arena
from pondlight.scenes.dominion.rules.bodies import SLOTS
from pondlight.scenes.dominion.rules.pieces import Unit
from pondlight.scenes.dominion.view.animation import BONES, MANNERS, Animator
from pondlight.scenes.dominion.view.minions import MinionModel, minion
from pondlight.scenes.dominion.view.palette import TEAMS

# Figures lean back, to show their faces to a camera overhead. They are moved towards it too, which
# does not show, so that they never lean into a cliff.
LEAN, NEARER = turned(0, -0.5), 0.5 * np.array([0, SIN, COS])
TWIN_OFFSET = 0.55, 0, -0.3
SIZE, HATCH_SECONDS, FALL_SECONDS, FLASH_SECONDS = 0.86, 0.4, 0.8, 0.14
FLASH_GAP = 0.4  # seconds, so that a minion in a crowd's blows flashes under three times a second


def pose_shapes(
    figures: dict[int, MinionModel], turns: Floats, places: Floats, flash: Floats
) -> list[Floats]:
    """Return the blobs and the blocks of figures, by their row in the bones' turns and places."""
    shapes = []
    for parts in (
        [(figure.blobs, figure.blob_bones + BONES * row) for row, figure in figures.items()],
        [(figure.blocks, figure.block_bones + BONES * row) for row, figure in figures.items()],
    ):
        rows = np.concatenate([np.zeros((0, 5, 4)), *(rows for rows, _ in parts)])
        bones = np.concatenate([np.zeros(0, np.intp), *(bones for _, bones in parts)])
        moved = posed(rows, turns.reshape(-1, 3, 3)[bones], places.reshape(-1, 3)[bones])
        moved[:, COLOR, :3] += (1 - moved[:, COLOR, :3]) * flash[bones // BONES, None]
        shapes.append(moved)
    return shapes


def stand(bones: tuple[Floats, Floats], frames: Floats, feet: Floats) -> tuple[Floats, Floats]:
    """Return posed bones as they are once each body is turned by its frame and set on its feet."""
    turns, places = bones
    return frames[:, None] @ turns, places @ frames.swapaxes(1, 2) + (feet + NEARER)[:, None]


@cache
def _manner(traits: tuple[str, ...]) -> Floats:
    return sum((np.array(MANNERS[trait]) for trait in traits), np.zeros(5))


class Troops:
    def __init__(self, arena: Arena) -> None:
        self.arena, self._animator = arena, Animator(SLOTS)
        self._before = self._now = arena.bodies.table[:, : k.VX].copy()
        self._units: dict[int, Unit] = {unit.slot: unit for unit in arena.units}
        self._fell: dict[int, float] = {}  # by slot: when its unit died, while it still shows
        self._flashed = np.full(SLOTS, -99.0)

    def observe(self, time: float) -> None:
        self._before, self._now = self._now, self.arena.bodies.table[:, : k.VX].copy()
        actions = np.zeros((SLOTS, 3))
        for unit in self.arena.units:
            if self._units.get(unit.slot) is not unit:
                self._units[unit.slot], self._before[unit.slot] = unit, self._now[unit.slot]
                self._fell.pop(unit.slot, None)
            if unit.hit_at >= self._flashed[unit.slot] + FLASH_GAP and not self.arena.way:
                self._flashed[unit.slot] = unit.hit_at
            self._animator.manners[unit.slot] = _manner(unit.traits)
            if unit.working and not self.arena.way:
                actions[unit.slot] = not unit.hiding, 0, unit.hiding
            elif unit.load or unit.star:
                actions[unit.slot, 1] = 1
        for slot, unit in list(self._units.items()):
            if unit.health <= 0 and time - self._fell.setdefault(slot, time) > FALL_SECONDS:
                del self._units[slot], self._fell[slot]
        self._animator.step(60 * np.hypot(*(self._now - self._before)[:, : k.Y].T), actions)

    def bodies(self, blend: float) -> Floats:
        """Return each slot's x, y, z and heading, between the last two steps."""
        return (self._before + (self._now - self._before) * blend)[:, [k.X, k.Y, k.Z, k.HEADING]]

    def shapes(self, bodies: Floats, time: float, shakes: bool = True) -> list[Floats]:
        self._animator.trembles = shakes
        arena, (sizes, fallen, hops, tilts) = self.arena, np.zeros((4, SLOTS))
        since = np.full((2, SLOTS), 99.0)
        figures, headings = {}, bodies[:, 3].copy()
        for slot, unit in self._units.items():
            figures[slot] = minion(arena.sides[unit.seat].army, TEAMS[unit.seat], unit.role)
            grown = min((arena.time - unit.born_at) / HATCH_SECONDS, 1) if unit.born_at else 1
            sizes[slot] = (
                SIZE + 0.025 * (unit.stats["health"] + unit.stats["strength"] - 4)
            ) * grown
            if unit.doing in ("nap", "dazed"):
                tilts[slot] = 1.3 if unit.doing == "nap" else 0.35 * np.sin(7 * time + slot)
            if slot in self._fell:
                fallen[slot] = max(time - self._fell[slot], 0) / FALL_SECONDS
            if not arena.way:
                since[:, slot] = arena.time - unit.struck_at, arena.time - unit.hit_at
            elif unit.seat == arena.winner:
                headings[slot], hops[slot] = 0, 0.6 * abs(np.sin(6 * time + slot))
        sizes = np.maximum(sizes * np.clip(3.5 * (1 - fallen), 0, 1), 0.01)
        frames = (
            turned(np.where(fallen, 1.5 * np.minimum(4 * fallen, 1), tilts))
            @ LEAN
            @ turned(0, 0, headings)
        )
        feet = bodies[:, :3] + np.outer(
            hops + 0.5 * np.sin(np.pi * np.minimum(2 * fallen, 1)), (0, 1, 0)
        )
        bones = stand(self._animator.pose(time, *since), frames * sizes[:, None, None], feet)
        flashing = (arena.time - self._flashed < FLASH_SECONDS) & (since[1] < FLASH_SECONDS)
        shapes = pose_shapes(figures, *bones, 0.8 * flashing)
        doubled = [slot for slot, it in self._units.items() if arena.power_of(it.seat) == "twins"]
        if doubled:
            twins = {slot: figures[slot] for slot in doubled}
            pale = pose_shapes(twins, bones[0], bones[1] + TWIN_OFFSET, np.full(SLOTS, 0.4))
            shapes = [np.concatenate(both) for both in zip(shapes, pale, strict=True)]
        return shapes


class Parade:
    """A worker and a fighter of each army, who show off in the lobby."""

    def __init__(self) -> None:
        self._animator = Animator(8)

    def observe(self, marching: Sequence[bool]) -> None:
        self._animator.step(2.4 * np.repeat(marching, 2), np.zeros((8, 3)))

    def shapes(self, armies: Sequence[tuple[str, str]], feet: Floats, time: float) -> list[Floats]:
        figures = {
            2 * number + right: minion(army, team, "fighter" if right else "worker")
            for number, (army, team) in enumerate(armies)
            for right in (0, 1)
        }
        since_blow = np.where(np.arange(8) % 2, (time + 0.4 * np.arange(8)) % 3.2, 99)
        frames = 1.9 * LEAN @ turned(0, 0, np.tile((0.4, -0.4), 4))
        bones = stand(self._animator.pose(time, since_blow, np.full(8, 99.0)), frames, feet)
        return pose_shapes(figures, *bones, np.zeros(8))
