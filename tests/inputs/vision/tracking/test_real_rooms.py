"""People as they really stand: near, far, seated, in crowds and before a shelf."""

import itertools

import cv2
import numpy as np
import pytest
from inputs.vision.clips import hands, play
from PIL import Image

from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.tracking.tracker import Tracker

pytestmark = pytest.mark.usefixtures("bodypix")


def tracked(path, find, **options):
    tracker = Tracker(find, **options)
    return [tracker.track(rgb, at) for at, rgb in read_frames(path)]


def has_head_and_shoulders(person):
    nose, left, right = (person.joints[it] for it in ("nose", "left_shoulder", "right_shoulder"))
    return min(nose[2], left[2], right[2]) >= 0.5 and nose[1] < min(left[1], right[1])


def covers(shapes, x, y):
    return any(cv2.pointPolygonTest(np.float32(it.outline), (x, y), False) > 0 for it in shapes)


def test_someone_at_a_laptop_has_a_head_and_shoulders_in_every_frame(cases):
    seen = tracked(cases / "people/close-up.mp4", ["bodies"])
    assert [[has_head_and_shoulders(it) for it in one.people] for one in seen] == [[True]] * 23
    assert not any(map(hands, seen))


def test_a_head_that_fills_the_whole_picture_still_has_shoulders(cases):
    frames = [rgb[40:310, 150:510] for _, rgb in read_frames(cases / "people/close-up.mp4")]
    seen = play(Tracker(["bodies"]), frames[-6:])
    assert [[has_head_and_shoulders(it) for it in one.people] for one in seen] == [[True]] * 6


def test_four_at_their_desks_are_four_throughout(cases):
    seen = tracked(cases / "people/classroom.mp4", ["bodies"])
    assert {tuple(it.id for it in one.people) for one in seen} == {(1, 2, 3, 4)}


@pytest.mark.parametrize("find", [["hands"], ["faces", "hands"]], ids=str)
@pytest.mark.parametrize("has_bodypix", [True, False])
def test_a_neckline_is_no_hand(cases, without_bodypix, has_bodypix, find):
    models = None if has_bodypix else without_bodypix
    assert not any(map(hands, tracked(cases / "people/no-hands.gif", find, models=models)))


@pytest.mark.parametrize("find", ["bodies", "hands"])
def test_three_whose_arms_are_out_of_view_raise_no_hand(footage, find):
    seen = tracked(footage / "bodies/face-demographics-walking-and-pause.gif", [find], lanes=4)
    assert all(hand.y > 0.9 for one in seen for hand in hands(one))


def test_a_far_childs_hands_are_followed_up_and_down(cases):
    seen = tracked(cases / "people/child-size.mp4", ["hands"])
    assert sum(bool(hands(it)) for it in seen) >= 57
    assert max(it.y for it in hands(seen[28])) < 0.28 and min(it.y for it in hands(seen[8])) > 0.5


@pytest.mark.parametrize("lanes", [0, 4])
def test_three_men_before_a_shelf_are_the_three_men(cases, lanes):
    (seen,) = tracked(cases / "people/three-people.jpg", ["bodies"], lanes=lanes)
    noses = sorted(it.joints["nose"][:2] for it in seen.people)
    assert np.allclose(noses, [(0.17, 0.17), (0.64, 0.55), (0.82, 0.18)], atol=0.04)
    assert all(
        abs(it.joints["left_shoulder"][0] - it.joints["nose"][0]) < 0.2 for it in seen.people
    )


def test_five_seen_from_behind_are_not_joined_at_the_shoulder(footage):
    picture = np.asarray(Image.open(footage.parent / "depth/five_people_rgb.png").convert("RGB"))
    tracker = Tracker(["bodies"])
    for people in (tracker.track(picture, n / 8).people for n in range(18)):
        widths = [abs(it.joints["left_hip"][0] - it.joints["right_hip"][0]) for it in people]
        assert len(people) == 5 and max(widths) < 0.15


def test_twelve_keep_their_ids_and_a_thirteenth_is_left_out(walk):
    def hall(n, across):
        tiles = [walk[(n + 7 * k) % 89][:, 170:470] for k in range(2 * across)]
        return np.vstack([np.hstack(tiles[:across]), np.hstack(tiles[across:])])

    seen = play(Tracker(["bodies"]), (hall(n, 6) for n in range(20)))
    assert {tuple(it.id for it in one.people) for one in seen} == {tuple(range(1, 13))}
    assert len(Tracker(["bodies"]).track(hall(0, 7), 0).people) == 12


def test_a_raised_hand_takes_a_lane_from_someone_who_only_watches(footage):
    milk = [rgb[:, 160:480] for _, rgb in read_frames(footage / "hands/milk.mkv")]
    frames = [np.hstack([milk[0], np.full_like(milk[0], 170)])] * 3
    frames += [np.hstack([milk[0], milk[0]])] * 15 + [np.hstack([milk[0], it]) for it in milk[:25]]
    sides = [
        one.people[0].joints["nose"][0] > 0.5 for one in play(Tracker(["bodies"], lanes=1), frames)
    ]
    assert all(sides[:18]) and not sides[-1]


def test_someone_still_from_the_start_has_a_silhouette_and_a_chair_has_none(walk):
    for one in play(Tracker(["silhouettes"]), [walk[0]] * 3):
        assert len(one.silhouettes) == 1 and covers(one.silhouettes, 0.53, 0.55)
        assert one.people == ()


def test_a_moving_background_makes_no_silhouette(walk):
    rng, frames = np.random.default_rng(1), []
    for rgb in walk[:12]:
        frames.append(frame := rgb.copy())
        frame[:, :140] = cv2.resize(rng.integers(0, 255, (6, 2, 3), np.uint8), (140, 480))
    for one in play(Tracker(["silhouettes"]), frames):
        assert covers(one.silhouettes, 0.53, 0.55) and not covers(one.silhouettes, 0.9, 0.5)
    overhead = play(Tracker(["silhouettes"], overhead=True), frames)
    assert any(it.outline[0][0] > 0.75 for one in overhead for it in one.silhouettes)


def test_four_moving_players_wrists_are_where_a_lone_players_are(walk):
    tiles = [rgb[:, 160:480] for rgb in walk]
    alone = play(Tracker(["bodies"]), tiles[10:50])
    row = play(Tracker(["bodies"]), (np.hstack([it] * 4) for it in tiles[10:50]))
    errors = []
    for (lone,), four in zip((it.people for it in alone), row, strict=True):
        for person, side in itertools.product(four.people, ("left_wrist", "right_wrist")):
            (x, y, _), (lone_x, lone_y, _) = person.joints[side], lone.joints[side]
            errors.append(np.hypot(320 * (4 * x % 1 - lone_x), 480 * (y - lone_y)))
    assert len(errors) == 320 and np.median(errors) < 8 and np.percentile(errors, 95) < 25
