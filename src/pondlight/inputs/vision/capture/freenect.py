"""The part of libfreenect's C interface that we use, as libfreenect.h declares it."""

import ctypes
import os
from ctypes import POINTER, c_int, c_int8, c_int16, c_int32, c_uint32, c_void_p
from ctypes.util import find_library
from typing import Any

from pondlight.core.errors import UserError
from pondlight.core.files import typed_path
from pondlight.core.messages import _

DEVICE_CAMERA = 2  # libfreenect cannot open the motor of later models without their firmware
RESOLUTION_MEDIUM = 1
VIDEO_RGB = 0
DEPTH_11BIT, DEPTH_REGISTERED = 0, 4


class FrameMode(ctypes.Structure):
    _fields_ = (
        ("reserved", c_uint32),
        ("resolution", c_int),
        ("format", c_int32),
        ("bytes", c_int32),
        ("width", c_int16),
        ("height", c_int16),
        ("data_bits_per_pixel", c_int8),
        ("padding_bits_per_pixel", c_int8),
        ("framerate", c_int8),
        ("is_valid", c_int8),
    )


FrameCallback = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_uint32)  # device, pixels, time stamp

FUNCTIONS: dict[str, tuple[Any, ...]] = {  # the result, then the arguments
    "freenect_init": (c_int, POINTER(c_void_p), c_void_p),
    "freenect_shutdown": (c_int, c_void_p),
    "freenect_select_subdevices": (None, c_void_p, c_int),
    "freenect_num_devices": (c_int, c_void_p),
    "freenect_open_device": (c_int, c_void_p, POINTER(c_void_p), c_int),
    "freenect_get_depth_mode_count": (c_int,),
    "freenect_get_depth_mode": (FrameMode, c_int),
    "freenect_find_video_mode": (FrameMode, c_int, c_int),
    "freenect_set_depth_mode": (c_int, c_void_p, FrameMode),
    "freenect_set_video_mode": (c_int, c_void_p, FrameMode),
    "freenect_set_depth_callback": (None, c_void_p, FrameCallback),
    "freenect_set_video_callback": (None, c_void_p, FrameCallback),
    "freenect_start_depth": (c_int, c_void_p),
    "freenect_start_video": (c_int, c_void_p),
    "freenect_process_events": (c_int, c_void_p),
}


def load() -> ctypes.CDLL:
    named = os.environ.get("PONDLIGHT_FREENECT")
    file = str(typed_path(named).absolute()) if named else find_library("freenect")
    if not file:
        raise UserError(
            _(
                "A Kinect needs libfreenect, which was not found. "
                "Install it, or name its file in PONDLIGHT_FREENECT."
            )
        )
    try:
        library = ctypes.CDLL(file)
        for name, (result, *arguments) in FUNCTIONS.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError):
        raise UserError(
            _(
                "{file} cannot be loaded as libfreenect. "
                "Install libfreenect, or name its file in PONDLIGHT_FREENECT."
            ).format(file=file)
        ) from None
    return library
