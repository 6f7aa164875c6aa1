import numpy as np
import pictures
import pytest
from PIL import Image


@pytest.mark.parametrize("change", ["a missing thing", "a tint", "a shift"])
def test_a_changed_frame_fails_and_leaves_a_difference_picture(change, tmp_path):
    with Image.open(reference := pictures.REFERENCES / "dominion.png") as picture:
        frame = np.array(picture.convert("RGB").resize(pictures.DRAWN, Image.Resampling.NEAREST))
    pictures.compare(reference, frame ^ 1, tmp_path)
    if change == "a missing thing":
        frame[150:195, 300:345] = 0
    elif change == "a tint":
        frame[..., 2] = frame[..., 2] * 0.9
    else:
        frame = np.roll(frame, 4, axis=1)
    with pytest.raises(AssertionError, match=r"dominion-difference\.png"):
        pictures.compare(reference, frame, tmp_path)
    with Image.open(tmp_path / "dominion-difference.png") as row:
        assert np.asarray(row)[:, -160:].max() > 50
