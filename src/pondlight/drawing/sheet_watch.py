"""The child process of `webcam.SheetCamera`: takes each sheet once, when it is held steady."""

import math
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from pondlight.core.child_process import Link
from pondlight.core.drawings import Drawing
from pondlight.core.messages import N_, _
from pondlight.drawing import channels, markers, sheet
from pondlight.drawing.cutout import UNCOLOURED, NoDrawing, cut_sheet
from pondlight.drawing.light import Pixels, reduced
from pondlight.drawing.webcam import Aim
from pondlight.inputs.camera_choice import CameraMemory
from pondlight.inputs.vision.capture import media
from pondlight.inputs.vision.capture.cameras import Webcam
from pondlight.inputs.vision.capture.media_basics import Frame
from pondlight.inputs.vision.worker.newest_frame import use_newest

CAMERA_SIZE, PREVIEW_SIDE = (1280, 720), 400
LOOK_SECONDS = 0.09  # between looks, which leaves the processor to the tank
STEADY_SECONDS, PATIENCE = 0.7, 3.0  # after the second, the best frame is taken although it is soft
LOST_SECONDS, AWAY_SECONDS = 0.4, 2.5  # after the first another sheet may come, and then the same
LONGEST_GAP = 0.6
TREMBLE = 0.03  # of the sheet's width, that a steady sheet may move
NARROWEST = 290  # pixels across the sheet, which is about one a millimetre
FEWEST_MARKERS, SHARP = 3, 0.8  # the second is the likeness of its markers to printed ones
SAME_FISH = 14  # out of 255, between two cut-outs' colours

SHOW = N_("Hold your sheet up, close and still")
SQUARES = N_("Show all four squares")
CLOSER = N_("Come closer")
STILL = N_("Hold it still")
COLOUR = N_("Colour it in first")
TAKEN = N_("Got it! Take the sheet away")


class SheetTaker:
    """Give it a camera's frames in order. `hint` and `aim` say how the last one went."""

    def __init__(self) -> None:
        self.hint, self.aim = SHOW, Aim()
        self._looked, self._away = -math.inf, math.inf  # the second is seconds with no marker
        self._done = ""  # what to say of a sheet that has been dealt with, until it goes
        self._last: Drawing | None = None
        self._since, self._anchor = math.inf, np.zeros((4, 2))
        self._best: tuple[float, Pixels, list[markers.Marker]] | None = None

    def see(self, at: float, rgb: Pixels) -> Drawing | None:
        # A long gap is the time that cutting took, and says nothing of where the sheet was.
        gap, self._looked = min(at - self._looked, LONGEST_GAP), at
        if not (sheets := markers.find_sheets(rgb)):
            self._away += gap
            if self._away > LOST_SECONDS:
                self._done, self._best, self.hint = "", None, SHOW
                self.aim = Aim(aspect=rgb.shape[1] / rgb.shape[0])
            if self._away > AWAY_SECONDS:
                self._last = None
            return None
        self._away = 0.0
        ours = max(sheets, key=lambda it: (len(it), cv2.contourArea(it[0].corners)))
        corners = markers.outline(ours)
        width = cv2.arcLength(corners, True) / 2 * sheet.PAGE[0] / sum(sheet.PAGE)
        self.hint = self._done or (
            CLOSER if width < NARROWEST else SQUARES if len(ours) < FEWEST_MARKERS else STILL
        )
        steady = self._steady_for(at, rgb, ours, corners, width) if self.hint == STILL else 0
        if len(ours) >= FEWEST_MARKERS:
            mirrored = tuple((1 - x, y) for x, y in (corners / rgb.shape[1::-1]).tolist())
            steadiness = 1.0 if self._done == TAKEN else min(steady / STEADY_SECONDS, 1)
            self.aim = Aim(mirrored, rgb.shape[1] / rgb.shape[0], steadiness)
        if self._best and steady >= (STEADY_SECONDS if self._best[0] > SHARP else PATIENCE):
            return self._take(*self._best[1:])
        return None

    def _steady_for(
        self, at: float, rgb: Pixels, ours: list[markers.Marker], corners: Pixels, width: float
    ) -> float:
        """Return for how long the sheet has kept its place, and remember its best frame there."""
        if not self._best or np.abs(corners - self._anchor).max() > TREMBLE * width:
            self._since, self._anchor, self._best = at, corners, None
        worth = _sharpness(rgb, ours) - 0.03 * (4 - len(ours))
        if not self._best or worth > self._best[0]:
            self._best = worth, rgb, ours
        return at - self._since

    def _take(self, rgb: Pixels, ours: list[markers.Marker]) -> Drawing | None:
        self._best = None
        try:
            drawing = cut_sheet(rgb, ours)
        except NoDrawing as fault:
            self._done = COLOUR if str(fault) == UNCOLOURED else ""
            self.hint = self._done or SQUARES
            return None
        self.hint = self._done = TAKEN
        # A sheet that was waved about, and so lost for a moment, is still the same sheet.
        if self._last and _alike(self._last, drawing):
            return None
        self._last = drawing
        return drawing


def watch(link: Link, source: Path | str | None, preview: bool) -> None:
    cv2.setNumThreads(1)
    taker, looked = SheetTaker(), -math.inf

    def look(at: float, rgb: Pixels) -> None:
        nonlocal looked, taker
        if link.latest(False):  # the parent wants the same sheet again
            taker = SheetTaker()
        if preview:
            link.send(Image.fromarray(reduced(rgb, PREVIEW_SIDE)[:, ::-1]).convert("RGBA"))
        if at - looked >= LOOK_SECONDS:
            looked, drawing = at, taker.see(at, rgb)
            for message in filter(None, (drawing, _(taker.hint), taker.aim)):
                link.send(message)

    if isinstance(source, Path):
        for frame in _played(source):
            look(*frame)
        link.send(_("The video has ended."))
    else:
        favourite, epoch = CameraMemory().choice.name, time.perf_counter()
        use_newest(Webcam(source, favourite, link.send, epoch, CAMERA_SIZE).frames(), look)


def _played(path: Path) -> Iterator[Frame]:
    """Yield a file's frames no sooner than a camera would. A lone picture is held up for a time."""
    frames = media.read_frames(path)
    first = next(frames)
    if second := next(frames, None):
        played = chain([first, second], frames)
    else:
        played = chain((tenth / 10, first[1]) for tenth in range(round(10 * PATIENCE) + 2))
    start = time.perf_counter()
    for at, rgb in played:
        time.sleep(max(start + at - time.perf_counter(), 0))
        yield at, rgb


def _sharpness(rgb: Pixels, ours: list[markers.Marker]) -> float:
    """Return how well the markers match printed ones, from -1 to 1. Blur of any kind lowers it."""
    side, likenesses = 42, []
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * side - 0.5
    for marker in ours:
        warp = cv2.getPerspectiveTransform(marker.corners, square)
        seen = channels.average(cv2.warpPerspective(rgb, warp, (side, side)))
        printed = cv2.aruco.generateImageMarker(sheet.MARKERS, marker.number, side)
        likenesses.append(np.corrcoef(seen.ravel(), printed.ravel())[0, 1])
    return float(np.mean(likenesses))


def _alike(first: Drawing, second: Drawing) -> bool:
    one, other = (np.asarray(it.picture.resize((24, 16)), float) for it in (first, second))
    return bool(np.abs(one - other)[np.maximum(one, other)[..., 3] > 127].mean() < SAME_FISH)
