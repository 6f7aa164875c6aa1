"""Lanes follow people wherever they stand, on real footage."""

import functools

import numpy as np
import pytest

from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.tracking.lanes import Stand, gaps, lane
from pondlight.inputs.vision.tracking.tracker import Tracker


@pytest.fixture(scope="module")
def signers(footage, walk):
    """Three people's clips, each cut to 240 pixels round them."""
    milk, want = (
        [rgb for _, rgb in read_frames(footage / "hands" / name)]
        for name in ("milk.mkv", "want.mkv")
    )
    clips = (walk, 312), (milk, 315), (want, 275)
    return [[rgb[:, x - 120 : x + 120] for rgb in clip] for clip, x in clips]


def row(signers, places, number):
    """Stand a signer at each place across a grey wall, as the mirror shows it."""
    frame = np.full((480, 1280, 3), 170, np.uint8)
    for n, place in enumerate(places):
        clip, x = signers[n % 3], round(1280 * (1 - place))
        frame[:, x - 120 : x + 120] = clip[(3 * number + 9 * n) % len(clip)]
    return frame


@pytest.fixture(scope="module", params=["with BodyPix", "without"])
def watch(request, bodypix, without_bodypix):
    """Return each frame's people, at 10 frames a second, without those who are only held."""
    models = without_bodypix if request.param == "without" else None
    trackers = functools.cache(lambda lanes: Tracker(["bodies"], lanes=lanes, models=models))

    def people_in(frames, lanes):
        tracker = trackers(lanes)
        tracker.forget()
        seen = (tracker.track(rgb, number / 10).people for number, rgb in enumerate(frames))
        return [[one for one in people if one.joints["nose"][2] > 0.5] for people in seen]

    return people_in


def noses(people):
    return sorted(one.joints["nose"][0] for one in people)


def ids(seen):
    return {one.id for people in seen for one in people}


@pytest.mark.parametrize(
    "places",
    [
        [0.5],
        [0.25],
        [0.25, 0.5],
        [0.59, 0.4],
        [0.75, 0.5, 0.25],  # the last one's arm, cut off by a search, passes for a person
        [0.1, 0.29, 0.48],  # and here it does so before its owner is found
        [0.12, 0.31, 0.5, 0.75],
    ],
    ids=str,
)
def test_people_are_counted_right_wherever_they_stand(watch, signers, places):
    for people in watch((row(signers, places, n) for n in range(5)), lanes=4):
        assert noses(people) == pytest.approx(sorted(places), abs=0.04)


@pytest.mark.parametrize(("places", "number"), [([0.53, 0.14], 1), ([0.2], 3)], ids=str)
def test_a_slice_of_a_neighbour_is_nobody(watch, signers, places, number):
    (people,) = watch([row(signers, places, number)], lanes=4)
    assert noses(people) == pytest.approx(sorted(places), abs=0.04)


def test_a_lane_follows_someone_across_the_picture(watch, signers):
    places = np.linspace(0.15, 0.85, 20)
    seen = watch((row(signers, [place], n) for n, place in enumerate(places)), lanes=4)
    assert [noses(people) for people in seen] == [pytest.approx([x], abs=0.05) for x in places]
    assert len(ids(seen)) == 1


def test_someone_who_steps_up_beside_a_player_is_found(watch, signers):
    seen = watch((row(signers, [0.5, 0.31][: 1 + (n > 0)], n) for n in range(15)), lanes=4)
    assert noses(seen[-1]) == pytest.approx([0.31, 0.5], abs=0.04)
    assert len(ids(seen)) == 2


def test_someone_past_the_last_lane_is_ignored(watch, signers):
    signers = [*signers[:2], signers[1][:1]]  # the newcomer's arms are down
    frames = (row(signers, [0.3, 0.7, 0.5][: 2 + (n > 0)], n) for n in range(24))
    for people in watch(frames, lanes=2):  # long enough for a search for somebody in front
        assert noses(people) == pytest.approx([0.3, 0.7], abs=0.04)


def test_a_fifth_person_is_ignored(watch, signers):
    seen = watch((row(signers, [0.1, 0.3, 0.5, 0.7, 0.9], n) for n in range(4)), lanes=4)
    assert [len(people) for people in seen] == [4] * 4
    assert len(ids(seen)) == 4


def test_a_player_displaces_someone_far_behind(watch, signers):
    def frames():
        for n in range(24):
            frame = row(signers, [0.7][:n], n)
            frame[240:, 900:1020] = signers[1][n][::2, ::2]
            yield frame

    seen = watch(frames(), lanes=1)
    assert noses(seen[0]) + noses(seen[-1]) == pytest.approx([0.25, 0.7], abs=0.04)


def test_someone_at_a_laptop_is_one_person_with_both_arms(watch, footage):
    clip = [rgb[20:320, 80:480] for _, rgb in read_frames(footage / "hands" / "want.mkv")][::3]
    wrists = {}
    for lanes in (0, 2, 4):
        seen = watch(clip, lanes)
        assert {len(people) for people in seen} == {1}
        sides = "left_wrist", "right_wrist"
        wrists[lanes] = sum(one.joints[side][2] > 0.5 for (one,) in seen for side in sides)
    assert min(wrists[2], wrists[4]) >= 0.9 * wrists[0] > 10


def test_a_lane_stops_short_of_a_neighbour_but_not_of_someone_far_behind():
    own = Stand(500, 100)
    assert lane(own, [], 1000) == (0, 1000)
    assert lane(own, [Stand(300, 100), Stand(100, 100)], 1000) == (350, 1000)
    assert lane(own, [Stand(600, 50)], 1000) == (0, 1000)


@pytest.mark.parametrize("x", [-500, 0, 1000, 1500])
def test_no_strip_is_empty_or_leaves_the_picture(x):
    own, other = Stand(x, 100), Stand(x + 10, 100)
    strips = [lane(own, [other], 1000), lane(other, [own], 1000), *gaps([own, other], 1000)]
    assert all(0 <= left < right <= 1000 for left, right in strips)
