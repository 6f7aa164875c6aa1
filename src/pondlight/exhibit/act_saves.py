"""A show has its own tanks, one for each stock, and its own scores, films and progress."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from pondlight.app.persistence.resume import resume
from pondlight.app.run_config import RunConfig
from pondlight.core.world import World
from pondlight.exhibit.act import Act


class ActSaves:
    def __init__(self, folder: Path) -> None:
        self._folder, self._unsaved = folder, dict[Path, World[Any]]()

    def resume(self, act: Act) -> RunConfig:
        actions = tuple(it for it in act.scene.actions if it.name not in act.scene.staff_actions)
        config = resume(replace(act.scene, actions=actions), folder := self._folder_of(act))
        world = self._unsaved.pop(folder, config.world)
        return replace(config, settings=act.scene.settings().changed(act.changes), world=world)

    def keep_in_memory(self, act: Act, world: World[Any]) -> None:
        """Hold a world that the disk had no room for, until its next turn."""
        self._unsaved[self._folder_of(act)] = world

    def _folder_of(self, act: Act) -> Path:
        settings = act.scene.settings().changed(act.changes)
        stock = repr([getattr(settings, name, 0) for name in settings.STOCK]).encode()
        return self._folder / f"{act.scene.name}-{hashlib.sha256(stock).hexdigest()[:8]}"
