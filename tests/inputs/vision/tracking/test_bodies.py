"""Whole bodies, on real footage, and identity, on made-up bodies that cross and hide."""

import itertools
import json
import math
import random
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from inputs.vision.clips import hands, play

from pondlight.core.inputs import Hand, Person, Sighting
from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.interpolation import interpolate
from pondlight.inputs.vision.tracking.identity import Identities
from pondlight.inputs.vision.tracking.part_matching import PartMatcher
from pondlight.inputs.vision.tracking.tracker import Tracker


def in_view(sighting):
    """Leave out those who are only held."""
    return [person for person in sighting.people if person.joints["nose"][2] > 0.5]


@pytest.mark.parametrize("lanes", [0, 4])
@pytest.mark.parametrize("image", [252219, 785])
def test_joints_lie_on_average_within_a_twentieth_of_body_height_of_cocos(footage, image, lanes):
    coco = json.loads((footage / "bodies" / "coco_keypoints.json").read_text())
    ((_, rgb),) = read_frames(footage / "bodies" / f"{image:012}.jpg")
    people, (height, width) = Tracker(["bodies"], lanes=lanes).track(rgb, 0).people, rgb.shape[:2]
    labels = [label for label in coco["annotations"] if label["image_id"] == image]
    assert len(people) == len(labels)
    for label in labels:
        known = np.reshape(label["keypoints"], (17, 3))
        found = np.array(
            [[p.joints[n] for n in coco["categories"][0]["keypoints"]] for p in people]
        )
        places = np.stack([(1 - found[..., 0]) * width, found[..., 1] * height], axis=-1)
        errors = np.linalg.norm(places - known[:, :2], axis=-1)[:, known[:, 2] > 0]
        best = errors[errors.mean(axis=1).argmin()] / label["bbox"][3]
        assert best.mean() < 0.05


@pytest.mark.parametrize("lanes", [0, 2, 4])
def test_a_table_is_not_a_person(footage, lanes):
    room = itertools.islice(read_frames(footage / "bodies" / "one-by-one-person-detection.mp4"), 50)
    tracker = Tracker(["bodies"], lanes=lanes)
    assert not any(tracker.track(rgb, at).people for at, rgb in room)


@pytest.mark.parametrize("lanes", [3, 4])
def test_three_shoulder_to_shoulder_have_a_lane_each(footage, lanes):
    tracker = Tracker(["bodies"], lanes=lanes)
    frames = read_frames(footage / "bodies" / "face-demographics-walking-and-pause.gif")
    ids = [[person.id for person in in_view(tracker.track(rgb, at))] for at, rgb in frames]
    assert ids.count([1, 2, 3]) >= 0.9 * len(ids)


def test_four_of_a_tiled_clip_have_a_lane_each(walk):
    tracker, good = Tracker(["bodies"], lanes=4), 0
    for n in range(0, 90, 3):
        tiled = np.hstack([walk[(n + 20 * lane) % 89][:, 160:480] for lane in range(4)])
        people = in_view(tracker.track(tiled, n / 30))
        good += [int(4 * person.joints["nose"][0]) for person in people] == [0, 1, 2, 3]
    assert good >= 27


def test_a_body_has_its_face_and_keeps_its_hands_through_every_blur(walk):
    seen = play(Tracker(["bodies", "faces", "hands"]), walk[15:75])
    assert {(len(s.people), s.people[0].id, len(hands(s))) for s in seen} == {(1, 1, 2)}
    assert len({hand.id for sighting in seen for hand in hands(sighting)}) == 2
    assert all(
        sighting.people[0].mouth and len(sighting.people[0].joints) == 17 for sighting in seen
    )


def crossing(front, back, step):
    """Two cut-outs pass each other on a grey wall."""
    for x in range(100, 441, step):
        frame = np.full((300, 640, 3), 150, np.uint8)
        for cut, left in ((back, 540 - x), (front, x)):
            frame[30 : 30 + len(cut), left : left + cut.shape[1]] = cut
        yield frame


@pytest.mark.parametrize("lanes", [0, 4])
def test_real_bodies_that_cross_keep_their_ids(footage, lanes):
    ((_, street),) = read_frames(footage / "bodies" / "000000252219.jpg")
    tracker, frames = (
        Tracker(["bodies"], lanes=lanes),
        crossing(street[155:400, 515:630], street[155:400, 315:410], 20),
    )
    seen = [tracker.track(rgb, number / 10).people for number, rgb in enumerate(frames)]
    first, last = (
        {p.id: p.joints["nose"][0] > 0.5 for p in people} for people in (seen[0], seen[-1])
    )
    assert (first, last) == ({1: False, 2: True}, {1: True, 2: False})


def test_real_faces_that_cross_keep_their_ids(walk, hopper):
    frames = crossing(walk[0][60:260, 235:345], cv2.resize(hopper[:, 90:420], (110, 200)), 8)
    seen = play(Tracker(["faces"]), frames)
    first, last = ({p.id: p.mouth.x > 0.5 for p in one.people} for one in (seen[0], seen[-1]))
    assert (first, last) == ({1: False, 2: True}, {1: True, 2: False})


def body(x, size=100.0, shirt=0.5, wrists=(-60, 60), trust=1.0):
    centre = np.array([x, 300.0])
    points, trusts = np.tile(centre, (19, 1)), np.ones(19)
    points[[9, 17], 0] += wrists[0]
    points[[10, 18], 0] += wrists[1]
    trusts[[9, 17]] = trust
    return SimpleNamespace(
        centre=centre, size=size, look=np.full(6, shirt), points=points, trust=trusts
    )


def watch(frames):
    identities, seen = Identities(itertools.count(1), 2.0), []
    matcher, chance = PartMatcher(itertools.count(1), itertools.count(1)), random.Random(1)
    for number, bodies in enumerate(frames):
        identities.update(chance.sample(bodies, len(bodies)), number / 10)
        people = matcher.people(identities.entries, (), (), number / 10, (1000, 1000))
        seen.append({person.id: person for person in people})
    return seen


def places(people):
    return {n: round(10 * (1 - person.joints["nose"][0])) for n, person in people.items()}


def hand_paths(seen):
    paths = {}
    for hand in (hand for people in seen for hand in people[1].hands):
        paths.setdefault(hand.id, []).append(1000 * (1 - hand.x))
    return list(paths.values())


def test_two_dressed_alike_cross_and_one_is_hidden_for_half_a_second():
    xs = range(200, 801, 20)
    seen = watch([[body(x), body(1000 - x)][: 1 if abs(x - 500) < 50 else 2] for x in xs])
    assert all(people.keys() == {1, 2} for people in seen)
    assert (places(seen[0]), places(seen[-1])) == ({1: 8, 2: 2}, {1: 2, 2: 8})


def test_two_who_meet_and_turn_back_are_told_by_their_clothes():
    xs = [*range(300, 501, 20), *range(480, 299, -20)]
    seen = watch([[body(x, shirt=0.2), body(1000 - x, shirt=0.7)] for x in xs])
    assert places(seen[-1]) == places(seen[0])


def test_a_bystander_who_walks_behind_takes_nobodys_id():
    seen = watch([[body(500)]] + [[body(500), body(x, size=60)] for x in range(200, 800, 30)])
    assert {places(people)[1] for people in seen} == {5}


def test_hands_ignore_the_models_left_and_right():
    paths = hand_paths(watch([[body(500, wrists=(-60 * s, 60 * s))] for s in (1, -1, 1, -1, -1)]))
    assert sorted(np.ptp(path) for path in paths) == [0, 0]


def test_a_lost_hand_carries_on_a_little_and_then_goes():
    punch = [[body(500, wrists=(-60 - 40 * n, 60))] for n in range(4)]
    path = min(hand_paths(watch(punch + [[body(500, trust=0.0)]] * 8)))
    assert len(path) in (9, 10)
    assert 15 < path[3] - path[-1] < 40


def test_a_jump_in_detection_is_no_fast_movement():
    seen = watch([[body(500)]] * 2 + [[body(500, wrists=(-400, 60))]] * 3)
    assert [np.ptp(path) for path in hand_paths(seen)] == [0, 0, 0]
    wrist = [people[1].joints["left_wrist"][:2] for people in seen]
    assert max(itertools.starmap(math.dist, itertools.pairwise(wrist))) < 0.031


def test_only_what_two_frames_share_is_interpolated():
    before = Sighting(0.0, 1, (Person(1, hands=(Hand(0, 0, id=1), Hand(0, 0, id=2))),))
    after = Sighting(0.1, 1, (Person(1, hands=(Hand(1, 1, id=3), Hand(1, 1, id=1))),))
    assert hands(interpolate(before, after, 0.25)) == [Hand(1, 1, id=3), Hand(0.25, 0.25, id=1)]
