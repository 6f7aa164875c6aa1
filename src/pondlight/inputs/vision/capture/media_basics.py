"""What pictures and videos share: a frame, a length, and the reasons for refusing a file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pondlight.core.errors import UserError
from pondlight.core.messages import _

Frame = tuple[float, NDArray[np.uint8]]  # seconds from the start, and the picture
MAX_PIXELS = 70_000_000  # a 64-megapixel phone's photo fits, and so does 8K video


@dataclass(frozen=True, slots=True)
class Length:
    """Both are None for a picture."""

    seconds: float | None = None
    frames: int | None = None
    notice: str = ""  # for a stream that can be played, but ends in the middle of a frame


def check_size(path: Path, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise too_large(path)


def too_large(path: Path) -> UserError:
    limit = MAX_PIXELS // 1_000_000
    return UserError(
        _("{path} is over the limit of {limit} megapixels. Save a smaller copy.").format(
            path=path, limit=limit
        )
    )


def cut_off(path: Path) -> UserError:
    return UserError(_("{path} is cut off or damaged. Copy or save it again.").format(path=path))
