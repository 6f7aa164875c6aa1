"""The one skeleton that all ten animals share, and how a pose bends it."""

import numpy as np

from pondlight.gfx.toon.shapes import turned
from pondlight.scenes.odd_one_out import pose
from pondlight.scenes.odd_one_out.pose import Floats

# A limb's bone has the number of its part in a pose, and hangs down from its joint.
TAIL, TRUNK, HEAD = 0, 1, 2
ARMS, FOREARMS, THIGHS, SHINS, FEET = (3, 5), (4, 6), (7, 9), (8, 10), (11, 12)
EYES, EARS = 13, (14, 15)
BONES = 16

ARM, FOREARM, THIGH, SHIN, ANKLE = 0.41, 0.39, 0.29, 0.27, 0.11
SHOULDER, HIP, NECK, SKULL = (0.35, 0.57, 0.06), 0.19, 0.68, 0.42
BIG_HEAD = 1.13
EAR = np.array([0.28, 0.3, 0])
FORWARD = np.array([0.25, 0.4, 0.25, 0.4, 0.14, -0.08, 0.14, -0.08])  # hands clear the face
SPLAY = np.array([-0.75, -0.3, 0.75, 0.3, 0, 0, 0, 0])  # and go up beside a head that big
SHRUG = 0.14
SIDES = np.array([-1, 1])


def bend(poses: Floats, lagging: Floats, time: float) -> tuple[Floats, Floats]:
    """Return each bone's turn and place, by animal. Ears and tails trail after `lagging`."""
    count = len(poses)
    turns, places = np.tile(np.eye(3), (count, BONES, 1, 1)), np.zeros((count, BONES, 3))
    flat = poses[:, 3:]
    depth = np.sqrt(np.maximum(0.85 - (flat**2).sum(axis=-1), 0)) + FORWARD
    raised = np.maximum(flat[..., 1], 0)
    splayed = np.stack([flat[..., 0] + SPLAY * raised, flat[..., 1]], axis=-1)
    turns[:, 3:11] = _hanging(splayed, depth)
    hangs = -turns[..., 1]

    x, rise = poses[:, pose.PLACE].T
    legs = THIGH * hangs[:, THIGHS] + SHIN * hangs[:, SHINS]
    height = ANKLE - legs[..., 1].min(axis=1) + 0.8 * np.maximum(rise - 0.04, 0)
    hips = np.column_stack([0.55 * x, height, np.zeros(count)])
    lean, nod = poses[:, pose.SPINE, 0], poses[:, pose.HEAD, 0]
    turns[:, TRUNK], places[:, TRUNK] = turned(-1.1 * lean, 0, 0.5 * x), hips
    turns[:, HEAD] = head = BIG_HEAD * turned(-0.5 * lean - 0.6 * nod, -0.13, 0.9 * nod + 0.3 * x)
    places[:, HEAD] = hips + NECK * turns[:, TRUNK, :, 1] + SKULL * head[..., 1]
    swing = poses - lagging
    beat = time + 1.7 * np.arange(count)
    turns[:, TAIL] = turned(1.5 * swing[:, pose.PLACE, 0] + 0.1 * np.sin(2.6 * beat) - lean)
    places[:, TAIL] = hips

    blinking = beat % (3.1 + 0.23 * np.arange(count)) < 0.13
    turns[:, EYES], places[:, EYES] = head, places[:, HEAD]
    turns[blinking, EYES] *= 1e-3  # which leaves the shut ones, painted under them
    for n, side in enumerate(SIDES):
        flop = 1.4 * swing[:, pose.HEAD, 0] + swing[:, pose.PLACE] @ (0.9, -1.2 * side)
        turns[:, EARS[n]] = head @ turned(flop.clip(-0.5, 0.5))
        places[:, EARS[n]] = places[:, HEAD] + head @ (EAR * (side, 1, 1))
        places[:, ARMS[n]] = hips + turns[:, TRUNK] @ (SHOULDER * np.array([side, 1, 1]))
        places[:, ARMS[n], 1] += SHRUG * raised[:, 2 * n]
        places[:, FOREARMS[n]] = places[:, ARMS[n]] + ARM * hangs[:, ARMS[n]]
        places[:, THIGHS[n]] = hips + np.array([side * HIP, 0, 0])
        places[:, SHINS[n]] = places[:, THIGHS[n]] + THIGH * hangs[:, THIGHS[n]]
        places[:, FEET[n]] = places[:, THIGHS[n]] + legs[:, n]
        turns[:, FEET[n]] = turned(yaw=0.45 * side)
    return turns, places


def _hanging(flat: Floats, depth: Floats) -> Floats:
    roll = np.arctan2(flat[..., 0], -flat[..., 1])
    return turned(roll, -np.arctan2(depth, np.linalg.norm(flat, axis=-1)))
