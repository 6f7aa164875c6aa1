"""What the user asked to run."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pondlight.app.persistence.collections import CollectionStore
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.core.scene import Scene
from pondlight.core.settings import Settings
from pondlight.core.world import World
from pondlight.inputs.source import Source
from pondlight.sketch import runs


@dataclass
class RunConfig:
    scene: Scene
    settings: Settings
    seed: int
    sources: Sequence[Source] = field(default_factory=list)
    bots: int = 0  # how many seats bots take, besides those that the world offers them
    stage: float | None = None  # the aspect that a recording was played at, whatever the screen's
    world: World[Any] | None = None  # a saved world to go on with
    collection: CollectionStore | None = None  # the stored items that a new world is given
    record: Callable[[str], None] | None = None  # takes the recording's lines
    listener: Callable[[Inputs, Sequence[Event]], None] | None = None  # is called after every step
    save: Callable[[World[Any]], None] | None = None  # saves the world
    release: Callable[[Any], None] | None = None  # frees what a world holds, such as a process
    on_leave: Callable[[], None] = lambda: None  # frees what must outlast a restart
    quiet: bool = False  # show no summary, as this is a new version of what was playing
    beside: bool = False  # the window takes half of the desktop, to leave room for an editor
    notices: list[str] = field(default_factory=list)  # held until they can be shown
    exit: SystemExit | None = None  # from the scene's own code, held until its outputs are kept

    @property
    def seconds(self) -> float | None:
        """The length of the longest source that has one."""
        lengths = [source.seconds for source in self.sources if source.seconds is not None]
        return max(lengths, default=None)

    @contextmanager
    def holding_exit(self) -> Iterator[None]:
        """Let a user's `sys.exit` end only the block. The command raises `exit` at its end."""
        try:
            yield
        except SystemExit as error:
            if not self.scene.file:
                raise
            runs.end_run(self.scene.file, cut_short=True)
            self.exit = self.exit or error


def new_seed() -> int:
    return secrets.randbelow(10**6)
