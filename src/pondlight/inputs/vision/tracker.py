"""The public tracker: pictures in, people out."""

import math
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from pondlight.core.inputs import Sighting
from pondlight.inputs.vision import FINDABLE, WORKING_SIDE, check_find
from pondlight.inputs.vision.following import Follower
from pondlight.inputs.vision.models import fetch_models
from pondlight.inputs.vision.networks import Pixels, Region
from pondlight.inputs.vision.parts import Face, FaceFinder, HandFinder
from pondlight.inputs.vision.people import Crowd

FACE_MEMORY = 1.0  # seconds for which a hidden face keeps its person
HAND_HOLD = 0.5  # seconds for which a lost hand stays where it was last seen

WELL_LIT = 0.55  # a picture is lifted until its brightest tenth begins here
MOST_GAIN = 16.0  # past this there is only noise to lift


class Tracker:
    """Finds up to four faces and four hands in the frames of one camera or video.

    It runs in the calling process. The models are fetched first if they are missing, unless
    `models` names the folder that holds them.
    """

    def __init__(self, find: Iterable[str] = FINDABLE, *, models: Path | None = None) -> None:
        find = check_find(find)
        models = models or fetch_models()
        self._faces = Follower(FaceFinder(models), FACE_MEMORY) if "faces" in find else None
        self._hands = Follower(HandFinder(models), HAND_HOLD) if "hands" in find else None
        self._crowd = Crowd()
        self._time = -math.inf
        self._shape: tuple[int, ...] = ()

    def track(self, rgb: Pixels, time: float) -> Sighting:
        """Return the people in a frame, given as the camera saw it, `time` seconds in.

        Their coordinates run from 0 to 1 over the frame, mirrored.
        """
        if rgb.dtype != np.uint8 or rgb.ndim != 3 or rgb.shape[2] != 3 or not rgb.size:
            raise ValueError(
                f"A frame must be uint8, height x width x 3, not {rgb.dtype} {rgb.shape}."
            )
        time = float(time)
        if not math.isfinite(time):
            raise ValueError(f"A frame's time must be a number of seconds, not {time}.")
        if time <= self._time or rgb.shape != self._shape:
            self.forget()
        self._time, self._shape = time, rgb.shape

        frame = _lifted(_reduced(rgb))
        height, width = frame.shape[:2]
        windows = _windows(width, height)
        if self._faces:
            self._faces.follow(frame, time, windows)
        faces = self._faces.tracks if self._faces else []
        if self._hands:
            bodies = [_body(face.part, windows[0]) for face in faces if not face.lost]
            self._hands.follow(frame, time, [*bodies, windows[0]] if bodies else windows)
        self._crowd.update(faces, self._hands.tracks if self._hands else [], time)
        return Sighting(time, rgb.shape[1] / rgb.shape[0], self._crowd.people(width, height))

    def forget(self) -> None:
        """Start afresh, as after a cut. Whoever is seen next gets a new id."""
        for follower in (self._faces, self._hands):
            if follower:
                follower.forget()


def _reduced(rgb: Pixels) -> Pixels:
    height, width = rgb.shape[:2]
    scale = WORKING_SIDE / max(width, height)
    if scale >= 1:
        return np.ascontiguousarray(rgb)
    size = math.ceil(width * scale), math.ceil(height * scale)
    return np.asarray(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA))


def _lifted(rgb: Pixels) -> Pixels:
    """Brighten a dark picture, along a curve that burns out no lamp or window."""
    light = max(float(np.percentile(rgb[::16, ::16].max(axis=2), 90)), 1.0) / 255
    if light >= WELL_LIT:
        return rgb
    gain = min(WELL_LIT * (1 - light) / (light * (1 - WELL_LIT)), MOST_GAIN)
    levels = np.linspace(0, 1, 256)
    curve = 255 * gain * levels / (1 + (gain - 1) * levels)
    return np.asarray(cv2.LUT(rgb, curve.round().astype(np.uint8)))


def _windows(width: int, height: int) -> list[Region]:
    """Return the whole picture, by turns with views that suit very near and far people."""
    longer = max(width, height)
    whole, side = Region(width / 2, height / 2, longer), 0.6 * longer

    def centres(length: int) -> list[float]:
        return [length / 2] if length <= side else [side / 2, length - side / 2]

    tiles = [Region(x, y, side) for y in centres(height) for x in centres(width)]
    wide = Region(whole.x, whole.y, 2 * longer)
    return [window for other in (wide, *tiles) for window in (whole, other)]


def _body(face: Face, whole: Region) -> Region:
    """Return the square in which a person's hands mostly are."""
    x, y = face.centre
    side = 8 * face.size
    return Region(x, y + 2 * face.size, side) if side < whole.side else whole
