"""What tracking costs a frame, on one thread, what it finds, and how late it is.

python benchmarks/tracking.py [FOOTAGE] [--beside CHECKOUT]

`--beside` then runs another checkout's benchmark, such as the last release's, on the same clips.
"""

import argparse
import itertools
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import av
import cv2
import numpy as np

from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.capture.media_basics import Frame
from pondlight.inputs.vision.models.bodypix_download import BODYPIX, has_bodypix
from pondlight.inputs.vision.models.files import fetch_models
from pondlight.inputs.vision.sources import LiveTracking
from pondlight.inputs.vision.tracking.tracker import Tracker

FOOTAGE = Path(__file__).parents[2] / "shared" / "footage"
BOTH = ("faces", "hands")
DELAY_SECONDS = 6


def measure(name: str, frames: Sequence[Frame], find: Sequence[str], lanes: int = 0) -> None:
    tracker = Tracker(find, lanes=lanes)
    costs, mouths, hands, bodies = [], [], [], []
    for at, rgb in frames:
        start = time.process_time()
        people = tracker.track(rgb, at).people
        costs.append(1000 * (time.process_time() - start))
        mouths.append(sum(person.mouth is not None for person in people))
        hands.append(sum(len(person.hands) for person in people))
        bodies.append(sum(bool(person.joints) for person in people))
    first, *rest = costs
    print(
        f"| {name} | {', '.join(find)} | {np.mean(mouths):.2f} | {np.mean(hands):.2f} "
        f"| {np.mean(bodies):.2f} | {np.mean(rest):.0f} | {np.percentile(rest, 95):.0f} "
        f"| {first:.0f} |"
    )


def measure_delay(name: str, video: Path, find: Sequence[str], lanes: int = 0) -> None:
    """Play a video as a camera, and time each frame until a 60 Hz poll first has it."""
    delays, last = [], None
    with closing(LiveTracking(video, find, lanes)) as source:
        next(source.sightings())
        start = time.perf_counter()
        for step in range(60 * DELAY_SECONDS):
            time.sleep(max(start + step / 60 - time.perf_counter(), 0))
            source.poll(step / 60, 16 / 9)
            if (seen := source.seen) and seen is not last:
                delays.append(1000 * (time.perf_counter() - seen.epoch - seen.sighting.time))
                last = seen
    median, late = np.percentile(delays, [50, 95])
    rate = len(delays) / DELAY_SECONDS
    print(f"| {name} | {', '.join(find)} | {rate:.0f} | {median:.0f} | {late:.0f} |")


def write_video(path: Path, pictures: Sequence[np.ndarray]) -> Path:
    with av.open(str(path), "w") as video:
        stream = video.add_stream("libx264", rate=30, options={"preset": "ultrafast"})
        stream.height, stream.width = pictures[0].shape[:2]
        for rgb in pictures:
            video.mux(stream.encode(av.VideoFrame.from_ndarray(rgb, format="rgb24")))
        video.mux(stream.encode())
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", nargs="?", type=Path, default=FOOTAGE)
    parser.add_argument("--beside", type=Path)
    given = parser.parse_args()
    footage, model = given.footage, given.footage.parent / "models" / BODYPIX
    if not has_bodypix(folder := fetch_models()):
        shutil.copyfile(model, folder / BODYPIX)
    cv2.setNumThreads(1)

    def clip(name: str) -> list[np.ndarray]:
        return [rgb for _, rgb in itertools.islice(read_frames(footage / name), 89)]

    def webcam(pictures: Sequence[np.ndarray]) -> list[Frame]:
        return [(number / 30, rgb) for number, rgb in enumerate(pictures)]

    walk = clip("hands/walk.mkv")
    print(f"{platform.machine()}, Python {platform.python_version()}; CPU time in ms a frame\n")
    print("| Clip | Looking for | Mouths | Hands | Bodies | Mean | 95th percentile | First frame |")
    print("|---|---|---|---|---|---|---|---|")
    measure("Fast signing", webcam(walk), ["faces"])
    measure("Fast signing", webcam(walk), BOTH)
    measure("Two still hands", webcam([walk[26]] * 60), BOTH)
    measure("A face, no hands", webcam(clip("faces/head-pose-face-detection-male.gif")), BOTH)
    measure("Four signers", webcam([np.tile(rgb, (2, 2, 1)) for rgb in walk]), BOTH)
    room = clip("bodies/one-by-one-person-detection.mp4")
    measure("Empty room", webcam(room[:50]), BOTH)
    measure("Fast signing", webcam(walk), ["bodies"])
    measure("Fast signing", webcam(walk), ["bodies", *BOTH])
    row = [np.hstack([walk[(n + 20 * k) % 89][:, 160:480] for k in range(4)]) for n in range(89)]
    measure("Four in a row, in lanes", webcam(row)[::3], ["bodies"], lanes=4)
    measure("Four in a row, no lanes", webcam(row)[::3], ["bodies"])
    measure("Four in a row, at 30 a second", webcam(row), ["bodies"], lanes=4)
    measure("Two in a row", webcam([it[:, :640] for it in row]), ["bodies"], lanes=2)
    hall = [
        cv2.resize(
            np.vstack([np.hstack([it, it[:, :640]]), np.hstack([it[:, 640:], it])]), (1280, 640)
        )
        for it in row
    ]
    measure("Twelve in two rows", webcam(hall)[::2], ["bodies"])
    measure("A visitor walks in", webcam(room), ["silhouettes"])

    print("\nFrom frame to Inputs, by the wall clock, in ms\n")
    print("| Clip | Looking for | Frames a second | Median | 95th percentile |")
    print("|---|---|---|---|---|")
    measure_delay("Fast signing", footage / "hands/walk.mkv", BOTH)
    measure_delay("Fast signing", footage / "hands/walk.mkv", ["silhouettes"])
    with tempfile.TemporaryDirectory() as work:
        video = write_video(Path(work) / "row.mkv", row)
        measure_delay("Four in a row, in lanes", video, ["bodies"], lanes=4)
    if given.beside:
        print(f"\nThe same, from {given.beside}:\n", flush=True)
        command = [sys.executable, given.beside / "benchmarks/tracking.py", footage]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": str(given.beside / "src")})


if __name__ == "__main__":
    main()
