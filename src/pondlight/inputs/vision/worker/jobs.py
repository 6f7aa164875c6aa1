"""What the child process does. OpenCV and LiteRT are imported inside the jobs, so only there."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pondlight.core.child_process import Link
from pondlight.core.inputs import Corners, Sighting
from pondlight.core.world import DT
from pondlight.inputs.source import OVERHEAD_KINECT
from pondlight.inputs.vision.capture.camera_news import Cameras
from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.capture.media_basics import Frame
from pondlight.inputs.vision.worker.newest_frame import use_newest
from pondlight.inputs.vision.worker.projected_frames import DELAY, ProjectedFrames

if TYPE_CHECKING:
    from pondlight.inputs.vision.depth.tracker import DepthTracker
    from pondlight.inputs.vision.tracking.projection import Projection
    from pondlight.inputs.vision.tracking.tracker import Tracker

REPEAT = 0.25  # seconds after which a video's long frame is shown again, as a camera would
LEAST_GAP = DT + 0.002  # seconds between frames sent, so that a scene's step comes between them
PREVIEW_SIDE = 512  # pixels
LIST_EVERY = 3.0  # seconds between looks for new cameras, while the set-up screen is open


@dataclass(frozen=True, slots=True)
class JobConfig:
    """What the child should do. A live job takes new ones between frames."""

    find: tuple[str, ...]
    lanes: int = 0
    models: Path | None = None
    mirror: bool = True
    rotation: int = 0
    preview: bool = False
    corners: Corners | None = None
    projected: str | None = None
    overhead: bool = False
    beside: str | None = None


@dataclass(frozen=True, slots=True)
class TrackedFrame:
    sighting: Sighting
    epoch: float  # the sighting's time 0, by `time.perf_counter`, which all processes share
    picture: NDArray[np.uint8] | None = None  # RGBA, turned and mirrored like the sighting
    note: str = ""  # what the job `beside` tracking last said


class FrameTracker:
    """Tracks a live source's frames, as the parent's latest JobConfig says."""

    def __init__(self, link: Link, job_config: JobConfig) -> None:
        self.job_config, self.tracker, self._link = job_config, _tracker(job_config), link
        self.epoch = self._sent = time.perf_counter()
        self._projected: ProjectedFrames | None = None
        self._previewed = 0.0
        self._beside: Callable[[float, NDArray[np.uint8]], str] | None = None

    def track(self, at: float, rgb: NDArray[np.uint8]) -> None:
        config = self.job_config = _follow(self._link, self.job_config, self.tracker)
        rgb, self.tracker.overhead = _mounted(rgb, config), config.overhead
        sighting = self.tracker.track(rgb, at, self._projection())
        tracked = _tracked(sighting, self.epoch, rgb, config)
        if config.beside:
            self._beside = self._beside or resolve_name(config.beside)()
            tracked = replace(tracked, note=self._beside(at, rgb))
        # A quick frame just after a slow one would replace it before any step had used it.
        time.sleep(max(self._sent + LEAST_GAP - time.perf_counter(), 0))
        self._sent = time.perf_counter()
        self._link.send(tracked)

    def _projection(self) -> "Projection | None":
        from pondlight.inputs.vision.tracking.projection import Projection

        config = self.job_config
        if config.preview:  # the screen shows the camera's picture, so everyone is on it
            self._previewed = time.perf_counter()
        if config.preview or not config.projected:
            return None
        try:
            shown = self._projected = self._projected or ProjectedFrames(config.projected)
        except FileNotFoundError:  # the window has just closed
            return None
        if self.tracker.sees_screen or config.corners:
            shown.mark_seen()
        pictures = shown.recent(since=self._previewed + DELAY)
        return Projection(config.corners, pictures, shown.aspect) if len(pictures) else None


def name_cameras(link: Link) -> None:
    from pondlight.inputs.vision.capture.cameras import connected

    link.send(Cameras(tuple(name for _, name in connected())))


def track_file(link: Link, path: Path, job_config: JobConfig) -> None:
    tracker = _tracker(job_config)
    for at, rgb in read_frames(path):
        link.send(tracker.track(rgb, at))


def track_picture(link: Link, path: Path, job_config: JobConfig) -> None:
    FrameTracker(link, job_config).track(*next(read_frames(path)))


def track_loop(link: Link, path: Path, seconds: float, job_config: JobConfig) -> None:
    tracking, lap = FrameTracker(link, job_config), 0

    def track(at: float, rgb: NDArray[np.uint8]) -> None:
        nonlocal lap
        if at // seconds > lap:  # the jump back to the start is not a movement
            lap = int(at // seconds)
            tracking.tracker.cut()
        tracking.track(at, rgb)

    use_newest(_looped(path, seconds, tracking.epoch), track)


def track_camera(
    link: Link, wanted: str | None, favourite: str | None, job_config: JobConfig
) -> None:
    from pondlight.inputs.vision.capture.cameras import Webcam

    tracking = FrameTracker(link, job_config)

    def frames() -> Iterator[Frame]:
        listed = 0.0
        for at, rgb in Webcam(wanted, favourite, link.send, tracking.epoch).frames():
            yield at, rgb
            if tracking.job_config.preview and at - listed > LIST_EVERY:
                listed = at
                name_cameras(link)

    use_newest(frames(), tracking.track)


def track_kinect(link: Link, name: str, job_config: JobConfig) -> None:
    import cv2

    from pondlight.inputs.vision.capture.kinect import Kinect
    from pondlight.inputs.vision.depth.tracker import DepthTracker

    cv2.setNumThreads(1)
    config, overhead = job_config, name == OVERHEAD_KINECT
    tracker = DepthTracker(config.find, lanes=config.lanes, models=config.models, overhead=overhead)
    epoch = time.perf_counter()

    def track(at: float, rgb: NDArray[np.uint8], depth: NDArray[Any]) -> None:
        nonlocal config
        config = _follow(link, config, tracker)
        rgb, depth = _mounted(rgb, config), _mounted(depth, config)
        link.send(_tracked(tracker.track(rgb, depth, at), epoch, rgb, config))

    use_newest(Kinect(name, link.send, epoch).frames(), track)


def _follow(link: Link, old: JobConfig, tracker: "Tracker | DepthTracker") -> JobConfig:
    """Return the parent's latest JobConfig, having brought the tracker into line with it."""
    new = link.latest(old)
    if (new.find, new.lanes) != (old.find, old.lanes):
        tracker.look_for(new.find, new.lanes, new.models)
    if (new.mirror, new.rotation, new.corners) != (old.mirror, old.rotation, old.corners):
        tracker.forget()
    return new


def _mounted(picture: NDArray[Any], config: JobConfig) -> NDArray[Any]:
    picture = np.rot90(picture, config.rotation // 90 * (1 if config.mirror else -1))
    # The tracker always mirrors, so flip first to cancel that.
    return picture if config.mirror else picture[:, ::-1]


def _tracked(
    sighting: Sighting, epoch: float, rgb: NDArray[np.uint8], config: JobConfig
) -> TrackedFrame:
    picture = _preview(rgb) if config.preview else None
    return TrackedFrame(replace(sighting, corners=config.corners), epoch, picture)


def _tracker(job_config: JobConfig) -> "Tracker":
    import cv2

    from pondlight.inputs.vision.tracking.tracker import Tracker

    cv2.setNumThreads(1)
    return Tracker(job_config.find, lanes=job_config.lanes, models=job_config.models)


def _preview(rgb: NDArray[np.uint8]) -> NDArray[np.uint8]:
    import cv2

    scale = PREVIEW_SIDE / max(rgb.shape[:2])
    size = max(round(rgb.shape[1] * scale), 1), max(round(rgb.shape[0] * scale), 1)
    return np.asarray(cv2.cvtColor(cv2.flip(cv2.resize(rgb, size), 1), cv2.COLOR_RGB2RGBA))


def _looped(path: Path, seconds: float, start: float) -> Iterator[Frame]:
    """Play a video over and over, by the wall clock."""
    lap = 0
    last: Frame | None = None
    while True:
        for at, rgb in read_frames(path):
            due = lap * seconds + at + (1e-6 if lap else 0)  # safely inside its lap
            while last and due - last[0] > 2 * REPEAT:
                last = last[0] + REPEAT, last[1]
                time.sleep(max(start + last[0] - time.perf_counter(), 0))
                yield last
            last = due, rgb
            time.sleep(max(start + due - time.perf_counter(), 0))
            yield last
        lap += 1
