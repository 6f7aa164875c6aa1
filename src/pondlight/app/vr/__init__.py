"""Plays a scene in a headset, through OpenXR.

`headset` holds the session and the eyes' pictures, `controllers` reads the hands, and `app` is
the loop. They need pyopenxr, so call `prepare` before importing them.
"""

import os
import sys
from importlib.util import find_spec

import pondlight.gfx  # noqa: F401 (it sets OpenGL up, which must come before xr imports that)
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.scene import Scene


class NoHeadset(Exception):
    """The message says what is missing, and what to do about it."""


def prepare(scene: Scene) -> None:
    """Refuse what cannot work. It must come before OpenGL is first imported."""
    if not scene.vr:
        raise UserError(
            _("{scene} cannot be played in VR. Leave out --vr, or choose orbs.").format(
                scene=scene.heading
            )
        )
    if sys.platform == "darwin":
        raise refusal(scene, _("macOS has no OpenXR runtime, so VR needs Windows or Linux."))
    if not find_spec("xr"):
        raise refusal(
            scene,
            _("VR needs pyopenxr. Run: {python} -m pip install pyopenxr").format(
                python=sys.executable
            ),
        )
    if sys.platform == "linux":  # runtimes take OpenGL frames through GLX
        os.environ.update(PYOPENGL_PLATFORM="glx", SDL_VIDEODRIVER="x11")


def refusal(scene: Scene, missing: object) -> UserError:
    cure = _("To play on the screen instead, run: pondlight play {scene}").format(scene=scene.name)
    return UserError(f"{missing}\n{cure}")
