"""A stage: its layout, its triggers and a way to solve it."""

from dataclasses import dataclass

from pondlight.core.world import DT
from pondlight.game.vectors import ZERO, Vec
from pondlight.scenes.orbs.modules.base import Module
from pondlight.scenes.orbs.space import Space, Trigger


@dataclass(frozen=True)
class Turn:
    mirror: int
    degrees: float


@dataclass(frozen=True)
class Throw:
    dispenser: int
    aim: Vec  # where to point, which gives the speed too
    hurry: bool = False  # it does not wait for earlier orbs to land
    beat: float | None = None  # seconds into the moving parts' cycle

    def is_due(self, space: Space) -> bool:
        cycle = max((it.period for it in space.modules if it.travel != ZERO), default=1.0)
        on_beat = self.beat is None or (space.time - self.beat) % cycle < 1.5 * DT
        return on_beat and (self.hurry or space.calm)


@dataclass(frozen=True)
class Stage:
    title: str
    lesson: str  # always shown
    hint: str
    par: int
    modules: tuple[Module, ...]
    triggers: tuple[Trigger, ...]
    solution: tuple[Turn | Throw, ...]

    @property
    def raised(self) -> list[Module]:
        """The modules that are above the level of the rest."""
        return [it for it in self.modules if it.at[2] or it.travel[2]]

    @property
    def throws(self) -> int:
        """In its solution."""
        return sum(isinstance(move, Throw) for move in self.solution)

    def space(self) -> Space:
        return Space(self.modules, self.triggers)

    def stars(self, throws: int) -> int:
        return 1 + (throws <= self.par + 2) + (throws <= self.par)
