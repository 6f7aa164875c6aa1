"""A camera that faces our own screen, and that nobody has lined up."""

from contextlib import closing
from functools import cache

import cv2
import numpy as np
import pytest
from helpers import standing, start, wait_for
from inputs.vision.clips import write_video
from inputs.vision.pretend_camera import install

from pondlight.app.window.app import App
from pondlight.app.window.display import Display
from pondlight.core.inputs import Hand, Inputs, Person
from pondlight.gfx import context
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.view import Painter
from pondlight.inputs.camera import Camera
from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.tracking.projection import Projection
from pondlight.inputs.vision.tracking.tracker import Tracker
from pondlight.inputs.vision.worker.projected_frames import SIZE

# The screen's corners in the camera's pixels, its brightness, and the room's light on it.
TV = [[10, 5], [758, 8], [755, 425], [12, 428]], 1.0, 0.0
FROM_THE_SIDE = [[120, 10], [560, 80], [555, 330], [125, 410]], 1.3, 0.05
MIRRORED_AND_PALE = [[700, 30], [90, 45], [100, 390], [690, 380]], 0.6, 0.35
NEAR_AND_DIM = [[-150, -70], [900, -50], [880, 520], [-130, 500]], 0.5, 0.15
HANDS = Person(1, hands=(Hand(0.4, 0.55, id=1), Hand(0.65, 0.5, id=2)))
PLAYERS = {"koi": [standing(n, n / 4) for n in (1, 2, 3)], "odd-one-out": [], "tank": [HANDS]}


@pytest.fixture(scope="module")
def room(footage):
    return next(read_frames(footage / "bodies/one-by-one-person-detection.mp4"))[1]


@cache
def shown(name):
    """A few frames of a scene, a fifteenth of a second apart."""
    session, frames = start(name, bots=2 * (name == "odd-one-out")), []
    with context.offscreen((64, 64)), Gpu() as gpu:
        target = gpu.layer((640, 360))
        with Painter(session.config.scene, session.world) as painter:
            for step in range(-90, 24):
                painter.observe(session.step(Inputs(people=tuple(PLAYERS[name]))))
                if step >= 0 and step % 4 == 0:
                    painter.draw(target)
                    frames.append(target.read())
    return frames


def filmed(picture, room, corners, gain, ambient):
    down, across = picture.shape[:2]
    whole = np.float32([[0, 0], [across, 0], [across, down], [0, down]])
    matrix = cv2.getPerspectiveTransform(whole, np.float32(corners))
    light = np.dstack([picture * np.float32(gain) + ambient * room[0, 0], np.ones((down, across))])
    light = cv2.warpPerspective(light, matrix, room.shape[1::-1])
    seen = cv2.GaussianBlur(light[..., :3] + room * (1 - light[..., 3:]), (0, 0), 0.8)
    return (seen + np.random.default_rng(1).normal(0, 3, room.shape)).clip(0, 255).astype(np.uint8)


def sightings(tracker, pictures, frames=None):
    """The camera is a frame late."""
    small = np.array([cv2.resize(it, SIZE, interpolation=cv2.INTER_AREA) for it in frames or ()])
    return [
        tracker.track(it, n / 15, Projection(None, small[: n + 2]) if frames else None).people
        for n, it in enumerate(pictures)
    ]


@pytest.mark.parametrize(
    ("scene", "find", "view"),
    [
        ("koi", "bodies", NEAR_AND_DIM),
        ("odd-one-out", "bodies", FROM_THE_SIDE),
        ("odd-one-out", "bodies", MIRRORED_AND_PALE),
        ("tank", "hands", TV),
    ],
)
def test_nothing_that_we_draw_is_a_person(bodypix, room, scene, find, view):
    pictures = [filmed(it, room, *view) for it in shown(scene)[:-1]]
    assert any(sightings(Tracker(find), pictures))
    assert not any(sightings(Tracker(find), pictures, shown(scene)))


def test_someone_in_front_of_our_figures_is_found_and_has_the_only_lane(bodypix, room, walk):
    frames = shown("odd-one-out")
    pictures = [filmed(it, room, *TV) for it in frames[:-1]]
    for picture, visitor in zip(pictures, walk, strict=False):
        picture[190:, 40:200] = cv2.resize(visitor[:, 160:480], (160, 242))
    for (person,) in sightings(Tracker("bodies", lanes=1), pictures, frames):
        assert 1 - person.joints["nose"][0] == pytest.approx(120 / 768, abs=0.04)


def test_a_camera_that_faces_away_sees_no_screen(bodypix, walk):
    tracker = Tracker("bodies")
    assert all(len(it) == 1 for it in sightings(tracker, walk[:5], shown("koi")))
    assert not tracker.sees_screen


def test_the_window_hands_its_picture_to_the_camera(bodypix, window, room, monkeypatch, tmp_path):
    def draws_until(wanted):
        wait_for(lambda: app.frame(0) or (camera.seen and wanted(camera.seen.sighting.people)))

    config = start("odd-one-out", bots=2).config
    with closing(Display(window)) as display, closing(Camera(None, (), on=False)) as camera:
        config.sources, config.quiet = [camera], True
        with closing(App(config, display)) as app:
            app.draw(0)
            picture = filmed(display.target.read(), room, *TV)
            video = write_video(
                tmp_path / "wall.mp4", [np.roll(picture, n % 2, 1) for n in range(40)]
            )
            install(monkeypatch, video, tmp_path)
            camera.switch()
            wait_for(lambda: camera.seen and camera.seen.sighting.people)  # while it draws nothing
            draws_until(lambda people: not people)
            camera.ask(preview=True)  # a screen that shows the room must not empty it
            draws_until(bool)
