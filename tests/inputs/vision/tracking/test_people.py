"""Identity and gestures, on made-up tracks for the cases that the footage lacks."""

import itertools
from types import SimpleNamespace

import numpy as np
import pytest

from pondlight.inputs.vision.tracking.following import Track
from pondlight.inputs.vision.tracking.people import Crowd
from pondlight.inputs.vision.tracking.smoothing import OneEuro


def face(x):
    return SimpleNamespace(centre=np.array([x, 200.0]), size=60.0, mouth_width=20.0, openness=0.0)


def palm(x, straightness=1.0):
    centre = np.array([x, 300.0])
    points = np.tile(centre, (21, 1))
    return SimpleNamespace(centre=centre, size=60.0, points=points, straightness=straightness)


def watch(frames):
    """Each frame gives faces and hands by id. None stands for one that is lost."""
    crowd, known, seen = Crowd(itertools.count(1)), ({}, {}), []
    for number, frame in enumerate(frames):
        time = number / 30
        for tracks, parts in zip(known, frame, strict=True):
            for key, part in parts.items():
                track = tracks.setdefault(key, Track(key, part, time))
                track.lost = part is None
                if part:
                    track.part, track.seen = part, time
        crowd.update(*(list(tracks.values()) for tracks in known), time)
        seen.append(crowd.people(1000, 1000))
    return seen


def owners(people):
    return {hand.id: person.id for person in people for hand in person.hands}


def closed(*straightness):
    frames = [({}, {1: value and palm(500, value)}) for value in straightness]
    return [people[0].hands[0].closed for people in watch(frames)]


def test_a_half_curled_hand_stays_as_it_was():
    assert not any(closed(1.0, 0.7, 0.75, 0.7, 0.7))
    assert all(closed(0.4, 0.7, 0.75, 0.7, 0.7))
    assert closed(1.0, 0.4, 0.4, 1.0, 1.0) == [False, False, True, True, False]


def test_bad_frames_either_side_of_a_loss_are_no_gesture():
    assert not any(closed(1.0, 0.3, None, None, 0.3, 1.0))
    assert all(closed(0.4, 1.0, None, None, 1.0, 0.4))


def test_a_hand_found_again_moves_no_faster_than_it_really_did():
    frames = [({}, {1: palm(500)})] + [({}, {1: None})] * 8 + [({}, {1: palm(590)})] * 12
    xs = np.array([1000 * (1 - people[0].hands[0].x) for people in watch(frames)])
    assert np.diff(xs).max() == pytest.approx(10)
    assert xs[-1] == pytest.approx(590)


def test_a_hand_stays_its_owners_past_the_halfway_line():
    frames = [({1: face(300), 2: face(600)}, {1: palm(x)}) for x in range(300, 480, 10)]
    assert all(owners(people) == {1: 1} for people in watch(frames))


def test_a_hand_out_of_reach_or_a_third_hand_is_someone_else():
    (people,) = watch([({1: face(200)}, {1: palm(150), 2: palm(250), 3: palm(350), 4: palm(900)})])
    assert owners(people) == {1: 1, 2: 1, 3: 2, 4: 3}


def test_a_face_joins_the_hands_that_were_seen_first():
    seen = watch([({}, {1: palm(400), 2: palm(620)}), ({1: face(500)}, {})])
    assert owners(seen[0]) == {1: 1, 2: 2}
    assert owners(seen[1]) == {1: 1, 2: 1}
    assert seen[1][0].mouth


def test_a_held_hand_makes_way_for_the_hand_found_elsewhere():
    frames = [
        ({1: face(500)}, {1: palm(400), 2: palm(600)}),
        ({1: face(500)}, {1: palm(400), 2: None, 3: palm(750)}),
    ]
    assert owners(watch(frames)[1]) == {1: 1, 3: 1}


def test_the_filter_lags_a_fast_movement_by_under_a_frame():
    smooth = OneEuro([0.0, 0.0], cutoff=1.0, gain=3.0)
    for frame in range(1, 10):
        smooth.update([frame / 3, 0.0], 1 / 30)
    assert 8 / 3 < smooth.value[0] < 3
