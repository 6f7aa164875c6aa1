import pytest
from hypothesis import given
from hypothesis import strategies as st

from pondlight.core.inputs import Mouth, Person, Sighting
from pondlight.core.stage import picture_to_stage, to_stage

aspects, shares = st.floats(0.25, 8), st.floats(0, 1)


@given(shares, shares, aspects, aspects)
def test_nobody_is_cropped_off_the_stage(x, y, picture, stage):
    assert all(0 <= share <= 1 for share in picture_to_stage(x, y, picture, stage))


def test_a_webcam_reaches_every_corner_of_a_wide_screen():
    assert picture_to_stage(0, 1, 4 / 3, 16 / 9) == pytest.approx((0, 1))


def test_a_portrait_picture_stands_in_the_middle():
    person = Person(1, Mouth(1, 0.2, 0.1))
    (placed,) = to_stage(Sighting(0, 9 / 16, (person,)), 16 / 9)
    mouth = placed.mouth
    assert (mouth.x, mouth.y, mouth.width) == pytest.approx((0.711, 0.2, 0.0422), abs=1e-3)
