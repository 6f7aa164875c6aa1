"""Saved progress: the fewest throws that each stage has been solved in, by its name."""

from typing import Annotated

from pydantic import BaseModel, Field

from pondlight.core.saves import Format
from pondlight.core.scene import CollectionSpec

Logbook = dict[str, int]


class Saved(BaseModel):
    best: dict[str, Annotated[int, Field(ge=0)]]


LOGBOOKS = CollectionSpec(
    format=Format("logbook", 1, lambda body: Saved.model_validate(body).best),
    save=lambda book: {"best": book},
    give=lambda world, books: world.resume(books),
    made=lambda world: world.unsaved,
    most=1,
    about="The logbook holds the stages that you have solved, and your fewest throws for each.",
)
