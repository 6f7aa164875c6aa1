"""A figure's pose: a direction for each bone, with x to the side, y up and z ahead."""

import math
from collections.abc import Mapping

import numpy as np

from pondlight.core.inputs import Point
from pondlight.game.gestures import sides_swapped
from pondlight.scenes.koi.pond import Vector

# Each bone is named for the joint that it ends at. It starts at another, and has a length.
BONES = {
    "neck": ("pelvis", 0.50),
    "crown": ("neck", 0.31),
    "left_shoulder": ("neck", 0.16),
    "left_elbow": ("left_shoulder", 0.29),
    "left_wrist": ("left_elbow", 0.27),
    "left_hip": ("pelvis", 0.055),
    "left_knee": ("left_hip", 0.50),
    "left_ankle": ("left_knee", 0.50),
    "right_shoulder": ("neck", 0.16),
    "right_elbow": ("right_shoulder", 0.29),
    "right_wrist": ("right_elbow", 0.27),
    "right_hip": ("pelvis", 0.055),
    "right_knee": ("right_hip", 0.50),
    "right_ankle": ("right_knee", 0.50),
}
JOINT = {name: row for row, name in enumerate([*BONES, "pelvis"])}
WRISTS = [JOINT["left_wrist"], JOINT["right_wrist"]]
ANKLES = [JOINT["left_ankle"], JOINT["right_ankle"]]
LIMBS = ("elbow", "wrist", "knee", "ankle")


def _chains() -> Vector:
    """Return the matrix that adds up the bones between the pelvis and each joint."""
    chains = np.zeros((len(JOINT), len(BONES)))
    for name, (start, length) in BONES.items():
        chains[JOINT[name]] = chains[JOINT[start]]
        chains[JOINT[name], JOINT[name]] = length
    return chains


CHAINS = _chains()


def natural(stride: float, pace: float, welcome: float, breath: float) -> Vector:
    """Walk at `pace` (0 to 1), or stand and open the arms by `welcome` (0 to 1)."""
    sway = math.sin(breath)
    bones = [(0.03 * sway, 1.0, 0.16 * pace - 0.03), (0.1 * welcome - 0.05 * sway, 1.0, 0.1)]
    for side in (-1, 1):
        swing, lift = side * math.sin(stride) * pace, max(side * math.cos(stride), 0) * pace
        raised = welcome * (1 + 0.45 * side * math.cos(breath / 2))
        arm, forearm = 0.2 + 0.62 * raised, 0.2 + 1.45 * raised + 0.08 * sway
        bones += [
            (side, -0.4, 0),
            (side * math.sin(arm), -math.cos(arm), -0.55 * swing),
            (side * math.sin(forearm), -math.cos(forearm), 0.3 + 0.3 * pace - 0.6 * swing),
            (side, 0, 0),
            (side * 0.07, -1, 0.5 * swing + 0.25 * lift),
            (side * 0.07, -1, 0.45 * swing - 0.8 * lift),
        ]
    return np.array(bones)


def copy(bones: Vector, joints: Mapping[str, Point]) -> None:
    """Point the bones as the tracked ones point. One that looks short is coming forward."""
    seen = dict(joints)
    if seen.get("left_shoulder", (-math.inf,))[0] > seen.get("right_shoulder", (math.inf,))[0]:
        seen = sides_swapped(joints)  # their back is turned, but the figure's is not
    for middle, part in (("neck", "shoulder"), ("pelvis", "hip")):
        if (a := seen.get(f"left_{part}")) and (b := seen.get(f"right_{part}")):
            seen[middle] = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    if "nose" in seen:
        seen["crown"] = seen["nose"][0], seen["nose"][1] + 0.15
    for name, (start, length) in BONES.items():
        if name in seen and start in seen and not name.endswith("hip"):
            x, y = seen[name][0] - seen[start][0], seen[name][1] - seen[start][1]
            ahead = math.sqrt(max((0.75 * length) ** 2 - x * x - y * y, 0))
            if name.endswith("shoulder"):
                y -= 0.05
            forward = ahead * (-1 if name.endswith("ankle") else name.endswith(LIMBS))
            if norm := math.hypot(x, y, forward):
                bones[JOINT[name]] = x / norm, y / norm, forward / norm


def joints_of(bones: Vector, facing: float) -> Vector:
    """Return each joint's place, from the ground under the pelvis, turned to face `facing`."""
    lengths = np.sqrt(np.einsum("ij,ij->i", bones, bones))
    joints = CHAINS @ (bones / np.maximum(lengths, 1e-6)[:, None])
    joints[:, 1] -= min(joints[ANKLES[0], 1], joints[ANKLES[1], 1], -0.3)
    sin, cos = math.sin(facing), math.cos(facing)
    return np.asarray(joints @ np.array([(cos, 0, -sin), (0, 1, 0), (sin, 0, cos)]))
