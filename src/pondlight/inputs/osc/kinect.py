"""Kinect skeletons, from OSCeleton (version 1) and KinectV2-OSC, as people in a 4:3 picture."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple

from pondlight.core.inputs import Hand, Person, Point
from pondlight.inputs.osc.packets import Message, Values, clamp, numbers, whole_number

ASPECT = 4 / 3
MOST_BODIES = 8  # a Kinect follows six, and those it has just lost linger
SILENCE = 2.0  # seconds after which a body has gone; version 2 never says so
LOST = 0.2  # seconds of silence after which a new skeleton in the same place is this person
SAME_PLACE = 0.15  # of the picture
LEAP = 0.3  # of the picture between two messages; no hand is that fast

VIEW = 2 * math.tan(math.radians(30))  # the height that version 2 sees, a metre away
# not translated: this and the hands' states below are words of the protocol
TRUST = {"Tracked": 1.0, "Inferred": 0.4, "NotTracked": 0.0}
SIDES = ("left", "right")
LIMBS = ("shoulder", "elbow", "wrist", "hand", "hip", "knee", "ankle", "foot")
V1_NAMES = {f"{side[0]}_{limb}": f"{side}_{limb}" for side in SIDES for limb in LIMBS}
V1_NAMES |= {"head": "head", "torso": "torso"}
V2_NAMES = {f"{limb}{side}".lower(): f"{side}_{limb}" for side in SIDES for limb in LIMBS}
V2_NAMES |= {"head": "head", "spinemid": "torso"}
# COCO's joints, and where each is taken from. Version 1 has no working wrists or ankles.
STAND_INS = {"wrist": "hand", "ankle": "foot"}
COCO = {"nose": ("head",)} | {
    f"{side}_{limb}": (f"{side}_{limb}", f"{side}_{STAND_INS.get(limb, limb)}")
    for side in SIDES
    for limb in LIMBS
    if limb not in STAND_INS.values()
}


class Joint(NamedTuple):
    x: float
    y: float
    trust: float
    depth: float | None


@dataclass(slots=True)
class Skeleton:
    heard: float
    person: int | None = None  # given once its place is known
    left: bool = False  # its sender has said that it is lost
    joints: dict[str, Joint] = field(default_factory=dict)
    closed: dict[str, bool] = field(default_factory=dict)
    hand_ids: dict[str, int] = field(default_factory=dict)

    @property
    def place(self) -> Point:
        joints = self.joints.values()
        return fmean(joint.x for joint in joints), fmean(joint.y for joint in joints)


class Skeletons:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._bodies: dict[tuple[str, str], Skeleton] = {}  # by host and the sender's own id

    def hear(self, message: Message, host: str, now: float) -> None:  # not translated
        match message.address.split("/")[1:], message.values:
            case ["bodies", body, "joints", name], [*place, str(state)] if state in TRUST:
                joint = _seen_from_sensor(place, TRUST[state])
                self._move((host, body), V2_NAMES.get(name.lower()), joint, now)
            case ["bodies", body, "hands", "Left" | "Right" as side], [str(state), *sure]:
                # A hand that the sensor is unsure of stays as it was.
                if state in ("Open", "Closed", "Lasso") and sure != ["Low"]:
                    self._body((host, body), now).closed[side.lower()] = state == "Closed"
            case ["joint"], [str(name), user, *place] if len(place) >= 3:
                key = host, str(whole_number(user))
                self._move(key, V1_NAMES.get(name), _from_osceleton(place), now)
            case ["joint", name, body], place:
                self._move((host, body), V1_NAMES.get(name), _from_osceleton(place), now)
            case ["joint"], [str(label), x, y] if named := re.fullmatch(r"(\D+)(\d*)", label):
                flat = _from_osceleton([x, y, 0])
                self._move((host, named[2] or "1"), V1_NAMES.get(named[1].strip("_ ")), flat, now)
            case ["lost_user"], users:
                lost = {str(whole_number(user)) for user in users}
                for (sender, body), skeleton in self._bodies.items():
                    skeleton.left |= sender == host and (body in lost or not lost)
            case ["new_user" | "new_skel" | "user" | "orient", *_], _:
                pass
            case _:
                raise ValueError("not a skeleton's message")

    def people(self, now: float) -> list[Person]:
        self._bodies = {k: body for k, body in self._bodies.items() if now - body.heard <= SILENCE}
        for body in list(self._bodies.values()):
            if body.joints and body.person is None:
                body.person = self._returning(body) or next(self._ids)
        present = (body for body in self._bodies.values() if body.joints and not body.left)
        return list(map(self._person, present))

    def _body(self, key: tuple[str, str], now: float) -> Skeleton:
        body = self._bodies.get(key)
        if body and body.left:  # ids are used again, perhaps for somebody else
            self._bodies[key[0], f"lost/{key[1]}"], body = self._bodies.pop(key), None
        if not body:
            if len(self._bodies) >= MOST_BODIES or len(key[1]) > 40:
                raise ValueError("too many bodies")
            body = self._bodies[key] = Skeleton(now)
        body.heard = now
        return body

    def _move(self, key: tuple[str, str], name: str | None, joint: Joint, now: float) -> None:
        body = self._body(key, now)
        if name is None:
            return
        before = body.joints.get(name)
        if joint.trust:
            body.joints[name] = joint
            if before and math.dist(before[:2], joint[:2]) > LEAP:
                body.hand_ids.pop(name, None)
        elif before:
            del body.joints[name]

    def _returning(self, new: Skeleton) -> int | None:
        """A Kinect gives a new id to someone who was hidden for a moment. Return their old one."""
        lost = [
            (math.dist(body.place, new.place), key)
            for key, body in self._bodies.items()
            if body.person and body.joints and (body.left or new.heard - body.heard > LOST)
        ]
        if lost and min(lost)[0] < SAME_PLACE:
            return self._bodies.pop(min(lost)[1]).person
        return None

    def _person(self, body: Skeleton) -> Person:
        def first(names: tuple[str, ...]) -> str | None:
            return next((name for name in names if name in body.joints), None)

        joints = {coco: body.joints[n][:3] for coco, names in COCO.items() if (n := first(names))}
        names = {side: n for side in SIDES if (n := first((f"{side}_hand", f"{side}_wrist")))}
        body.hand_ids = {n: body.hand_ids.get(n) or next(self._ids) for n in names.values()}
        hands = []
        for side, name in names.items():
            x, y = map(clamp, body.joints[name][:2])
            closed, depth = body.closed.get(side, False), body.joints[name].depth
            hands.append(Hand(x, y, closed, body.hand_ids[name], depth))
        depths = [joint.depth for joint in body.joints.values() if joint.depth]
        depth = median(depths) if depths else None
        return Person(body.person or 0, None, tuple(hands), joints, depth)


def _seen_from_sensor(place: Values, trust: float) -> Joint:
    """Metres, with y up and x to the sensor's left, which is a mirror's right."""
    x, y, z = numbers(place, 3)
    if trust and z < 0.05:
        raise ValueError("a joint cannot be behind the sensor")
    z = max(z, 0.05)
    return _joint(0.5 + x / (z * VIEW * ASPECT), 0.5 - y / (z * VIEW), trust, z)


def _from_osceleton(place: Values) -> Joint:
    """Already mirrored, over a window 2.56 m by 1.92 m, with z in units of 1.28 m."""
    x, y, z = numbers(place, 3)
    if z > 100:  # its option to send millimetres
        x, y, z = 0.5 - x / 2560, 0.5 - y / 1920, z / 1280
    return _joint(x, y, 1.0, 1.28 * z)


def _joint(x: float, y: float, trust: float, depth: float) -> Joint:
    return Joint(clamp(x, -1, 2), clamp(y, -1, 2), trust, min(depth, 100.0) if depth > 0 else None)
