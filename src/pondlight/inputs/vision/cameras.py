"""Finding and reading cameras. It loads OpenCV, so only the child process imports it."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from pondlight.core.errors import UserError
from pondlight.inputs.vision.media import Frame

# One backend a system, so that each camera is listed once.
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
SIZE = 640, 480  # every webcam gives this at its full frame rate


def connected() -> list[tuple[int, str]]:
    """Return each camera's index in OpenCV, and its name."""
    return sorted((camera.index, camera.name) for camera in enumerate_cameras(BACKEND))


def choose(names: Sequence[str], wanted: str | None) -> list[int]:
    """Return the places in `names` of the cameras to try: by number, by part of a name, or all."""
    if not names:
        raise UserError("No camera was found.")
    text = (wanted or "").strip().casefold()
    if text.isdecimal() and int(text) < len(names):
        return [int(text)]
    matches = [place for place, name in enumerate(names) if text in name.casefold()]
    # A number such as 2 is a place in the list, and must not open a "C920".
    if not matches or (text.isdecimal() and len(text) == 1):
        choices = ", ".join(f'{place} "{name}"' for place, name in enumerate(names))
        raise UserError(f'There is no camera "{wanted}". Choose from: {choices}.')
    return [place for place in matches if names[place].casefold() == text] or matches


def camera_frames(wanted: str | None, announce: Callable[[bool], None]) -> Iterator[Frame]:
    """Yield frames from the first such camera that works, announcing when one is on and off."""
    cameras = connected()
    for place in choose([name for _, name in cameras], wanted):
        index, name = cameras[place]
        capture, start = cv2.VideoCapture(index, BACKEND), None
        try:
            announce(capture.isOpened())
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
            while (bgr := capture.read()[1]) is not None:
                now = time.perf_counter()
                start = now if start is None else start
                yield now - start, np.asarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))
        finally:
            capture.release()
            announce(False)
        if start is not None:
            raise UserError(f'The camera "{name}" stopped. Check its cable.')
    raise UserError(
        "The camera would not start. Close other programs that use it, "
        "and allow camera access in the system's settings."
    )
