"""Reading the depth of the people whom the colour picture shows."""

from dataclasses import replace

import numpy as np

from pondlight.core.inputs import Hand, Person, Point
from pondlight.inputs.vision.depth.cloud import Cloud, Metres, noise

TRUSTED = 0.4
TRUNK = ("left_shoulder", "right_shoulder", "left_hip", "right_hip")
# All in metres.
PALM = 0.09  # round a hand's place, which lags a little and is not exact
IN_FRONT, BEHIND = 0.9, 0.4  # of the body, where its own hand can be
SURROUNDINGS = 0.5  # round someone, in which a real one stands out from something


def anchor(person: Person) -> Point | None:
    """Return a place in the picture that surely lies on this person."""
    seen = {name: (x, y) for name, (x, y, trust) in person.joints.items() if trust >= TRUSTED}
    trunk = [seen[name] for name in TRUNK if name in seen]
    places: list[Point] = []
    if len(trunk) > 1:
        x, y = np.mean(trunk, axis=0).tolist()
        places.append((x, y))
    places += [seen["nose"]] if "nose" in seen else []
    places += [(part.x, part.y) for part in (person.mouth, *person.hands) if part]
    return next((place for place in places if 0 <= min(place) <= max(place) <= 1), None)


def with_depth(person: Person, cloud: Cloud) -> Person | None:
    """Return None for a picture of a person, on a screen or a poster.

    Someone too near or too far for the sensor is returned as they are.
    """
    if not (place := anchor(person)) or not (near := _readings(cloud, place, 3)).size:
        return person
    depth = float(np.median(near))
    if _is_flat(_patch(cloud, place, SURROUNDINGS * cloud.focal / depth)):
        return None
    # A fist may hide the middle of the chest, so the shoulders and hips have their say.
    joints = (person.joints.get(name, (0, 0, 0)) for name in TRUNK)
    parts = [_readings(cloud, (x, y), 2) for x, y, trust in joints if trust >= TRUSTED]
    depths = [float(np.median(part)) for part in parts if part.size]
    depth = float(np.median([depth, *(it for it in depths if abs(it - depth) < IN_FRONT)]))
    hands = tuple(_hand(hand, cloud, depth) for hand in person.hands)
    return replace(person, hands=hands, depth=depth)


def _hand(hand: Hand, cloud: Cloud, body: float) -> Hand:
    """A hand is the nearest thing at its place: the rest is the body or the room behind it."""
    near = _readings(cloud, (hand.x, hand.y), PALM * cloud.focal / body)
    near = near[(near > body - IN_FRONT) & (near < body + BEHIND)]
    return replace(hand, depth=float(np.percentile(near, 10))) if near.size > 2 else hand


def _patch(cloud: Cloud, place: Point, radius: float) -> Metres:
    row, column = place[1] * cloud.z.shape[0], (1 - place[0]) * cloud.z.shape[1]
    rows, columns = (
        slice(max(round(at - radius), 0), max(round(at + radius) + 1, 0)) for at in (row, column)
    )
    return cloud.z[rows, columns]


def _readings(cloud: Cloud, place: Point, radius: float) -> Metres:
    patch = _patch(cloud, place, radius)
    return patch[patch > 0]


def _is_flat(patch: Metres) -> bool:
    rows, columns = np.nonzero(patch)
    if len(rows) < 0.7 * patch.size:  # what is round them is out of range
        return False
    # Over a plane, one over the depth changes evenly with the row and the column.
    z, places = patch[rows, columns], np.column_stack([rows, columns, np.ones_like(rows)])
    fitted = places @ np.linalg.lstsq(places, 1 / z)[0]
    return bool((np.abs(fitted - 1 / z) * z * z < noise(z)).mean() > 0.9)
