"""The set-up screen on real GL, with a video standing in for the camera."""

import time
from contextlib import closing

import numpy as np
import pytest
from inputs.vision.pretend_camera import install

from pondlight.app.screens.camera_advice import advise
from pondlight.app.screens.camera_setup import CameraSetup
from pondlight.core.inputs import Mouth, Person, Sighting
from pondlight.inputs.camera import Camera
from pondlight.inputs.source import Status
from pondlight.inputs.vision.worker.jobs import TrackedFrame
from pondlight.ui.canvas import Canvas


def test_the_picture_shows_only_here_and_the_choices_are_kept(gpu, footage, monkeypatch, tmp_path):
    install(monkeypatch, footage / "hands" / "walk.mkv", tmp_path)
    canvas, target = Canvas(gpu), gpu.layer((320, 180))

    def until(condition):
        for _ in range(1200):
            if screen:
                canvas.begin(target)
                screen.draw(canvas)
            if condition():
                return
            time.sleep(0.05)
        pytest.fail("it never happened")

    def press(label):
        screen.menu.focus = [item.label for item in screen.menu.items].index(label)
        screen.menu.move("accept")

    def mouth_x():
        people = camera.seen.sighting.people if camera.seen else ()
        return next((person.mouth.x for person in people if person.mouth), np.nan)

    with closing(Camera(None, ["faces"], on=False)) as camera:
        screen = CameraSetup(camera, back=lambda: None)
        until(lambda: screen.advice.heading == "The camera is off")
        unlit = target.read()[40:120, 60:160].mean()
        press("Turn it on")
        until(lambda: screen.advice.well and mouth_x() > 0.51)
        assert target.read()[40:120, 60:160].mean() > unlit + 40
        press("Camera")
        until(lambda: camera.name == "Ceiling camera" and camera.seen)
        press("Mirror")
        until(lambda: mouth_x() < 0.49)
        press("Rotation")
        press("Look for")
        until(lambda: camera.seen.sighting.aspect == 0.75 and not camera.seen.sighting.people)
        screen.close()
        screen = None
        until(lambda: camera.seen.picture is None)
    with closing(Camera(None, ["faces"], on=True)) as camera:
        until(lambda: camera.seen)
        assert (camera.name, camera.seen.sighting.aspect) == ("Ceiling camera", 0.75)
        assert (camera.mounting.mirror, camera.mounting.mode) == (False, "silhouettes")
        assert camera.seen.picture is None


@pytest.mark.parametrize(
    ("light", "mouth", "heading"),
    [
        (20, 0.05, "It is too dark"),
        (150, None, "Face the camera"),
        (150, 0.3, "Step back"),
        (150, 0.01, "Come closer"),
        (150, 0.05, "All set"),
    ],
)
def test_the_advice_fits_the_picture(light, mouth, heading):
    people = (Person(1, Mouth(0.5, 0.5, mouth)),) if mouth else ()
    seen = TrackedFrame(Sighting(0, 1, people), 0, np.full((16, 16, 4), light, np.uint8))
    assert advise(Status(), seen, ["faces"]).heading == heading
