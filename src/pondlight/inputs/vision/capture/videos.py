"""Reading videos with FFmpeg, and checking that all of one is there."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from numpy.typing import NDArray

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.inputs.vision import WORKING_SIDE
from pondlight.inputs.vision.capture.containers import ends_early
from pondlight.inputs.vision.capture.media_basics import (
    Frame,
    Length,
    check_size,
    cut_off,
)
from pondlight.inputs.vision.capture.tone_mapping import is_hdr, tone_mapped

# FFmpeg would also play text as a film, and follow a playlist to other files or to the network.
VIDEOS = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,mxf,dv,nut,ivf,yuv4mpegpipe,h264,hevc"
STREAMS = ("mpegts", "mpeg", "nut", "ivf", "h264", "hevc")  # which never state their size
INDEXED = ("mov", "avi")  # which state the size of each packet, so FFmpeg can tell a short one
LONGEST_ENDING = 600  # frames that are decoded to check a stream's end
SOUNDS = "wav,mp3,flac,aac,aiff"  # opened only so that the message can name the cause


def open_video(path: Path) -> InputContainer:
    limits = {"format_whitelist": f"{VIDEOS},{SOUNDS}", "protocol_whitelist": "file"}
    try:
        # The prefix keeps a name with a colon from being read as an address.
        return av.open(f"file:{path}", container_options=limits, metadata_errors="replace")
    except av.FFmpegError:
        raise UserError(
            _(
                "{path} is not a video or a picture, or it is cut off. "
                "Give a file such as an MP4, a MOV, a JPEG or a PNG."
            ).format(path=path)
        ) from None


def video_stream(path: Path, video: InputContainer) -> av.VideoStream:
    for stream in video.streams.video:
        if stream.disposition & Disposition.attached_pic:  # an album's cover
            continue
        if stream.codec_context is None:
            raise UserError(
                _("{path} is in a video format that cannot be read. Save it as an MP4.").format(
                    path=path
                )
            )
        return stream
    if video.streams.audio:
        raise UserError(
            _("{path} has sound but no picture. Give a video or a picture.").format(path=path)
        )
    raise cut_off(path)


def _frame_seconds(stream: av.VideoStream) -> float:
    return 1 / float(stream.guessed_rate or stream.average_rate or 30)


def measure_video(path: Path, video: InputContainer) -> Length:
    """Walk through the packets without decoding them."""
    stream = video_stream(path, video)
    usual, index = _frame_seconds(stream), stream.index_entries
    if len(index) and index[-1].pos + index[-1].size > path.stat().st_size:
        raise cut_off(path)
    frames, first, last, longest = 0, np.inf, -np.inf, 0.0
    ending: list[av.Packet[Any]] = []  # from the last key frame on
    for packet in video.demux():
        if not packet.size or packet.is_discard:
            continue
        if packet.is_corrupt and video.format.name.startswith(INDEXED):
            raise cut_off(path)
        ours = packet.stream.index == stream.index
        frames += ours
        if ours and packet.is_keyframe:
            ending = [packet]
        elif ours and ending:
            ending = [*ending, packet] if len(ending) < LONGEST_ENDING else []
        stamp = packet.dts if packet.pts is None else packet.pts
        if stamp is not None and packet.time_base:
            start = float(stamp * packet.time_base)
            end = start + (float((packet.duration or 0) * packet.time_base) or usual)
            longest = max(longest, end)
            if ours:
                first, last = min(first, start), max(last, end)
    # A download that stopped can leave a file of the full size whose end is blank.
    stated = video.format.name in ("matroska,webm", "flv")  # the others' durations may be guesses
    promised = (video.duration or 0) / av.time_base if stated else 0
    if not frames or longest < promised - max(1.0, 2 * (last - first) / frames):
        raise cut_off(path)
    seconds, notice = round(last - first if last > first else frames * usual, 6), ""
    with path.open("rb") as file:
        streamed = video.format.name in STREAMS
        if ends_early(file, video.format.name) or (streamed and not _decodes(stream, ending)):
            notice = _(
                "{path} is cut off in the middle of a frame. "
                "Only its first {seconds:.1f} s are used. If it should be longer, copy it again."
            ).format(path=path, seconds=seconds)
    return Length(seconds, frames, notice)


def _decodes(stream: av.VideoStream, packets: "list[av.Packet[Any]]") -> bool:
    """Say whether a stream's last packets are whole, which only its decoder can tell."""
    codec = stream.codec_context
    codec.thread_count = 1
    try:
        frames = (frame for packet in (*packets, None) for frame in codec.decode(packet))
        return not any(it.is_corrupt for it in packets[-1:]) and not any(
            it.is_corrupt for it in frames
        )
    except av.FFmpegError:
        return False


def video_frames(path: Path, video: InputContainer) -> Iterator[Frame]:
    stream = video_stream(path, video)
    stream.codec_context.thread_count = 1
    stretch = float(stream.sample_aspect_ratio or 1)
    usual = _frame_seconds(stream)
    scaler = av.video.reformatter.VideoReformatter()
    start, time, matrix = None, -usual, None
    for frame in _decoded(video, stream):
        check_size(path, frame.width, frame.height)
        if start is None:
            start, matrix = frame.time or 0.0, _display_matrix(frame)
        stamp = None if frame.time is None else round(frame.time - start, 6)
        time = stamp if stamp is not None and stamp > time else time + usual
        scale = min(1.0, WORKING_SIDE / max(frame.width * stretch, frame.height))
        width = max(round(frame.width * stretch * scale), 1)
        height = max(round(frame.height * scale), 1)
        if is_hdr(frame):
            small = tone_mapped(frame, width, height)
        else:
            small = scaler.reformat(frame, width, height, "rgb24", interpolation="AREA", threads=1)
        yield time, _turned(np.asarray(small.to_ndarray(), dtype=np.uint8), matrix)
    if start is None:
        raise cut_off(path)


def _decoded(video: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    """A stream's last packet may be cut short, which `measure` has told of. No other may fail."""
    failure = None
    for packet in video.demux(stream):
        if failure and packet.size:
            raise failure
        try:
            yield from packet.decode()
        except av.FFmpegError as error:
            if video.format.name not in STREAMS:
                raise
            failure = error


def _display_matrix(frame: av.VideoFrame) -> NDArray[np.int32] | None:
    """Return how a phone asks for its video to be turned or flipped."""
    tag = frame.side_data.get("DISPLAYMATRIX")
    return None if tag is None else np.frombuffer(bytes(tag), np.int32).reshape(3, 3)[:2, :2]


def _turned(rgb: NDArray[np.uint8], matrix: NDArray[np.int32] | None) -> NDArray[np.uint8]:
    if matrix is None:
        return rgb
    (a, b), (c, d) = matrix.tolist()
    across, down = a, d
    if abs(b) > abs(a):
        rgb, across, down = rgb.transpose(1, 0, 2), c, b
    return np.ascontiguousarray(rgb[:: -1 if down < 0 else 1, :: -1 if across < 0 else 1])
