"""The real models on real footage. Places in the clips are model-labelled, from their frames."""

import itertools
import math

import cv2
import numpy as np
import pytest
from inputs.vision.clips import hands, mouths, play

from pondlight.core.errors import UserError
from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.tracking.tracker import Tracker


def frames_of(path, count=None):
    return [rgb for _, rgb in itertools.islice(read_frames(path), count)]


def shifted(rgb, across):
    matrix = np.float32([[1, 0, across], [0, 1, 0]])
    return cv2.warpAffine(rgb, matrix, rgb.shape[1::-1], borderValue=(170, 170, 170))


@pytest.fixture(scope="module")
def walked(walk):
    return play(Tracker(), walk)


def test_a_portrait_gives_its_mouth_mirrored(hopper):
    sighting = Tracker().track(hopper, 0.0)
    (person,) = sighting.people
    assert sighting.aspect == 512 / 600
    assert person.mouth.x * 512 == pytest.approx(512 - 269, abs=4)
    assert person.mouth.y * 600 == pytest.approx(278, abs=4)
    assert person.mouth.width * 512 == pytest.approx(74, abs=5)
    assert person.mouth.open < 0.06
    assert person.hands == ()


@pytest.mark.parametrize(("left", "top", "height"), [(100, 100, 240), (150, 140, 180)])
def test_a_face_that_fills_the_picture_is_one_face(hopper, left, top, height):
    width = height * 4 // 3
    close = cv2.resize(hopper[top : top + height, left : left + width], (640, 480))
    for sighting in play(Tracker(), [close] * 3):
        (person,) = sighting.people
        place = left + (1 - person.mouth.x) * width, top + person.mouth.y * height
        assert place == pytest.approx((269, 278), abs=6)


def test_a_tilted_head_is_found(hopper):
    turn = cv2.getRotationMatrix2D((269, 278), 35, 1)
    (mouth,) = mouths(Tracker().track(cv2.warpAffine(hopper, turn, (512, 600)), 0.0))
    assert (mouth.x * 512, mouth.y * 600, mouth.width * 512) == pytest.approx((243, 278, 74), abs=6)


def test_a_grin_is_open(footage):
    grin = frames_of(footage / "faces" / "head-pose-face-detection-male.gif", 30)
    openness = [mouths(sighting)[0].open for sighting in play(Tracker(["faces"]), grin)]
    assert 0.15 < min(openness[10:]) <= max(openness) < 0.4


def test_the_signer_is_one_person_with_a_mouth_in_every_frame(walked):
    assert len(walked) == 89
    for sighting in walked:
        (person,) = sighting.people
        assert person.id == 1
        assert 0.5 < person.mouth.x < 0.6
        assert 0.28 < person.mouth.y < 0.34


def test_both_her_hands_are_followed_while_they_are_in_view(walked):
    assert all(len(hands(sighting)) == 2 for sighting in walked[:80])
    assert len({hand.id for sighting in walked for hand in hands(sighting)}) <= 4
    for frame, places in {26: (0.43, 0.58, 0.65, 0.56), 56: (0.42, 0.58, 0.66, 0.53)}.items():
        left, right = sorted(hands(walked[frame]), key=lambda hand: hand.x)
        assert (left.x, left.y, right.x, right.y) == pytest.approx(places, abs=0.04)


def test_her_hands_are_followed_without_bodypix_too(walk, without_bodypix):
    seen = play(Tracker(models=without_bodypix), walk[:80])
    assert all(len(hands(sighting)) == 2 for sighting in seen)


def test_flat_hands_that_point_at_the_camera_are_not_fists(walked):
    assert sum(hand.closed for sighting in walked for hand in hands(sighting)) <= 2


def test_records_hold_plain_python_values(walked):
    (person,) = walked[26].people
    mouth, hand = person.mouth, person.hands[0]
    numbers = mouth.x, mouth.y, mouth.width, mouth.open, hand.x, hand.y
    assert {type(number) for number in numbers} == {float}
    assert (type(hand.closed), type(hand.id), type(person.id)) == (bool, int, int)


def test_the_same_frames_give_the_same_people(walk, walked):
    assert play(Tracker(), walk[:25]) == walked[:25]


def test_a_fist_opens_and_closes(footage):
    seen = play(Tracker(), frames_of(footage / "hands" / "milk.mkv", 35))[13:]
    raised = [min(hands(sighting), key=lambda hand: hand.y) for sighting in seen]
    assert len({hand.id for hand in raised}) == 1
    closed = dict(enumerate((hand.closed for hand in raised), start=13))
    assert all(closed[frame] for frame in (14, 15, 23, 24, 25, 32, 33))
    assert not any(closed[frame] for frame in (18, 19, 20, 28, 29))
    assert len(list(itertools.groupby(hand.closed for hand in raised[1:]))) == 5


def test_nobody_is_in_the_empty_room(footage):
    room = frames_of(footage / "bodies" / "one-by-one-person-detection.mp4", 50)
    assert not any(sighting.people for sighting in play(Tracker(), room))


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (240, 320, 3)])
def test_nobody_is_in_the_dark(shape):
    assert Tracker().track(np.zeros(shape, np.uint8), 0.0).people == ()


def test_three_people_shoulder_to_shoulder_keep_their_ids(footage):
    frames = frames_of(footage / "bodies" / "face-demographics-walking-and-pause.gif")
    orders = {
        tuple(person.id for person in sorted(sighting.people, key=lambda person: person.mouth.x))
        for sighting in play(Tracker(["faces"]), frames)
    }
    (order,) = orders
    assert len(order) == 3


def test_six_people_each_have_a_face_and_two_hands(walk, bodypix):
    tile = walk[26][:, 140:460]
    sighting = Tracker().track(np.tile(tile, (2, 3, 1)), 0.0)
    assert (len(mouths(sighting)), len(hands(sighting))) == (6, 12)


def test_four_small_faces_are_all_found(walk):
    found = mouths(Tracker(["faces"]).track(np.tile(walk[26], (2, 2, 1)), 0.0))
    assert {(mouth.x > 0.5, mouth.y > 0.5) for mouth in found} == set(
        itertools.product([False, True], repeat=2)
    )


def test_two_people_side_by_side_keep_their_own_hands(walk):
    pair = [np.hstack([walk[20 + n][:, 160:440], walk[50 + n][:, 160:440]]) for n in range(12)]
    for sighting in play(Tracker(), pair)[2:]:
        assert [(person.id, len(person.hands)) for person in sighting.people] == [(1, 2), (2, 2)]
        for person in sighting.people:
            assert all((hand.x > 0.5) == (person.mouth.x > 0.5) for hand in person.hands)


def test_only_what_is_asked_for_is_found(walk, bodypix):
    faces, palms = (Tracker([kind]).track(walk[26], 0.0) for kind in ("faces", "hands"))
    assert (len(mouths(faces)), len(hands(faces))) == (1, 0)
    assert [(person.mouth, len(person.hands)) for person in palms.people] == [(None, 2)]
    assert {it.rpartition("_")[2] for it in palms.people[0].joints} == {"nose", "shoulder", "elbow"}


def test_the_mouth_goes_at_once_and_the_hands_after_half_a_second(walk):
    seen = play(Tracker(), [walk[26]] * 3 + [np.full_like(walk[26], 170)] * 18)
    before, after = seen[2], seen[3:]
    assert not any(mouths(sighting) for sighting in after[4:])
    places = [[(it.id, it.x, it.y) for it in hands(sighting)] for sighting in (before, *after[:14])]
    assert np.shape(places) == (15, 2, 3) and np.ptp(places, axis=0).max() < 0.005
    assert after[16].people == ()


def test_a_face_that_slides_out_is_followed_and_then_dropped(walk):
    seen = play(Tracker(["faces"]), [shifted(walk[0], -15 * n) for n in range(28)])
    start = mouths(seen[0])[0].x
    for n in range(16):
        (person,) = seen[n].people
        assert (person.id, person.mouth.x) == (1, pytest.approx(start + 15 * n / 640, abs=0.025))
    assert not any(sighting.people for sighting in seen[24:])


def test_a_hidden_face_comes_back_as_the_same_person(hopper):
    blank = np.full_like(hopper, 170)
    seen = play(Tracker(["faces"]), [hopper] * 2 + [blank] * 15 + [shifted(hopper, 30)] * 2)
    assert seen[16].people == ()
    assert [person.id for person in seen[-1].people] == [1]


def test_hands_found_far_away_have_new_ids(walk):
    seen = play(Tracker(["hands"]), [shifted(walk[26], -190)] * 2 + [shifted(walk[26], 190)] * 14)
    assert any(hand.x < 0.4 for hand in hands(seen[-1]))
    for earlier, later in itertools.pairwise(seen):
        places = {hand.id: (hand.x, hand.y) for hand in hands(earlier)}
        for hand in hands(later):
            assert math.dist(places.get(hand.id, (hand.x, hand.y)), (hand.x, hand.y)) < 0.03


def test_smoothing_halves_the_jitter_of_a_still_person(walk, monkeypatch):
    noise = np.random.default_rng(1)
    frames = [(walk[26] + noise.normal(0, 6, walk[26].shape)).clip(0, 255) for _ in range(25)]

    def jitter():
        seen = play(Tracker(), [frame.astype(np.uint8) for frame in frames])[5:]
        places = [[(part.x, part.y) for part in mouths(s) + hands(s)] for s in seen]
        return np.linalg.norm(np.diff(places, axis=0), axis=2).mean(axis=0)

    smoothed = jitter()
    monkeypatch.setattr(
        "pondlight.inputs.vision.tracking.smoothing._share", lambda cutoff, seconds: 1.0
    )
    assert len(smoothed) == 3
    assert (smoothed < jitter() / 2).all()


def test_going_back_in_time_starts_afresh(hopper):
    tracker = Tracker(["faces"])
    (first,) = tracker.track(hopper, 5.0).people
    (second,) = tracker.track(hopper, 0.0).people
    assert second.mouth == first.mouth
    assert second.id != first.id


def test_mistakes_are_named(hopper):
    with pytest.raises(UserError, match='Did you mean "hands"'):
        Tracker(["hand"])
    for frame in (hopper / 255, hopper[..., 0], hopper[:0]):
        with pytest.raises(ValueError, match="uint8, height x width x 3"):
            Tracker([]).track(frame, 0.0)
