"""Redraw the README's moving picture: the two seconds that end on each scene's still."""

import argparse
import os
import tempfile

from pictures import ROOT, SHOTS
from PIL import Image

from pondlight.app import offline
from pondlight.app.session import Session
from pondlight.cli.configure import configured
from pondlight.cli.options import Request
from pondlight.gfx import context

SIZE, RATE, SECONDS = (576, 324), 12, 2

shot = argparse.ArgumentParser()
shot.add_argument("--input", action="append")
shot.add_argument("--set", action="append")
shot.add_argument("--seed", type=int)
shot.add_argument("--seconds", type=float)

reel = []
with tempfile.TemporaryDirectory() as os.environ["PONDLIGHT_HOME"], context.offscreen():
    for name, words in SHOTS.items():
        asked = shot.parse_args(words.split())
        with configured(Request(name, asked.input, asked.set, seed=asked.seed)) as config:
            large, start = (2 * SIZE[0], 2 * SIZE[1]), asked.seconds - SECONDS
            frames = offline.frames(
                Session(config), asked.seconds, large, RATE, lambda _: None, start
            )
            reel += [Image.fromarray(frame).reduce(2) for frame in frames]
reel[0].save(
    ROOT / "docs/pictures/reel.webp",
    save_all=True,
    append_images=reel[1:],
    duration=1000 // RATE,
    quality=40,
)
