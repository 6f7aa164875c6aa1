"""The list of scenes, which feeds the commands and the tests that every scene must pass."""

import os
from dataclasses import replace
from pathlib import Path

from pondlight.core.errors import UserError, suggestion
from pondlight.core.messages import _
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

# Between them, these compile every kernel that a window can need.
WARM_UPS = (
    *filter(None, (it.warm_up for it in SCENES.values())),
    tank.ECOLOGY_WARM_UP,
    "pondlight.gfx.enlarging:warm_up",
    "pondlight.flock.warm_up:in_every_way",
)

# The water behind the launcher. Its fish take notice of hands, which also work the menu.
BACKDROP = replace(littlefish.SCENE, tracks=("hands",), actions=())
BACKDROP_SETTINGS = {"fish": 120, "habitat": "reef", "day_length": 0}


def find_scene(name: str, seed: int = 1) -> Scene:
    """Return a built-in scene by name, or run a Python file, for a world with this seed."""
    if name.lower().endswith(".py"):
        from pondlight.sketch.scene_file import read_scene

        return read_scene(Path(name), seed)
    if name.lower() not in SCENES:
        unknown = _('There is no scene "{name}".').format(name=name)
        if os.path.isfile(file := f"{name}.py"):  # noqa: PTH113 (Path's raises on a long name)
            raise UserError(unknown + " " + _('Did you mean "{meant}"?').format(meant=file))
        raise UserError(f"{unknown} {suggestion(name, SCENES)}")
    return SCENES[name.lower()]
