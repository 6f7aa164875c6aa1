"""What is there again at the next start: a scene's world and keepsakes, presets, preferences."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from pondlight.app.session import Plan
from pondlight.core.drafts import clear_dead_drafts
from pondlight.core.errors import UserError
from pondlight.core.files import reading, write_text, writing
from pondlight.core.folders import data_folder
from pondlight.core.inputs import SettingValue
from pondlight.core.locks import FolderLock, claim, taking_turns
from pondlight.core.saves import Format, Shelf, numbered
from pondlight.core.scene import Keepsakes, Saves, Scene, load
from pondlight.core.settings import Settings, setting
from pondlight.core.world import World


def new_seed() -> int:
    return secrets.randbelow(10**6)


def resume(scene: Scene, folder: Path | None = None) -> Plan:
    """Plan to play a scene in a window, going on with its automatic save if it keeps one."""
    plan = Plan(scene, scene.settings(), new_seed())
    if scene.saves:
        _resume_world(plan, load(scene.saves), folder)
    elif scene.keepsakes:
        album = plan.album = Album(scene, folder)
        album.load()
        plan.keep, plan.notices = album.keep, album.problems
    return plan


def _resume_world(plan: Plan, saves: Saves, folder: Path | None) -> None:
    """Unless a folder is given, each open window has its own, so that none saves over another's."""
    first, lock = folder or data_folder() / plan.scene.name, None
    if not folder:
        folders = chain([first], (first.with_name(f"{first.name}-window-{n}") for n in count(2)))
        folder, lock = next((it, held) for it in folders if (held := claim(it)))
    shelf: Shelf[World[Any]] = Shelf(folder, saves.format)

    def keep(world: World[Any], held: FolderLock | None = lock) -> None:  # it keeps the claim alive
        shelf.store(saves.save(world))

    plan.world, plan.keep = shelf.load(), keep
    plan.settings = plan.world.settings if plan.world else plan.settings
    instead = "This is the last good copy." if plan.world else "This is a new one."
    plan.notices = [f"{problem} {instead}" for problem in shelf.problems]
    if folder != first:
        plan.notices.append(
            f"Your {saves.format.name} is open in another window. This one is kept apart, "
            "and is here again whenever you open this many."
        )


class Album:
    """A scene's keepsakes, such as films, as numbered files.

    The cap clears away only good files, so a damaged or newer one stays until `delete`.
    """

    def __init__(self, scene: Scene, folder: Path | None = None) -> None:
        assert scene.keepsakes
        self.kind: Keepsakes = load(scene.keepsakes)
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
                self.problems.append(f"{error} It is skipped.")

    def keep(self, world: World[Any]) -> None:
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


class Choices(Settings):
    volume: int = setting(80, "How loud sounds are", 0, 100, "%")
    mute: bool = setting(False, "Whether all sound is off")
    camera: str = setting("ask", "Whether to use the camera", choices=("ask", "on", "off"))


class Preferences:
    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self._shelf = Shelf(
            data_folder() / "preferences", Format("preferences", 1, Choices().changed)
        )
        self.now = self._stored = self._shelf.load() or Choices()
        self.problems, self._on_change = self._shelf.problems, on_change

    def change(self, name: str, value: SettingValue) -> None:
        self.now = self.now.changed({name: value})
        self._on_change()

    def answer_camera(self, on: bool) -> None:
        """Store it even if it is this window's answer already: another's may have come since."""
        self.change("camera", "on" if on else "off")
        self._stored = self._stored.changed({"camera": "ask"})
        self.store()

    def store(self) -> None:
        """Store only what was changed here, since another window may have changed the rest."""
        if changes := {name: it for name, it in self.now if it != getattr(self._stored, name)}:
            self._shelf.store((self._shelf.load() or self.now).changed(changes).model_dump())
            self._stored = self.now


def presets(scene: Scene) -> list[Path]:
    """Return the scene's presets, by name."""
    with reading(folder := data_folder() / "presets" / scene.name):
        found = list(folder.glob("*.toml"))
    return sorted(found, key=lambda path: (len(path.stem), path.stem))


def save_preset(scene: Scene, settings: Settings) -> Path:
    folder = data_folder() / "presets" / scene.name
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"preset-{number}.toml" for number in count(1))
    with taking_turns(folder):
        path = next(name for name in names if not name.exists())
        write_text(path, settings.to_toml())
    return path
