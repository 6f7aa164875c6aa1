"""Making the files that users bring, out of the public footage."""

from fractions import Fraction

import av
import numpy as np


def write_video(
    path,
    frames,
    *,
    times=None,
    codec="libx264",
    pixels="yuv420p",
    sound=0.0,
    prepare=None,
    **container,
):
    """Encode RGB frames at 30 a second, or at `times`, with `sound` seconds of silence."""
    with av.open(f"file:{path}", "w", **container) as video:
        options = {"preset": "ultrafast", "crf": "16"} if codec.startswith("libx26") else {}
        if codec == "libx265":
            options["x265-params"] = "log-level=none"
        stream = video.add_stream(codec, rate=30, options=options)
        stream.height, stream.width = frames[0].shape[:2]
        stream.pix_fmt = pixels
        if times is not None:
            stream.codec_context.time_base = Fraction(1, 1000)
        if prepare:
            prepare(stream)
        if sound:
            add_silence(video, sound)
        for number, rgb in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), format="rgb24")
            if times is not None:
                frame.pts, frame.time_base = round(times[number] * 1000), Fraction(1, 1000)
            video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return path


def add_silence(container, seconds, codec="aac"):
    stream = container.add_stream(codec, rate=16000, layout="mono")
    samples = np.zeros((1, int(seconds * 16000)), np.float32)
    frame = av.AudioFrame.from_ndarray(samples, format="fltp", layout="mono")
    frame.sample_rate, frame.pts = 16000, 0
    container.mux(stream.encode(frame))
    container.mux(stream.encode())


def mouths(sighting):
    return [person.mouth for person in sighting.people if person.mouth]


def hands(sighting):
    return [hand for person in sighting.people for hand in person.hands]


def play(tracker, frames):
    return [tracker.track(rgb, number / 30) for number, rgb in enumerate(frames)]
