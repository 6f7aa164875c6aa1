"""FFmpeg, listening on loopback as a media server would."""

import threading
from contextlib import contextmanager, suppress

import av


@contextmanager
def receiving(address):
    """Yield a list that the decoded frames are added to."""
    frames, stopping = [], threading.Event()
    options = {"analyzeduration": "1", "probesize": "32", "overrun_nonfatal": "1"}
    options |= (
        {"rtsp_flags": "listen", "listen_timeout": "1"}
        if address.startswith("rtsp")
        else {"localaddr": "127.0.0.1"}
    )

    def receive():
        while not stopping.is_set():
            with (
                suppress(av.FFmpegError, IndexError),
                av.open(address, options=options, timeout=1) as stream,
            ):
                for packet in stream.demux(video=0):
                    if stopping.is_set():
                        return
                    with suppress(av.InvalidDataError):  # it began between key frames
                        frames.extend(packet.decode())

    (thread := threading.Thread(target=receive)).start()
    try:
        yield frames
    finally:
        stopping.set()
        thread.join()


def newest(frames):
    return frames[-1].to_ndarray(format="rgb24", src_colorspace="itu709").astype(int)
