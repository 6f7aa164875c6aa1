"""What a scene collects from one run to the next, such as films or scores."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pondlight.core.drafts import clear_dead_drafts
from pondlight.core.errors import UserError
from pondlight.core.file_writing import writing
from pondlight.core.folders import data_folder
from pondlight.core.messages import _
from pondlight.core.saves import numbered
from pondlight.core.scene import CollectionSpec, Scene, load
from pondlight.core.world import World


class CollectionStore:
    """Stores a scene's collection, such as its films, as numbered files.

    Only good files are removed to make room, so a damaged or newer one stays until `delete`.
    """

    def __init__(self, scene: Scene, folder: Path | None = None) -> None:
        assert scene.keepsakes
        self.kind: CollectionSpec = load(scene.keepsakes)
        self.folder = folder or data_folder() / scene.name
        self.items: list[Any] = []  # oldest first
        self.problems: list[str] = []  # about the files that `load` had to pass over
        self._good: list[Path] = []

    @property
    def stored(self) -> bool:
        """Whether its items are this computer's own, and not those that a recording brought."""
        return bool(self._good)

    def files(self) -> dict[int, Path]:
        return numbered(self.folder, self.kind.format.name)

    def load(self) -> None:
        for path in self.files().values():
            try:
                self.items.append(self.kind.format.read(path))
                self._good.append(path)
            except UserError as error:
                self.problems.append(_("{error} It is skipped.").format(error=error))

    def save(self, world: World[Any]) -> None:
        """Store what the world has made since the last time."""
        made = self.kind.made(world)
        while made:
            path = self.kind.format.write_next(self.folder, self.kind.save(made[0]))
            self.items.append(made.pop(0))
            self._good.append(path)
            while len(self._good) > self.kind.most:
                spare = self.kind.spare(self.items)
                del self.items[spare]
                with suppress(OSError):
                    self._good.pop(spare).unlink()

    def delete(self, world: World[Any] | None = None) -> None:
        """Delete them all, with any that the world has made and that are not stored yet."""
        if world:
            self.kind.made(world).clear()
        clear_dead_drafts(self.folder)
        for path in self.files().values():
            with writing(path):
                path.unlink(missing_ok=True)
        self.items, self._good = [], []
