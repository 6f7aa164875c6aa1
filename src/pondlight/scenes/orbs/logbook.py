"""Saved progress: the fewest throws that each stage has been solved in, by its name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, Field

from pondlight.core.saves import Format
from pondlight.core.scene import Keepsakes

if TYPE_CHECKING:
    from pondlight.scenes.orbs.world import Orbs

Logbook = dict[str, int]


class Saved(BaseModel):
    best: dict[str, Annotated[int, Field(ge=0)]]


def _parse(body: dict[str, Any]) -> Logbook:
    return Saved.model_validate(body).best


def _give(world: "Orbs", books: Sequence[Logbook]) -> None:
    """Two windows at once leave two logbooks, and the best of both counts."""
    names = sorted({name for book in books for name in book})
    world.resume({name: min(book[name] for book in books if name in book) for name in names})


LOGBOOKS = Keepsakes(
    format=Format("logbook", 1, _parse),
    save=lambda book: {"best": book},
    give=_give,
    made=lambda world: world.unsaved,
    most=1,
    about="The logbook holds the stages that you have solved, and your fewest throws for each.",
)
