"""Draws what the tracker finds on clips and pictures, to be looked at.

python scripts/draw_tracking.py OUT.png [--find bodies,hands] [--lanes N] [FILE...]

Each file gives a row of frames. With no files, it takes all the public ones in ../shared.
"""

import argparse
import itertools
import time
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from pondlight.core.inputs import Sighting
from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.tracking.tracker import Tracker

SHARED = Path(__file__).parents[2] / "shared"
PUBLIC = "cases/people/*", "footage/[bfh]*/*.[!j]*", "footage/bodies/*.jpg", "depth/*rgb.png"
TILE, ACROSS, MOST_FRAMES = (320, 210), 3, 130
LIMBS = ["wrist", "elbow", "shoulder", "hip", "knee", "ankle"]
BONES = [(f"{s}_{a}", f"{s}_{b}") for s in ("left", "right") for a, b in itertools.pairwise(LIMBS)]
BONES += [("left_shoulder", "right_shoulder"), ("nose", "nose")]
COLOURS = (0, 255, 0), (255, 255, 0), (0, 255, 255), (255, 130, 0), (255, 0, 255), (255, 255, 255)


def drawn(rgb: np.ndarray, seen: Sighting) -> Image.Image:
    picture, size = np.ascontiguousarray(rgb[:, ::-1]), np.array(rgb.shape[1::-1])
    pen = max(size[0] // 240, 2)

    def at(*place: float) -> list[int]:
        return (np.array(place[:2]) * size).astype(int).tolist()

    for shape in seen.silhouettes:
        cv2.polylines(
            picture, [np.array([at(*it) for it in shape.outline])], True, (255, 0, 0), pen
        )
    for person in seen.people:
        colour = COLOURS[person.id % len(COLOURS)]
        joints = {name: it for name, it in person.joints.items() if it[2] >= 0.5}
        for first, second in BONES:
            if first in joints and second in joints:
                cv2.line(picture, at(*joints[first]), at(*joints[second]), colour, pen)
        for hand in person.hands:
            cv2.circle(picture, at(hand.x, hand.y), 4 * pen, colour, -1 if hand.closed else pen)
        if mouth := person.mouth:
            cv2.drawMarker(picture, at(mouth.x, mouth.y), colour, cv2.MARKER_CROSS, 6 * pen, pen)
    return ImageOps.pad(Image.fromarray(picture), TILE)


def row(path: Path, find: list[str], lanes: int) -> np.ndarray:
    frames = list(itertools.islice(read_frames(path), MOST_FRAMES))
    tracker, seen, costs = Tracker(find, lanes=lanes), [], []
    for at, rgb in frames:
        start = time.process_time()
        seen.append(tracker.track(rgb, at))
        costs.append(1000 * (time.process_time() - start))
    counts = np.bincount([len(it.people) for it in seen])
    people = ", ".join(f"{n} in {times}" for n, times in enumerate(counts) if times)
    with_hands = sum(any(person.hands for person in it.people) for it in seen)
    ids = len({person.id for it in seen for person in it.people})
    cost = np.mean(costs[1:] or costs)
    print(f"{path.name}: people {people}; {ids} ids; hands in {with_hands}; {cost:.0f} ms a frame")
    shown = np.linspace(0.3, 0.95, ACROSS) * (len(frames) - 1)
    return np.hstack([drawn(frames[n][1], seen[n]) for n in shown.astype(int)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--find", default="bodies")
    parser.add_argument("--lanes", type=int, default=0)
    given = parser.parse_intermixed_args()
    cv2.setNumThreads(1)
    files = given.files or [it for pattern in PUBLIC for it in sorted(SHARED.glob(pattern))]
    rows = [row(path, given.find.split(","), given.lanes) for path in files]
    rows += [np.zeros_like(rows[0])] * (len(rows) % 2)
    Image.fromarray(np.hstack([np.vstack(rows[::2]), np.vstack(rows[1::2])])).save(given.out)


if __name__ == "__main__":
    main()
