"""A camera's view of a wall that a real scene is projected on, with all that spoils it."""

import cv2
import numpy as np
from helpers import start

from pondlight.gfx.view import Painter
from pondlight.inputs.vision.tracking.projection import Projection
from pondlight.inputs.vision.worker.projected_frames import DELAY, SIZE

RATE, LATE = 15, 2  # frames a second, and by how many of them the camera is late
SEEN = np.float32([[50, 40], [440, 62], [425, 290], [62, 318]])  # the stage's corners, in pixels
WIDTH, HEIGHT = 480, 360


def scene_frames(gpu, name, seconds, **settings):
    session, target = start(name, bots=1, **settings), gpu.layer((480, 270))
    with Painter(session.config.scene, session.world) as painter:
        for step in range(-120, 60 * seconds):
            painter.observe(session.step())
            if step >= 0 and step % (60 // RATE) == 0:
                painter.draw(target)
                yield target.read()


def film(frames, visitor=lambda time, picture, light: picture):
    """Yield the time, the camera's picture, and the Projection that the show would hand over."""
    rng = np.random.default_rng(1)
    down, across = frames[0].shape[:2]
    matrix = cv2.getPerspectiveTransform(
        np.float32([[0, 0], [across, 0], [across, down], [0, down]]), SEEN
    )
    y, x = np.mgrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j].astype(np.float32)
    falloff = (1 - 0.25 * ((x - 0.2) ** 2 + y**2))[..., None]
    wall = cv2.resize(rng.uniform(0.85, 1, (9, 12, 3)).astype(np.float32), (WIDTH, HEIGHT))
    mixing = np.float32([[0.8, 0.1, 0.02], [0.12, 0.75, 0.1], [0.02, 0.12, 0.6]])
    marked = (SEEN + rng.uniform(-2, 2, (4, 2))) / (WIDTH, HEIGHT)  # by a hasty hand
    corners = tuple((1 - x, y) for x, y in marked.tolist())
    small = [cv2.resize(frame, SIZE, interpolation=cv2.INTER_AREA) for frame in frames]
    for index in range(LATE, len(frames)):
        linear = (frames[index - LATE].astype(np.float32) / 255) ** 2.2 @ mixing
        light = cv2.warpPerspective(linear, matrix, (WIDTH, HEIGHT)) * falloff + 0.05
        picture = cv2.GaussianBlur(visitor(index / RATE, light * wall, light), (0, 0), 1)
        picture = 255 * picture ** (1 / 2.0) + 3 * rng.standard_normal(picture.shape, np.float32)
        shown = np.array(small[max(index - round(DELAY * RATE), 0) : index + 1])
        yield index / RATE, picture.clip(0, 255).astype(np.uint8), Projection(corners, shown)


def walker(clothes, after):
    """Someone who crosses the projection, lit by it. `walker.at` is where, from 0 to 1."""

    def at(time):
        return 0.15 + 0.16 * (time - after)

    def draw(time, picture, light):
        if time < after:
            return picture
        body, x = np.zeros((HEIGHT, WIDTH), np.uint8), round(at(time) * WIDTH)
        cv2.ellipse(body, (x, 230), (26, 85), 0, 0, 360, 1, -1)
        cv2.circle(body, (x, 130), 17, 1, -1)
        return np.where(body[..., None], light * np.float32(clothes), picture)

    draw.at = at
    return draw
