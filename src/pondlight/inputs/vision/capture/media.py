"""Reading videos and pictures as upright RGB frames, and refusing what is neither."""

import stat
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer
from PIL import Image, ImageSequence

from pondlight.core.errors import UserError
from pondlight.core.files import reading
from pondlight.core.messages import _
from pondlight.inputs.vision.capture.containers import promised_bytes
from pondlight.inputs.vision.capture.media_basics import (
    Frame,
    Length,
    check_size,
    cut_off,
    too_large,
)
from pondlight.inputs.vision.capture.pictures import frame_delay, is_animated, open_picture, upright
from pondlight.inputs.vision.capture.videos import (
    measure_video,
    open_video,
    video_frames,
    video_stream,
)


def check_header(path: Path) -> None:
    """Refuse, at once, a file that does not begin as a video or a picture."""
    with _opened(path):
        pass


def measure(path: Path) -> Length:
    """Return a file's length, having checked that all of it is there."""
    with _opened(path) as media:
        if isinstance(media, InputContainer):
            return measure_video(path, media)
        if not is_animated(media):
            upright(media)
            return Length()
        delays = [frame_delay(frame) for frame in ImageSequence.Iterator(media)]
        return Length(sum(delays) / 1000, len(delays))


def read_frames(path: Path) -> Iterator[Frame]:
    """Yield every frame, no larger than WORKING_SIDE, at rising times that start from 0."""
    with _opened(path) as media:
        if isinstance(media, InputContainer):
            yield from video_frames(path, media)
        elif is_animated(media):
            elapsed = 0.0
            for frame in ImageSequence.Iterator(media):
                yield elapsed / 1000, upright(frame.copy())
                elapsed += frame_delay(frame)
        else:
            yield 0.0, upright(media)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image | InputContainer]:
    _check_file(path)
    try:
        media = open_picture(path) or open_video(path)
        with media:
            if isinstance(media, Image.Image):
                check_size(path, *media.size)
            else:
                stream = video_stream(path, media)
                check_size(path, stream.width, stream.height)
            yield media
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large(path) from None
    # Pillow's decoders report bad data in all of these ways.
    except (av.FFmpegError, OSError, EOFError, ValueError, SyntaxError, IndexError, struct.error):
        raise cut_off(path) from None


def _check_file(path: Path) -> None:
    with reading(path):
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise UserError(
                _("{path} is a folder or a device. Give a video or a picture.").format(path=path)
            )
        if facts.st_size == 0:
            raise UserError(_("{path} is empty. Copy or save it again.").format(path=path))
        with path.open("rb") as file:
            if promised_bytes(file) > facts.st_size:
                raise cut_off(path)
