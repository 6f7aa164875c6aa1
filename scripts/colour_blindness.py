"""Show frames as they look with each of the three kinds of colour blindness.

`python scripts/colour_blindness.py FOLDER [NAME or PICTURE...]`

Each sheet has usual sight and protanopia above, and deuteranopia and tritanopia below. A name is
one of SHOTS. Any other picture, such as one saved with F12, can be given as a file.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from pondlight.app import offline
from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.gfx import context
from pondlight.scenes import SCENES

SIZE = 960, 540
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
KINDS = {
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
SHOTS = {  # a scene, its settings, a seed, and a second at which bots have much on show
    "littlefish": ("littlefish", {}, 3, 12),
    "tank": ("tank", {}, 1, 60),
    "tank-ecology": ("tank", {"ecology": True}, 1, 30),
    "koi": ("koi", {}, 2, 6),
    "frenzy": ("frenzy", {"bot": "hard"}, 3, 26.5),
    "odd-one-out": ("odd-one-out", {}, 1, 45),
    "dominion": ("dominion", {"match": "quick"}, 6, 110),
    "cubed": ("cubed", {}, 3, 60),
    "orbs": ("orbs", {"stage": 32}, 1, 8),
}


def as_seen(colors: np.ndarray, kind: str) -> np.ndarray:
    """Both are sRGB from 0 to 1, along the last axis."""
    linear = np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ np.transpose(KINDS[kind]), 0, 1)
    return np.where(seen <= 0.0031308, 12.92 * seen, 1.055 * seen ** (1 / 2.4) - 0.055)


def sheet_of(frame: np.ndarray) -> Image.Image:
    views = [frame, *(np.uint8(np.round(255 * as_seen(frame / 255, kind))) for kind in KINDS)]
    return Image.fromarray(np.vstack([np.hstack(views[:2]), np.hstack(views[2:])]))


def frame_of(name: str) -> np.ndarray:
    if name not in SHOTS:
        return np.asarray(Image.open(name).convert("RGB"))
    scene_name, settings, seed, seconds = SHOTS[name]
    scene = SCENES[scene_name]
    config = RunConfig(scene, scene.settings().changed(settings), seed, bots=scene.seats or 1)
    [frame] = offline.frames(Session(config, SIZE[0] / SIZE[1]), seconds, SIZE, 0, lambda _: None)
    return frame


def main(folder: str, *names: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home, context.offscreen():
        os.environ["PONDLIGHT_HOME"] = home
        for name in names or SHOTS:
            sheet_of(frame_of(name)).save(Path(folder) / f"{Path(name).stem}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
