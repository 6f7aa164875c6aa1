"""The child's camera job, with a dead camera listed first and a video behind the second."""

import os
import time

from pondlight.inputs.vision.jobs import track_camera


def track_pretend_camera(send, wanted, find, models):
    import cv2

    from pondlight.inputs.vision import cameras

    real = cv2.VideoCapture

    class Capture:
        def __init__(self, index, backend):
            self._video = real(os.environ["PRETEND_CAMERA"]) if index == 2 else real()

        def read(self):
            time.sleep(1 / 30)
            return self._video.read()

        def __getattr__(self, name):
            return getattr(self._video, name)

    cv2.VideoCapture = Capture
    cameras.connected = lambda: [(0, "Busy camera"), (2, "Desk Webcam")]
    track_camera(send, wanted, find, models)
