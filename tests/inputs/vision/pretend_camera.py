"""The child's camera job, with a dead camera listed first and a video behind the others.

PRETEND_CAMERA names the video. PRETEND_FAULT names a file, whose text is the desk camera's fault.
"""

import os
import time
from pathlib import Path

from pondlight.inputs.vision.worker import jobs

track_camera = jobs.track_camera
CAMERAS = [(0, "Busy camera"), (2, "Desk Webcam"), (4, "Ceiling camera")]


def install(monkeypatch, video, folder):
    """Put it in the real job's place, and return the file of faults."""
    fault = folder / "fault"
    fault.write_text("")
    monkeypatch.setattr(jobs, "track_camera", track_pretend_camera)
    monkeypatch.setenv("PRETEND_CAMERA", str(video))
    monkeypatch.setenv("PRETEND_FAULT", str(fault))
    return fault


def track_pretend_camera(link, *arguments):
    import cv2

    from pondlight.inputs.vision.capture import cameras

    real, fault = cv2.VideoCapture, Path(os.environ["PRETEND_FAULT"]).read_text

    class Capture:
        def __init__(self, index, backend):
            while fault() == "slow":
                time.sleep(0.02)
            self._video = real(os.environ["PRETEND_CAMERA"]) if index else real()
            self._last = False, None

        def read(self):
            time.sleep(1 / 20)
            if fault() == "blocks":
                time.sleep(3600)
            if fault() == "unplugged":
                return False, None
            if fault() != "frozen" or not self._last[0]:
                self._last = self._video.read()
            if not self._last[0] and self._video.isOpened():
                self._video = real(os.environ["PRETEND_CAMERA"])
                self._last = self._video.read()
            return self._last

        def __getattr__(self, name):
            return getattr(self._video, name)

    cv2.VideoCapture = Capture
    cameras.connected = lambda: [c for c in CAMERAS if c[0] != 2 or fault() != "unplugged"]
    cameras.FROZEN, cameras.RETRY = 0.5, 0.1
    track_camera(link, *arguments)
