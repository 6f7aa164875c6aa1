"""Turns a tracked person into a pose, leaving out their size, build and standing place."""

import numpy as np

from pondlight.core.inputs import Person
from pondlight.game.gestures import sides_swapped, trusted_joints
from pondlight.scenes.odd_one_out.pose import HEAD, PARTS, PLACE, REST, SPINE, TICK, Floats, blend

TRUSTED = 0.55  # the tracker halves its trust in someone whom it only remembers
NARROWEST = 0.01  # shoulders, in stage heights
HOME_SECONDS = 2.5  # in about this long, wherever someone stands becomes their usual spot
LOST_TICKS, FOUND_TICKS = 4, 2  # in a row, so that a limb at the picture's edge cannot flicker
LIMBS = ("shoulder", "elbow"), ("elbow", "wrist"), ("hip", "knee"), ("knee", "ankle")
FACE_ON = 0.42  # a bone that looks shorter than this many shoulder widths points at the camera

Joints = dict[str, complex]  # x + iy, with y up, in stage heights


def joints_of(person: Person, aspect: float) -> Joints | None:
    """Return the trusted joints, with left on the left of the screen, if there is a body."""
    joints = trusted_joints(person, TRUSTED)
    seen = {name: complex(x * aspect, -y) for name, (x, y) in joints.items()}
    if not {"left_shoulder", "right_shoulder"} <= seen.keys():
        return None
    across = seen["right_shoulder"] - seen["left_shoulder"]
    if abs(across) < NARROWEST:
        return None
    return seen if across.real >= 0 else sides_swapped(seen)


def neck_of(joints: Joints) -> complex:
    return (joints["left_shoulder"] + joints["right_shoulder"]) / 2


class PoseReader:
    def __init__(self, joints: Joints) -> None:
        self.width = abs(joints["right_shoulder"] - joints["left_shoulder"])
        self._home = neck_of(joints)
        self._last = REST.copy()
        self._seen = np.zeros(len(PARTS), bool)
        self._doubt = np.zeros(len(PARTS))  # ticks in a row that have gone against `_seen`
        self._share = np.zeros(len(PARTS))

    @property
    def sees_legs(self) -> bool:
        return bool(self._seen[7:].all())

    def follow(self, joints: Joints) -> Floats:
        """Take a tick's joints. A limb that is out of sight hangs at rest."""
        width = abs(joints["right_shoulder"] - joints["left_shoulder"])
        self.width += (width - self.width) * (0.3 if width > self.width else 0.02)  # slow to shrink
        self._home += (neck_of(joints) - self._home) * TICK / HOME_SECONDS
        bones = self._bones(joints)
        found = np.array([part in bones for part in range(len(PARTS))])
        self._doubt = (self._doubt + 1) * (found != self._seen)
        self._seen ^= self._doubt >= np.where(self._seen, LOST_TICKS, FOUND_TICKS)
        self._doubt *= found != self._seen
        for part, bone in bones.items():
            if self._seen[part]:
                self._last[part] = bone.real, bone.imag
        self._share = np.clip(self._share + np.where(self._seen, 0.4, -0.15), 0, 1)
        return blend(REST, self._last, self._share[:, None])

    def _bones(self, joints: Joints) -> dict[int, complex]:
        neck, width = neck_of(joints), self.width
        step = (neck - self._home) / width
        tilt = (joints["left_shoulder"] - joints["right_shoulder"]).imag / width
        bones = {
            PLACE: complex(0.6 * np.tanh(step.real / 0.7), 0.7 * np.tanh(step.imag / 0.6)),
            SPINE: _unit(complex(0.5 * np.tanh(tilt / 0.5), 1)),
        }
        if "nose" in joints:  # its height says more of the neck's length than of the pose
            bones[HEAD] = _unit(complex(0.6 * np.tanh(3 * (joints["nose"] - neck).real / width), 1))
        for n, side in enumerate(("left", "right")):
            own = {name.removeprefix(f"{side}_"): at for name, at in joints.items()}
            if "wrist" in own and "elbow" not in own:  # at a laptop, it is under the picture
                hanging = (n - 0.5) * 0.7 - 1j + 0.7 * (own["wrist"] - own["shoulder"]) / width
                own["elbow"] = own["shoulder"] + 0.8 * width * _unit(hanging)
            for part, (start, end) in zip((3, 4, 7, 8), LIMBS, strict=True):
                if start in own and end in own:
                    bone = own[end] - own[start]
                    bones[part + 2 * n] = bone / max(abs(bone), FACE_ON * width)
        return bones


def _unit(way: complex) -> complex:
    return way / max(abs(way), 1e-9)
