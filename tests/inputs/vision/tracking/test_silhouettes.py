"""Outlines, on real footage. The frames in which people are in the room are model-labelled."""

import itertools

import cv2
import numpy as np
import pytest
from helpers import read_lines, succeeds

from pondlight.inputs.vision.capture.media import read_frames
from pondlight.inputs.vision.tracking.silhouettes import MOST_CORNERS, MOST_SHAPES
from pondlight.inputs.vision.tracking.tracker import Tracker

CLIP = "bodies/one-by-one-person-detection.mp4"


@pytest.fixture(scope="module")
def room(footage):
    frames = itertools.islice(read_frames(footage / CLIP), 225)
    return [cv2.resize(rgb, (384, 216), interpolation=cv2.INTER_AREA) for _, rgb in frames]


def outlines(frames, rate=10):
    tracker = Tracker(["silhouettes"])
    return [tracker.track(rgb, number / rate).silhouettes for number, rgb in enumerate(frames)]


def covers(shapes, x, y):
    return any(cv2.pointPolygonTest(np.float32(one.outline), (x, y), False) > 0 for one in shapes)


@pytest.mark.parametrize("light", [1.0, 0.1])
def test_a_visitor_is_one_outline_by_day_and_in_the_dark(room, light):
    noise = np.random.default_rng(1).normal(0, 2, (7, *room[0].shape))
    seen = outlines(
        (rgb * light + noise[n % 7]).clip(0, 255).astype(np.uint8) for n, rgb in enumerate(room)
    )
    assert not any(seen[:55] + seen[210:])
    assert all(
        covers(shapes, 0.41, 0.2) and not covers(shapes, 0.8, 0.5) for shapes in seen[90:180]
    )
    if light == 1:
        assert len({shape.id for shapes in seen[70:185] for shape in shapes}) == 1


def test_a_still_visitor_stays_a_minute_while_the_light_fades_and_leaves_no_trace(room):
    def lit(rgb, share):
        return (rgb * np.linspace(1 - 0.5 * share, 1 - 0.2 * share, 384)[:, None]).astype(np.uint8)

    stay = (lit(room[120], n / 130) for n in range(130))
    seen = outlines([room[0], *stay, *[lit(room[0], 1)] * 4], rate=2)
    assert all(len(shapes) == 1 and covers(shapes, 0.41, 0.4) for shapes in seen[1:131])
    assert seen[-1] == ()


def test_someone_there_from_the_start_leaves_no_ghost(room):
    seen = outlines(room[150:])
    assert any(seen[30:50]) and not any(seen[-10:])


def test_a_crowd_is_capped(room):
    crowded = room[0].copy()
    for x, y in itertools.product(range(20, 384, 45), range(20, 216, 45)):
        cv2.circle(crowded, (x, y), 12, (0, 255, 0), -1)
    shapes = outlines([room[0], crowded])[1]
    assert len(shapes) == MOST_SHAPES
    assert all(3 <= len(shape.outline) <= MOST_CORNERS for shape in shapes)


def test_track_writes_them_with_no_models(footage, tmp_path):
    out, models = tmp_path / "take.jsonl", tmp_path / "models"
    options = "--find", "silhouettes", "--seconds", 9, "--out", out
    succeeds("track", footage / CLIP, *options, PONDLIGHT_MODELS=str(models))
    assert len(read_lines(out)[-1]["silhouettes"]) == 1
    assert not models.exists()
