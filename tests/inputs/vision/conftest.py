from pathlib import Path

import numpy as np
import pytest
from matplotlib import cbook
from PIL import Image

from pondlight.inputs.vision.capture.media import read_frames


@pytest.fixture(scope="session")
def hopper_file():
    return Path(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False))


@pytest.fixture(scope="session")
def hopper(hopper_file):
    with Image.open(hopper_file) as picture:
        return np.asarray(picture)


@pytest.fixture(scope="session")
def walk(footage):
    return [rgb for _, rgb in read_frames(footage / "hands" / "walk.mkv")]
