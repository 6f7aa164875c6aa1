"""Redraw the picture at the top of each lesson's page: python scripts/lesson_pictures.py"""

import os
import tempfile
import time
from dataclasses import replace

import numpy as np
from PIL import Image

from pondlight.app import offline
from pondlight.app.session import Session
from pondlight.classroom.lesson import built_in
from pondlight.classroom.scene import lesson_config
from pondlight.core.inputs import Inputs
from pondlight.gfx import context

SIZE, BANNER = (1280, 720), (1200, 500)
SECONDS = {1: 9.0, 2: 14.6, 3: 1.0, 4: 4.6, 5: 3.5}

with tempfile.TemporaryDirectory() as home, context.offscreen():
    os.environ["PONDLIGHT_HOME"] = home  # with nobody's drawings in it
    for lesson in built_in():
        config = lesson_config(replace(lesson, goals=()), lesson.folder / "solution.py", {})
        session = Session(replace(config, seed=2), SIZE[0] / SIZE[1])
        while not session.world.reloader.loads:
            session.world.reloader.tend()
            time.sleep(0.05)
        session.step(Inputs(clicks=((0.55, 0.35),) * (lesson.number == 3)))
        (picture,) = offline.frames(session, SECONDS[lesson.number], SIZE, 0, lambda _: None)
        middle = session.world.fish[:, :2].mean(axis=0) * SIZE
        corner = np.clip(middle - np.divide(BANNER, 2), 0, np.subtract(SIZE, BANNER)).astype(int)
        banner = Image.fromarray(picture).crop((*corner, *(corner + BANNER)))
        banner.save(lesson.folder / "picture.jpg", quality=82)
