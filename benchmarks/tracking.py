"""What tracking costs a frame, on one thread, and how much of the footage it finds.

python benchmarks/tracking.py [FOOTAGE]
"""

import argparse
import itertools
import platform
import time
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from pondlight.inputs.vision.media import Frame, read_frames
from pondlight.inputs.vision.tracker import Tracker

FOOTAGE = Path(__file__).parents[2] / "shared" / "footage"
BOTH = ("faces", "hands")


def measure(name: str, frames: Sequence[Frame], find: Sequence[str]) -> None:
    tracker = Tracker(find)
    costs, mouths, hands = [], [], []
    for at, rgb in frames:
        start = time.process_time()
        people = tracker.track(rgb, at).people
        costs.append(1000 * (time.process_time() - start))
        mouths.append(sum(person.mouth is not None for person in people))
        hands.append(sum(len(person.hands) for person in people))
    first, *rest = costs
    print(
        f"| {name} | {', '.join(find)} | {np.mean(mouths):.2f} | {np.mean(hands):.2f} "
        f"| {np.mean(rest):.0f} | {np.percentile(rest, 95):.0f} | {first:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", nargs="?", type=Path, default=FOOTAGE)
    footage = parser.parse_args().footage
    cv2.setNumThreads(1)

    def clip(name: str) -> list[np.ndarray]:
        return [rgb for _, rgb in itertools.islice(read_frames(footage / name), 89)]

    def webcam(pictures: Sequence[np.ndarray]) -> list[Frame]:
        return [(number / 30, rgb) for number, rgb in enumerate(pictures)]

    walk = clip("hands/walk.mkv")
    print(f"{platform.machine()}, Python {platform.python_version()}; CPU time in ms a frame\n")
    print("| Clip | Looking for | Mouths | Hands | Mean | 95th percentile | First frame |")
    print("|---|---|---|---|---|---|---|")
    measure("Fast signing", webcam(walk), ["faces"])
    measure("Fast signing", webcam(walk), BOTH)
    measure("Two still hands", webcam([walk[26]] * 60), BOTH)
    measure("A face, no hands", webcam(clip("faces/head-pose-face-detection-male.gif")), BOTH)
    measure("Four signers", webcam([np.tile(rgb, (2, 2, 1)) for rgb in walk]), BOTH)
    measure("Empty room", webcam(clip("bodies/one-by-one-person-detection.mp4")[:50]), BOTH)


if __name__ == "__main__":
    main()
