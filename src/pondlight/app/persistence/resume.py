"""Goes on with a scene as the user left it."""

from itertools import chain, count
from pathlib import Path
from typing import Any

from pondlight.app.persistence.collections import CollectionStore
from pondlight.app.run_config import RunConfig, new_seed
from pondlight.core.folders import data_folder
from pondlight.core.locks import FolderLock, claim
from pondlight.core.messages import _
from pondlight.core.saves import AutosaveStore
from pondlight.core.scene import Saves, Scene, load
from pondlight.core.world import World


def resume(scene: Scene, folder: Path | None = None) -> RunConfig:
    """Configure a scene for a window, going on with its automatic save if it keeps one."""
    config = RunConfig(scene, scene.settings(), new_seed())
    if scene.saves:
        _resume_world(config, load(scene.saves), folder)
    elif scene.keepsakes:
        collection = config.collection = CollectionStore(scene, folder)
        collection.load()
        config.save, config.notices = collection.save, collection.problems
    return config


def _resume_world(config: RunConfig, saves: Saves, folder: Path | None) -> None:
    """Load the autosave. With no `folder`, each window claims one, and never saves over another."""
    first, lock = folder or data_folder() / config.scene.name, None
    if not folder:
        folders = chain([first], (first.with_name(f"{first.name}-window-{n}") for n in count(2)))
        folder, lock = next((it, held) for it in folders if (held := claim(it)))
    autosave: AutosaveStore[World[Any]] = AutosaveStore(folder, saves.format)

    def save(world: World[Any], held: FolderLock | None = lock) -> None:  # it keeps the claim alive
        autosave.store(saves.save(world))

    config.world, config.save = autosave.load(), save
    config.settings = config.world.settings if config.world else config.settings
    instead = _("This is the last good copy.") if config.world else _("This is a new one.")
    config.notices = [f"{problem} {instead}" for problem in autosave.problems]
    if folder != first:
        config.notices.append(
            _(
                "Your {kind} is open in another window. "
                "This one is kept apart, and is here again whenever you open this many."
            ).format(kind=_(saves.format.name))
        )
