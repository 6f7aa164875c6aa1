"""People in depth frames: one real frame, and generated rooms."""

import numpy as np
import pytest
from inputs.vision.depth.depth_scenes import DARK, film

from pondlight.core.inputs import Hand, Person
from pondlight.inputs.vision.depth import room
from pondlight.inputs.vision.depth.cloud import Cloud
from pondlight.inputs.vision.depth.distances import with_depth
from pondlight.inputs.vision.depth.tracker import DepthTracker

# Where each of the five has their back in the colour picture, from right to left.
BACKS = (540, 220), (420, 220), (325, 220), (195, 210), (80, 220)
CUPBOARD, TABLE = ((-1.3, 0.9, 3.2), (0.4, 0.9, 0.3)), ((-0.9, 0.7, 0), (0.45, 0.08, 0.6))


def shapes_of(frames, overhead=False, rate=15):
    tracker = DepthTracker(["silhouettes"], overhead=overhead)
    return [tracker.track(DARK, depth, n / rate).silhouettes for n, depth in enumerate(frames)]


def across(shape):
    return (min(shape.outline)[0] + max(shape.outline)[0]) / 2


def test_five_real_people_are_five_silhouettes_in_the_dark_from_the_first_frame(five_people):
    _, depth = five_people
    for shapes in shapes_of([depth] * 3):
        shapes = sorted(shapes, key=across)
        assert list(map(across, shapes)) == pytest.approx([1 - x / 640 for x, _ in BACKS], abs=0.03)
        assert [it.depth for it in shapes] == pytest.approx(
            [depth[y, x] for x, y in BACKS], abs=0.1
        )
        assert all(np.ptp(it.outline, axis=0)[1] > 0.6 for it in shapes)


def test_real_people_have_joints_and_depth_and_in_the_dark_still_have_outlines(
    bodypix, five_people
):
    rgb, depth = five_people
    tracker = DepthTracker(["bodies"])
    lit = [tracker.track(rgb, depth, n / 30) for n in range(8)][-1]
    assert len(lit.people) >= 4 and len(lit.people) + len(lit.silhouettes) == 5
    for person in lit.people:
        assert min(abs(person.depth - depth[y, x]) for x, y in BACKS) < 0.1
    dark = [tracker.track(DARK, depth, 1 + n) for n in range(3)][-1]
    assert (len(dark.people), len(dark.silhouettes)) == (0, 5)


def test_people_projected_on_a_wall_are_nobody(five_people):
    tracker, wall = DepthTracker(["bodies", "silhouettes"]), film(wall=2.2)
    for n in range(4):
        seen = tracker.track(five_people[0], wall, n / 30)
        assert seen.people == seen.silhouettes == ()
    assert tracker.track(five_people[0], 0 * wall, 0.2).people  # with no depth, colour is believed


@pytest.mark.parametrize("tilt", [-5, 3, 10])
def test_someone_there_from_the_start_walks_off_and_leaves_no_ghost(tilt):
    path = [(0.0, 2.2 + n / 10) for n in range(10)] + [(n / 10, 3.2) for n in range(12)]
    frames = [film(at, things=[CUPBOARD], tilt=tilt, seed=n) for n, at in enumerate(path)]
    *seen, gone = shapes_of([*frames, film(things=[CUPBOARD], tilt=tilt)])
    assert [[it.id for it in shapes] for shapes in seen] == [[1]] * len(path) and gone == ()
    assert across(seen[-1][0]) == pytest.approx(0.5 - 0.82 * 1.1 / 3.1, abs=0.03)


def test_an_adult_and_a_child_who_touch_are_two():
    (shapes,) = shapes_of([film((0, 2.5), (0.42, 2.5, 1.15))])
    assert len(shapes) == 2


def test_a_raised_arm_and_folded_arms_are_part_of_their_person():
    arms = [((0.27, 1.7, 2.5), (0.05, 0.36, 0.05)), ((0, 1.0, 2.2), (0.4, 0.06, 0.06))]
    empty, (shape,) = shapes_of([film(), film((0, 2.5), things=arms)])
    assert empty == () and np.ptp(shape.outline, axis=0)[1] > 0.75


def test_something_carried_in_stands_out_and_in_time_becomes_the_room(monkeypatch):
    box = film(things=[((0, 0.4, 3), (0.4, 0.4, 0.3))])
    monkeypatch.setattr(room, "KEEP_SECONDS", 15)
    counts = list(map(len, shapes_of([film(), *[box] * 20], rate=1)))
    assert set(counts[1:15]) == {1} and counts[-1] == 0


@pytest.mark.parametrize("tilt, away", [(0, 0), (-15, 0.5)])
def test_from_overhead_people_are_bumps_and_a_table_is_not(tilt, away):
    pair = (0.1, away + 0.3), (0.6, away + 0.3, 1.2)
    frames = [
        film(*pair, (n / 10, away - 0.4), things=[TABLE], overhead=True, tilt=tilt)
        for n in range(9)
    ]
    seen = shapes_of(frames, overhead=True)
    assert [sorted(it.id for it in shapes) for shapes in seen] == [[1, 2, 3]] * 9
    assert all(across(shape) < 0.55 and 1 < shape.depth < 2.4 for shape in seen[-1])


def test_a_fist_before_the_chest_is_nearer_than_its_body():
    cloud = Cloud.of(film((0, 2.5), things=[((0, 1.25, 1.9), (0.06, 0.06, 0.06))], tilt=0))
    joints = {f"{side}_shoulder": (x, 0.41, 1) for side, x in (("left", 0.45), ("right", 0.55))}
    joints |= {f"{side}_hip": (x, 0.6, 1) for side, x in (("left", 0.47), ("right", 0.53))}
    hands = Hand(0.51, 0.48), Hand(0.575, 0.62), Hand(0.9, 0.2)
    person = with_depth(Person(1, hands=hands, joints=joints), cloud)
    assert person.depth == pytest.approx(2.42, abs=0.06)
    fist, hanging, stray = (hand.depth for hand in person.hands)
    assert (fist, hanging) == pytest.approx((1.86, 2.45), abs=0.06) and stray is None
