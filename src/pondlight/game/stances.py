"""Reads where someone is, and how they stand, from whatever a sensor can tell."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pondlight.core.inputs import Inputs, Person, Point, Silhouette
from pondlight.game.gestures import trusted_joints

MOST_PEOPLE = 24
TRUSTED = 0.35
SHOULDERS, TORSO, MOUTH = 0.36, 0.5, 0.05  # metres, on a typical adult
FOCAL_LENGTH = 1.1  # of a typical webcam, in picture heights
USUAL_RANGE = 2.5  # metres from the sensor to someone who stands in the middle of the scene


class Stance(NamedTuple):
    place: Point  # on the stage
    nearness: float  # from -1 at the back to 1 at the front
    joints: Mapping[str, Point] = {}  # in metres, with y up, from any one origin


def everyone(inputs: Inputs, aspect: float) -> dict[str, Stance]:
    """Return each person, and each silhouette that is not one of them, by a lasting name."""
    # not translated
    found = {f"person {it.id}": seen for it in inputs.people if (seen := _person(it, aspect))}
    places = [seen.place for seen in found.values()]
    for it in inputs.silhouettes:
        if seen := _silhouette(it, places):
            found[f"silhouette {it.id}"] = seen  # not translated
    return dict(list(found.items())[:MOST_PEOPLE])


def _person(person: Person, aspect: float) -> Stance | None:
    joints = trusted_joints(person, TRUSTED)
    hands = sorted((hand.x, hand.y) for hand in person.hands)
    face = [(person.mouth.x, person.mouth.y)] if person.mouth else []
    shoulders, hips, ankles = (
        [place for name, place in joints.items() if name.endswith(part)]
        for part in ("shoulder", "hip", "ankle")
    )
    if not (points := ankles or hips or shoulders or face or [*joints.values()] or hands):
        return None
    x, y = place = _on_stage(_middle(points))

    def apart(a: Point, b: Point) -> float:
        return math.hypot((a[0] - b[0]) * aspect, a[1] - b[1])

    # Turning away shortens a part and nothing lengthens it, so the largest guess is the best.
    guesses = [apart(*shoulders) / SHOULDERS] if len(shoulders) == 2 else []
    guesses += [apart(_middle(shoulders), _middle(hips)) / TORSO] if shoulders and hips else []
    guesses = guesses or ([person.mouth.width * aspect / MOUTH] if person.mouth else [])
    metre = max([*guesses, 0.02]) if guesses else FOCAL_LENGTH / USUAL_RANGE  # in stage heights

    if person.depth is None and not guesses:
        return Stance(place, 2 * y - 1)
    metres = FOCAL_LENGTH / metre if person.depth is None else person.depth
    if face and not joints:
        joints = _reaching(face[0], hands, 1 / aspect * metre, metre)
    posed = {name: ((u - x) * aspect / metre, (y - v) / metre) for name, (u, v) in joints.items()}
    return Stance(place, math.tanh((USUAL_RANGE - metres) / USUAL_RANGE), posed)


def _reaching(mouth: Point, hands: list[Point], across: float, down: float) -> dict[str, Point]:
    """Make up the arms of someone of whom only a face and hands are known."""
    joints: dict[str, Point] = {}
    for x, y in hands[:2]:
        left = x < mouth[0] if len(hands) == 1 else not joints
        side, way = ("left", -1) if left else ("right", 1)
        shoulder = mouth[0] + way * across * SHOULDERS / 2, mouth[1] + 0.17 * down
        elbow = (shoulder[0] + x) / 2 + way * 0.06 * across, (shoulder[1] + y) / 2 + 0.16 * down
        joints |= {f"{side}_shoulder": shoulder, f"{side}_elbow": elbow, f"{side}_wrist": (x, y)}
    return joints


def _silhouette(it: Silhouette, people: list[Point]) -> Stance | None:
    corners = np.array(it.outline)
    low, high = corners.min(axis=0), corners.max(axis=0)
    if any((low - 0.02 <= place).all() and (place <= high + 0.02).all() for place in people):
        return None
    # The centre of its area, which holds still while the corners come and go.
    following = np.roll(corners, -1, axis=0)
    areas = corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]
    centre = (low + high) / 2
    if abs(areas.sum()) > 1e-9:
        centre = np.clip(areas @ (corners + following) / (3 * areas.sum()), low, high)
    place = _on_stage(centre.tolist())
    return Stance(place, 2 * place[1] - 1)


def _middle(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _on_stage(place: Point) -> Point:
    return min(max(place[0], 0.0), 1.0), min(max(place[1], 0.0), 1.0)
