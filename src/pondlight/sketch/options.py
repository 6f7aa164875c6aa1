"""What a sketch says of itself in its closing `run()`."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from pondlight.core.actions import Action
from pondlight.core.settings import Settings


@dataclass(frozen=True)
class Options:
    title: str = ""
    size: tuple[float, float] = (1920, 1080)
    players: int = 0
    track: Sequence[str] | None = None
    actions: Sequence[Action] = ()
    settings: type[Settings] = Settings
    listen: tuple[str, ...] = ()


@dataclass(frozen=True)
class PythonsRun:
    """What `python sketch.py` has made of the file when it reaches `run()`."""

    names: dict[str, Any]
    options: Options
    chance: tuple[Any, ...]  # the state of `random`


pythons_run: ContextVar[PythonsRun | None] = ContextVar("pythons_run", default=None)
pythons_seed: ContextVar[int | None] = ContextVar("pythons_seed", default=None)

# While Pondlight itself reads a sketch, `run()` adds its options to this list and opens nothing.
collected: ContextVar[list[Options] | None] = ContextVar("collected", default=None)
