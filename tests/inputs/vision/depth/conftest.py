import numpy as np
import pytest
from PIL import Image


@pytest.fixture(scope="session")
def five_people(depth_frames):
    """A real Kinect frame, as colour and metres."""
    rgb = np.asarray(Image.open(depth_frames / "five_people_rgb.png").convert("RGB"))
    return rgb, np.asarray(Image.open(depth_frames / "five_people_depth_mm.png")) / np.float32(1000)
