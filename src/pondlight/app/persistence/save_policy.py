"""Decides where a run is saved, so that an option on one run never replaces the user's own tank."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pondlight.app.persistence.named_save import NamedSave
from pondlight.app.persistence.resume import resume
from pondlight.app.run_config import RunConfig
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.scene import Saves, Scene, load
from pondlight.core.settings import Settings
from pondlight.core.world import World

Save = Callable[[World[Any]], None]
Overrides = Callable[[Settings], Settings]  # applies the settings that were asked for this run


def resume_or_separate(fresh: RunConfig, overrides: Overrides, has_seed: bool) -> RunConfig:
    """Go on with the automatic save, unless another stock or seed asks for a different world."""
    resumed = resume(fresh.scene)
    own, asked = resumed.settings, overrides(resumed.settings)
    if fresh.scene.saves and (has_seed or changes_stock(own, asked)):
        fresh.notices.append(_("This one is separate, and is not saved over your own."))
        fresh.settings = overrides(fresh.settings)
        return fresh
    if fresh.scene.saves:
        resumed.save = _without_overrides(resumed.save, own, asked)
    resumed.settings, resumed.seed = asked, fresh.seed
    return resumed


def changes_stock(own: Settings, asked: Settings) -> bool:
    return any(getattr(asked, name, 0) != getattr(own, name, 0) for name in own.STOCK)


def _without_overrides(store: Save | None, own: Settings, asked: Settings) -> Save:
    """Save a world, but not the settings that the command line changed for this one run."""
    overridden = {name: value for name, value in asked if value != getattr(own, name)}

    def save(world: World[Any]) -> None:
        now = world.settings
        unchanged = [name for name, value in overridden.items() if getattr(now, name) == value]
        world.settings = now.changed({name: getattr(own, name) for name in unchanged})
        try:
            if store:
                store(world)
        finally:
            world.settings = now

    return save


def saves_of(scene: Scene) -> Saves:
    if not scene.saves:
        raise UserError(
            _("{scene} has nothing to keep, so it takes no --load or --save.").format(
                scene=scene.name
            )
        )
    saves: Saves = load(scene.saves)
    return saves


def also_saving(store: Save | None, scene: Scene, path: Path) -> Save:
    named = NamedSave(saves_of(scene), path)

    def save(world: World[Any]) -> None:
        try:
            named.write(world)
        finally:  # neither save is lost because the other failed
            if store:
                store(world)

    return save


def deferring_failures(store: Save, failures: list[str]) -> Save:
    """A save that fails must not take the run's film or recording with it."""

    def save(world: World[Any]) -> None:
        try:
            store(world)
        except UserError as error:
            failures.append(str(error))

    return save
