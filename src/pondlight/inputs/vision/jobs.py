"""What the child process does. OpenCV and LiteRT are imported inside the jobs, so only there."""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pondlight.inputs.vision.child import Send
from pondlight.inputs.vision.media import Frame, read_frames

if TYPE_CHECKING:
    from pondlight.inputs.vision.tracker import Tracker

REPEAT = 0.25  # seconds after which a video's long frame is shown again, as a camera would


@dataclass(frozen=True, slots=True)
class CameraOn:
    on: bool


def name_cameras(send: Send) -> None:
    from pondlight.inputs.vision.cameras import connected

    send([name for _, name in connected()])


def track_file(send: Send, path: Path, find: tuple[str, ...], models: Path) -> None:
    tracker = _tracker(find, models)
    for at, rgb in read_frames(path):
        send(tracker.track(rgb, at))


def track_loop(send: Send, path: Path, seconds: float, find: tuple[str, ...], models: Path) -> None:
    tracker = _tracker(find, models)
    lap = 0
    for at, rgb in newest(_looped(path, seconds)):
        if at // seconds > lap:  # the jump back to the start is not a movement
            lap = int(at // seconds)
            tracker.forget()
        send(tracker.track(rgb, at))


def track_camera(send: Send, wanted: str | None, find: tuple[str, ...], models: Path) -> None:
    from pondlight.inputs.vision.cameras import camera_frames

    tracker = _tracker(find, models)
    turn = threading.Lock()  # the thread that reads the camera sends too

    def tell(message: object) -> None:
        with turn:
            send(message)

    for at, rgb in newest(camera_frames(wanted, lambda on: tell(CameraOn(on)))):
        tell(tracker.track(rgb, at))


def _tracker(find: tuple[str, ...], models: Path) -> "Tracker":
    import cv2

    from pondlight.inputs.vision.tracker import Tracker

    cv2.setNumThreads(1)
    return Tracker(find, models=models)


def _looped(path: Path, seconds: float) -> Iterator[Frame]:
    """Play a video over and over, by the wall clock."""
    start, lap = time.monotonic(), 0
    shown: Frame | None = None
    while True:
        for at, rgb in read_frames(path):
            due = lap * seconds + at + (1e-6 if lap else 0)  # safely inside its lap
            while shown and due - shown[0] > 2 * REPEAT:
                shown = shown[0] + REPEAT, shown[1]
                time.sleep(max(start + shown[0] - time.monotonic(), 0))
                yield shown
            shown = due, rgb
            time.sleep(max(start + due - time.monotonic(), 0))
            yield shown
        lap += 1


def newest(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Read frames as fast as they come, and yield only the latest each time one is asked for."""
    changed = threading.Condition()
    waiting: list[Frame] = []
    ended: list[Exception | None] = []

    def read() -> None:
        failure = None
        try:
            for frame in frames:
                with changed:
                    waiting[:] = [frame]
                    changed.notify()
        except Exception as error:
            failure = error
        with changed:
            ended.append(failure)
            changed.notify()

    threading.Thread(target=read, daemon=True).start()
    while True:
        with changed:
            changed.wait_for(lambda: waiting or ended)
            if not waiting:
                break
            frame = waiting.pop()
        yield frame
    if ended[0]:
        raise ended[0]
