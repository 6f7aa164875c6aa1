"""The list of scenes, which feeds the commands and the tests that every scene must pass."""

import runpy
from dataclasses import replace
from pathlib import Path

from pondlight.core.errors import UserError, suggestion
from pondlight.core.files import reading
from pondlight.core.scene import Scene
from pondlight.scenes import cubed, dominion, frenzy, koi, littlefish, odd_one_out, orbs, tank

SCENES = {
    scene.name: scene
    for scene in (
        littlefish.SCENE,
        tank.SCENE,
        koi.SCENE,
        frenzy.SCENE,
        odd_one_out.SCENE,
        dominion.SCENE,
        cubed.SCENE,
        orbs.SCENE,
    )
}

# The water behind the launcher. Its fish take notice of hands, which also work the menu.
BACKDROP = replace(littlefish.SCENE, tracks=("hands",), actions=())


def find_scene(name: str) -> Scene:
    """Return a built-in scene by name, or the one that a Python file makes."""
    if name.lower().endswith(".py"):
        return _read_scene(Path(name))
    if name.lower() not in SCENES:
        raise UserError(f'There is no scene "{name}". {suggestion(name, SCENES)}')
    return SCENES[name.lower()]


def _read_scene(path: Path) -> Scene:
    with reading(path):
        path.open("rb").close()
    names = runpy.run_path(str(path))
    scenes = [value for value in names.values() if isinstance(value, Scene)]
    if not scenes:
        raise UserError(f"{path} makes no scene. End it with SCENE = Scene(name, world, view).")
    return scenes[-1]
