"""Writes frames as a picture, a GIF or an MP4."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
BT709 = 1


def write_png(path: Path, frames: Iterable[Pixels], rate: int) -> None:
    *_, last = frames
    Image.fromarray(last).save(path, "PNG")


def write_gif(path: Path, frames: Iterable[Pixels], rate: int) -> None:
    pictures = (Image.fromarray(frame).quantize(255) for frame in frames)
    next(pictures).save(
        path, "GIF", save_all=True, append_images=pictures, duration=1000 // rate, loop=0
    )


def write_mp4(path: Path, frames: Iterable[Pixels], rate: int) -> None:
    """H.264 in 4:2:0 with its index first, which is what browsers play."""
    import av

    with av.open(f"file:{path}", "w", "mp4", options={"movflags": "+faststart"}) as film:
        stream = film.add_stream("libx264", rate, {"crf": "19", "preset": "veryfast"})
        codec = stream.codec_context
        codec.pix_fmt = "yuv420p"
        # Untagged, a player guesses the colours and shifts them.
        codec.colorspace = codec.color_primaries = codec.color_trc = codec.color_range = BT709
        for number, pixels in enumerate(frames):
            if not number:
                codec.height, codec.width = pixels.shape[:2]
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(
                format="yuv420p", dst_colorspace="itu709", dst_color_range="MPEG"
            )
            frame.pts, frame.time_base = number, Fraction(1, rate)
            film.mux(stream.encode(frame))
        film.mux(stream.encode())


# Each kind of file's writer, and its frames a second. A PNG holds only the last frame.
FORMATS = {".png": (write_png, 0), ".gif": (write_gif, 20), ".mp4": (write_mp4, 30)}
