"""What is there again at the next start: a scene's world, presets, and the user's preferences."""

import secrets
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from pondlight.app.session import Plan
from pondlight.core.files import write_text, writing
from pondlight.core.folders import data_folder
from pondlight.core.inputs import SettingValue
from pondlight.core.saves import Format, Shelf
from pondlight.core.scene import Saves, Scene, load
from pondlight.core.settings import Settings, setting
from pondlight.core.world import World


def new_seed() -> int:
    return secrets.randbelow(10**6)


def resume(scene: Scene) -> Plan:
    """Plan to play a scene in a window, going on with its automatic save if it keeps one."""
    plan = Plan(scene, scene.settings(), new_seed())
    if scene.saves:
        saves: Saves = load(scene.saves)
        shelf: Shelf[World[Any]] = Shelf(data_folder() / scene.name, saves.format)
        plan.world, plan.keep = shelf.load(), lambda world: shelf.store(saves.save(world))
        plan.settings = plan.world.settings if plan.world else plan.settings
        instead = "This is the last good copy." if plan.world else "This is a new one."
        plan.notices = [f"{problem} {instead}" for problem in shelf.problems]
    return plan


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

    def store(self) -> None:
        if self.now != self._stored:
            self._stored = self.now
            self._shelf.store(self.now.model_dump())


def presets(scene: Scene) -> list[Path]:
    """Return the scene's presets, by name."""
    found = (data_folder() / "presets" / scene.name).glob("*.toml")
    return sorted(found, key=lambda path: (len(path.stem), path.stem))


def save_preset(scene: Scene, settings: Settings) -> Path:
    folder = data_folder() / "presets" / scene.name
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"preset-{number}.toml" for number in count(1))
    path = next(name for name in names if not name.exists())
    write_text(path, settings.to_toml())
    return path
