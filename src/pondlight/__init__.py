"""Living water that you play with your body.

Each public name is imported when it is first used, so `from pondlight import Flock` loads no
window, GL or tracking.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pondlight.core.actions import Axis, Button, Dial, Pointer, Tracked
    from pondlight.core.inputs import Inputs
    from pondlight.core.scene import Scene
    from pondlight.core.settings import Settings, setting
    from pondlight.core.world import DT, World
    from pondlight.flock import Flock
    from pondlight.inputs.vision.tracker import Tracker

__all__ = [
    "DT",
    "Axis",
    "Button",
    "Dial",
    "Flock",
    "Inputs",
    "Pointer",
    "Scene",
    "Settings",
    "Tracked",
    "Tracker",
    "World",
    "setting",
]

_HOMES = {
    "core.actions": ("Axis", "Button", "Dial", "Pointer", "Tracked"),
    "core.inputs": ("Inputs",),
    "core.scene": ("Scene",),
    "core.settings": ("Settings", "setting"),
    "core.world": ("DT", "World"),
    "flock": ("Flock",),
    "inputs.vision.tracker": ("Tracker",),
}

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would print among our results


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
