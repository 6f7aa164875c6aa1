"""Reading a Kinect 1's colour and depth, through libfreenect."""

import ctypes
import time
from collections.abc import Callable, Iterator
from ctypes import byref, c_void_p

import numpy as np
from numpy.typing import NDArray

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.inputs.vision.capture import freenect
from pondlight.inputs.vision.capture.camera_news import CameraOn, Trouble

DepthFrame = tuple[float, NDArray[np.uint8], NDArray[np.float32]]  # seconds, colour and metres

RETRY = 1.5  # seconds between looks for a library or a Kinect that is missing
COLOUR_WAIT = 0.25  # seconds with no colour picture, after which depth goes on without it
FARTHEST = 10.0  # metres; libfreenect's own limit


def _metres(depth_format: int) -> NDArray[np.float32]:
    """Return the depth that each 16-bit reading stands for, or 0 where it stands for none."""
    readings = np.arange(2**16)
    if depth_format == freenect.DEPTH_REGISTERED:
        metres = readings / 1000
    else:  # the OpenKinect project's fit
        metres = 1 / (3.3309495161 - 0.0030711016 * readings)
    return np.where((metres > 0) & (metres <= FARTHEST), metres, 0).astype(np.float32)


class Kinect:
    """The first Kinect that is plugged in. It is released when its process ends."""

    def __init__(self, name: str, send: Callable[[object], None], epoch: float) -> None:
        self._name, self._send, self._epoch = name, send, epoch
        self._context = c_void_p()
        self._rgb: NDArray[np.uint8] | None = None
        self._depth: NDArray[np.float32] | None = None
        # C keeps only their addresses, so they must live as long as we do.
        self._callbacks = tuple(map(freenect.FrameCallback, (self._take_rgb, self._take_depth)))

    def frames(self) -> Iterator[DepthFrame]:
        """Wait for a Kinect, and yield its frames. When they stop, raise UserError.

        Closing a device that was pulled out can hang, so a new process opens it again.
        """
        library = self._wait()
        self._send(CameraOn(self._name))
        coloured = time.perf_counter()
        while library.freenect_process_events(self._context) >= 0:
            now, rgb, depth = time.perf_counter(), self._rgb, self._depth
            if depth is None or (rgb is None and now - coloured < COLOUR_WAIT):
                continue
            if rgb is None:
                rgb = np.zeros((*depth.shape, 3), np.uint8)
            else:
                coloured = now
            self._rgb = self._depth = None
            yield now - self._epoch, rgb, depth
        raise UserError(_("The Kinect stopped. Check its cable and its power supply."))

    def _wait(self) -> ctypes.CDLL:
        while True:
            try:
                self._open(library := freenect.load())
                return library
            except UserError as error:
                self._send(Trouble(str(error)))
            time.sleep(RETRY)

    def _open(self, library: ctypes.CDLL) -> None:
        missing = _("No Kinect was found. Plug in a Kinect 1, and its power supply.")
        if library.freenect_init(byref(self._context), None) < 0:  # there is no USB at all
            raise UserError(missing)
        library.freenect_select_subdevices(self._context, freenect.DEVICE_CAMERA)
        found = library.freenect_num_devices(self._context) > 0
        if not (found and self._start(library)):
            library.freenect_shutdown(self._context)
            busy = _(
                "The Kinect would not start. Check its power supply, close other programs that "
                "use it, and allow this user to use its USB device."
            )
            raise UserError(busy if found else missing)

    def _start(self, library: ctypes.CDLL) -> bool:
        device = c_void_p()
        if library.freenect_open_device(self._context, byref(device), 0) < 0:
            return False
        # The two lenses see different views. Registered depth is lined up with the colour picture,
        # by the Kinect's own factory figures. The replay library has only raw depth, and aborts if
        # asked for more, so the modes are listed first.
        listed = map(
            library.freenect_get_depth_mode, range(library.freenect_get_depth_mode_count())
        )
        modes = {mode.format: mode for mode in listed}
        self._depth_mode = modes.get(freenect.DEPTH_REGISTERED) or modes[freenect.DEPTH_11BIT]
        self._metres = _metres(self._depth_mode.format)
        self._rgb_mode = library.freenect_find_video_mode(
            freenect.RESOLUTION_MEDIUM, freenect.VIDEO_RGB
        )
        library.freenect_set_video_callback(device, self._callbacks[0])
        library.freenect_set_depth_callback(device, self._callbacks[1])
        return bool(
            library.freenect_set_depth_mode(device, self._depth_mode) >= 0
            and library.freenect_set_video_mode(device, self._rgb_mode) >= 0
            and library.freenect_start_depth(device) >= 0
            and library.freenect_start_video(device) >= 0
        )

    def _take_rgb(self, _device: int, pixels: int, _stamp: int) -> None:
        mode = self._rgb_mode
        copy = np.frombuffer(ctypes.string_at(pixels, mode.bytes), np.uint8)
        self._rgb = copy.reshape(mode.height, mode.width, 3)

    def _take_depth(self, _device: int, pixels: int, _stamp: int) -> None:
        mode = self._depth_mode
        copy = np.frombuffer(ctypes.string_at(pixels, mode.bytes), np.uint16)
        self._depth = self._metres.take(copy).reshape(mode.height, mode.width)
