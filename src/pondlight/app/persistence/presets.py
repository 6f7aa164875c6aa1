"""Sets of a scene's settings that the user has saved."""

from itertools import count
from pathlib import Path

from pondlight.core.file_writing import write_text, writing
from pondlight.core.files import reading
from pondlight.core.folders import data_folder
from pondlight.core.locks import taking_turns
from pondlight.core.scene import Scene
from pondlight.core.settings import Settings


def presets(scene: Scene) -> list[Path]:
    """Return the presets that come with the scene, and then the user's own, by name."""
    with reading(folder := data_folder() / "presets" / scene.name):
        found = list(folder.glob("*.toml"))
    ready = sorted(scene.presets.glob("*.toml")) if scene.presets else []
    return ready + sorted(found, key=lambda path: (len(path.stem), path.stem))


def save_preset(scene: Scene, settings: Settings) -> Path:
    folder = data_folder() / "presets" / scene.name
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"preset-{number}.toml" for number in count(1))
    with taking_turns(folder):
        path = next(name for name in names if not name.exists())
        write_text(path, settings.to_toml())
    return path
