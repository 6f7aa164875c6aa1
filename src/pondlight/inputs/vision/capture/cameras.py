"""Finding and reading cameras. It loads OpenCV, so only the child process imports it.

Call it on the main thread. Only there does macOS ask for permission, and tell of a new camera.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence

import cv2
import numpy as np

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.inputs.vision.capture.camera_news import CameraOn, Cameras, Trouble
from pondlight.inputs.vision.capture.media_basics import Frame

# One backend a system, so that each camera is listed once.
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
SIZE = 640, 480  # every webcam gives this at its full frame rate
FROZEN = 3.0  # seconds of identical frames; a working sensor's noise never repeats
RETRY = 1.5  # seconds between tries at a camera that is missing or has failed


class NoCamera(UserError):
    pass


if sys.platform == "darwin":
    import AVFoundation as mac  # type: ignore[import-not-found]

    def _listed() -> list[tuple[int, str]]:
        """Number the cameras exactly as OpenCV does, since it cannot say which one it opened."""
        mac.NSRunLoop.currentRunLoop().runUntilDate_(mac.NSDate.date())  # brings news of plugs
        kinds = mac.AVMediaTypeVideo, mac.AVMediaTypeMuxed
        found = [it for kind in kinds for it in mac.AVCaptureDevice.devicesWithMediaType_(kind)]
        found.sort(key=lambda it: it.uniqueID())
        return [(index, str(it.localizedName())) for index, it in enumerate(found)]

else:
    from cv2_enumerate_cameras import enumerate_cameras

    def _listed() -> list[tuple[int, str]]:
        return sorted((it.index, it.name) for it in enumerate_cameras(BACKEND))


def connected() -> list[tuple[int, str]]:
    """Return each camera's index in OpenCV, and its name. Twins are told apart by a number."""
    cameras, count = [], Counter[str]()
    for index, name in _listed():
        count[name] += 1
        cameras.append((index, name if count[name] == 1 else f"{name} ({count[name]})"))
    return cameras


def choose(names: Sequence[str], wanted: str | None) -> list[int]:
    """Return the places in `names` of the cameras to try: by number, by part of a name, or all."""
    if not names:
        raise NoCamera(_("No camera was found."))
    text = (wanted or "").strip().casefold()
    if text.isdecimal() and int(text) < len(names):
        return [int(text)]
    matches = [place for place, name in enumerate(names) if text in name.casefold()]
    # A number such as 2 is a place in the list, and must not open a "C920".
    if not matches or (text.isdecimal() and len(text) == 1):
        choices = ", ".join(f'{place} "{name}"' for place, name in enumerate(names))
        raise UserError(
            _('There is no camera "{wanted}". Choose from: {choices}.').format(
                wanted=wanted, choices=choices
            )
        )
    return [place for place in matches if names[place].casefold() == text] or matches


class Webcam:
    """The camera that is `wanted`, or else the `favourite`, or else the first that works."""

    def __init__(
        self,
        wanted: str | None,
        favourite: str | None,
        send: Callable[[object], None],
        epoch: float,
        size: tuple[int, int] = SIZE,
    ) -> None:
        self._size = size
        self._wanted, self._favourite, self._send, self._epoch = wanted, favourite, send, epoch
        self._worked: str | None = None

    def frames(self) -> Iterator[Frame]:
        """Yield frames for ever. A camera that fails is reported, and opened again."""
        while True:
            try:
                fault = _(
                    "The camera would not start. Close other programs that use it, and allow "
                    "camera access in the system's settings."
                )
                for index, name in self._candidates():
                    fault = (yield from self._read(index, name)) or fault
                    if self._worked:
                        break
            except UserError as error:
                self._send(Trouble(str(error), no_camera=isinstance(error, NoCamera)))
            else:
                self._send(Trouble(fault))
            time.sleep(RETRY)

    def _candidates(self) -> list[tuple[int, str]]:
        cameras = connected()
        self._send(Cameras(tuple(name for _index, name in cameras)))
        if self._worked:  # its index may have changed, and no other camera may stand in for it
            if same := [camera for camera in cameras if camera[1] == self._worked]:
                return same
            raise UserError(_('The camera "{name}" is unplugged.').format(name=self._worked))
        chosen = [
            cameras[place] for place in choose([name for _index, name in cameras], self._wanted)
        ]
        return sorted(chosen, key=lambda camera: camera[1] != self._favourite)

    def _read(self, index: int, name: str) -> Generator[Frame, None, str]:
        """Yield each frame that differs from the last, and return why they ended, if any came."""
        capture, last, changed = cv2.VideoCapture(index, BACKEND), None, time.perf_counter()
        try:
            self._send(CameraOn(name if capture.isOpened() else None))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
            while (bgr := capture.read()[1]) is not None:
                now = time.perf_counter()
                if last is None:
                    changed = now
                elif not np.array_equal(bgr, last):
                    changed, self._worked = now, name
                    yield now - self._epoch, np.asarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))
                elif now - changed > FROZEN:
                    return _(
                        'The picture from "{name}" is frozen or blank. Uncover the lens.'
                    ).format(name=name)
                last = bgr
        finally:
            capture.release()
            self._send(CameraOn(None))
        return (
            ""
            if last is None
            else _('The camera "{name}" stopped. Check its cable.').format(name=name)
        )
