"""People for tests of gestures: made-up ones, tracked clips, and motion capture."""

from functools import cache

import numpy as np
from scipy.spatial.transform import Rotation

from pondlight.core.inputs import Hand, Person
from pondlight.core.stage import to_stage
from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.tracking.tracker import Tracker

ASPECT = 16 / 9
# Places for hands, as x + iy in shoulder widths from between the shoulders, with y down.
HANGING, RAISED, ON_HEAD = (
    (-0.7 + 1.4j, 0.7 + 1.4j),
    (-0.7 + 1.4j, 0.8 - 0.5j),
    (-0.25 - 0.9j, 0.25 - 0.9j),
)


def visitor(id, hands=HANGING, x=0.5, y=0.4, width=0.2, closed=False, turned=False):
    """A head, shoulders and hands, as a camera that looks for hands reports them."""

    def at(offset):
        return x + offset.real * width / ASPECT, y + offset.imag * width

    way = -1 if turned else 1
    joints = {"nose": -0.5j, "left_shoulder": -0.5 * way, "right_shoulder": 0.5 * way}
    return Person(
        id,
        hands=tuple(Hand(*at(hand), closed, n) for n, hand in enumerate(hands)),
        joints={name: (*at(offset), 0.9) for name, offset in joints.items()},
    )


@cache
def tracked(path, *find, every=1, frames=None):
    """Return the seconds between a clip's frames, and the people in each, on the stage."""
    tracker, pictures = Tracker(find), list(read_frames(path))[:frames:every]
    people = [to_stage(tracker.track(rgb, time), ASPECT) for time, rgb in pictures]
    return pictures[1][0] - pictures[0][0], people


def motion_capture(path):
    """Like `tracked`, for a BVH file seen from in front."""
    hierarchy, motion = path.read_text().split("MOTION")
    _, step, *rows = motion.strip().splitlines()
    columns, words = iter(np.loadtxt(rows).T), iter(hierarchy.split())
    places, chain = {}, [(np.zeros((len(rows), 3)), Rotation.identity(len(rows)))]
    for word in words:
        if word in ("ROOT", "JOINT", "End"):
            name = next(words)
        elif word == "OFFSET":
            place, turn = chain[-1]
            places[name] = place + turn.apply([float(next(words)) for _ in range(3)])
            chain.append((places[name], turn))
        elif word == "CHANNELS":
            channels = {next(words): next(columns) for _ in range(int(next(words)))}
            angles = {key[0]: it for key, it in channels.items() if key.endswith("rotation")}
            own = Rotation.from_euler("".join(angles), np.transpose([*angles.values()]), True)
            chain[-1] = chain[-1][0], chain[-1][1] * own
        elif word == "}":
            chain.pop()
    shoulder, hand = ("Arm", "Hand") if "LeftArm" in places else ("Shoulder", "Wrist")
    right = places[f"Right{shoulder}"] - places[f"Left{shoulder}"]
    up = np.eye(3)[abs(places["Head"].mean(axis=0)).argmax()]
    width, across = (
        np.linalg.norm(right[0]),
        right.mean(axis=0) / np.linalg.norm(right.mean(axis=0)),
    )
    seen = {
        name: np.column_stack(
            [0.5 + 0.2 * at @ across / width / ASPECT, 0.7 - 0.2 * at @ up / width]
        )
        for name, at in places.items()
    }
    joints = {
        "nose": "Head",
        "left_shoulder": f"Left{shoulder}",
        "right_shoulder": f"Right{shoulder}",
    }

    def person(n):
        hands = tuple(Hand(*seen[side + hand][n]) for side in ("Left", "Right"))
        return Person(1, None, hands, {ours: (*seen[its][n], 1.0) for ours, its in joints.items()})

    return float(step.split(":")[1]), [(person(n),) for n in range(len(rows))]
