"""Living water that you play with your body.

Each public name is imported when it is first used, so `from pondlight import Flock` loads no
window, GL or tracking.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pondlight.audio.match import GameSound
    from pondlight.cli.run_sketch import run
    from pondlight.core.actions import Axis, Button, Dial, Pointer, Tracked
    from pondlight.core.inputs import Controls, Inputs
    from pondlight.core.scene import Scene
    from pondlight.core.settings import Settings, setting
    from pondlight.core.world import DT, World
    from pondlight.flock import BurstAndCoast, Flock
    from pondlight.game.camera import Camera
    from pondlight.game.cursor import Cursor
    from pondlight.game.phases import Game
    from pondlight.game.seats import Seat
    from pondlight.gfx.gpu import Gpu
    from pondlight.gfx.target import Target
    from pondlight.gfx.view import Frame, View
    from pondlight.inputs.vision.tracking.tracker import Tracker
    from pondlight.sketch.colors import gradient
    from pondlight.sketch.screen import Screen
    from pondlight.sketch.trails import Trails
    from pondlight.ui.game_overlay import GameOverlay

__all__ = [
    "DT",
    "Axis",
    "BurstAndCoast",
    "Button",
    "Camera",
    "Controls",
    "Cursor",
    "Dial",
    "Flock",
    "Frame",
    "Game",
    "GameOverlay",
    "GameSound",
    "Gpu",
    "Inputs",
    "Pointer",
    "Scene",
    "Screen",
    "Seat",
    "Settings",
    "Target",
    "Tracked",
    "Tracker",
    "Trails",
    "View",
    "World",
    "gradient",
    "run",
    "setting",
]

_HOMES = {
    "audio.match": ("GameSound",),
    "cli.run_sketch": ("run",),
    "core.actions": ("Axis", "Button", "Dial", "Pointer", "Tracked"),
    "core.inputs": ("Controls", "Inputs"),
    "core.scene": ("Scene",),
    "core.settings": ("Settings", "setting"),
    "core.world": ("DT", "World"),
    "flock": ("BurstAndCoast", "Flock"),
    "game.camera": ("Camera",),
    "game.cursor": ("Cursor",),
    "game.phases": ("Game",),
    "game.seats": ("Seat",),
    "gfx.gpu": ("Gpu",),
    "gfx.target": ("Target",),
    "gfx.view": ("Frame", "View"),
    "inputs.vision.tracking.tracker": ("Tracker",),
    "sketch.colors": ("gradient",),
    "sketch.screen": ("Screen",),
    "sketch.trails": ("Trails",),
    "ui.game_overlay": ("GameOverlay",),
}

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would print among our results
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # or NumPy's idle threads spin on every core


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            import_module(f"{__name__}.core.windows_runtime").check_cpp_runtime()
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _follow_pythons_run() -> None:
    """`python sketch.py` is running the file already, and Pondlight must not run it again."""
    file = getattr(sys.modules.get("__main__"), "__file__", None) or ""
    if file.lower().endswith((".py", ".pyw")) and not file.endswith("__main__.py"):
        path = Path(os.path.abspath(file))  # noqa: PTH100 (links stay links)
        if import_module(f"{__name__}.sketch.syntax_trees").calls_run(path):
            import_module(f"{__name__}.core.windows_runtime").check_cpp_runtime()
            import_module(f"{__name__}.cli.pythons_run").follow(path)


_follow_pythons_run()
