import numpy as np
import pytest

from pondlight.gfx import enlarging, stretch
from pondlight.gfx.target import Target


@pytest.mark.parametrize("size", [(160, 90), (320, 180)])
@pytest.mark.parametrize("to_window", [True, False])
def test_stretching_by_hand_matches_the_driver(gpu, monkeypatch, to_window, size):
    small, pictures = gpu.layer(size), []
    across, up = np.meshgrid(*(np.linspace(0, 1, side) for side in size))
    small.write(np.dstack([across, up, across * 0 + 0.2, across * 0 + 1]))
    for by_hand in True, False:
        monkeypatch.setattr(stretch, "is_software", lambda by_hand=by_hand: by_hand)
        target = Target((640, 360)) if to_window else gpu.layer((640, 360))
        target.clear()
        stretcher = gpu.own(stretch.Stretcher())
        for _ in range(2):
            stretcher.stretch(small, target)
        pictures.append(target.read().astype(int))
    assert np.abs(pictures[0] - pictures[1]).max() <= 4
    assert pictures[0][0, -1] == pytest.approx((255, 255, 51), abs=4)


@pytest.mark.parametrize("size", [(384, 216), (541, 307), (320, 180)])
def test_the_kernel_enlarges_fine_detail_as_the_driver_does(gpu, size):
    pixels = np.random.default_rng(1).integers(0, 256, (size[1], size[0], 4), np.uint8)
    (small := gpu.layer(size)).write(pixels / 255)
    small.stretch_over(target := gpu.layer((640, 360)))
    large = np.empty((360, 640, 4), np.uint8)
    enlarging.enlarge(*(it.view(np.uint32)[..., 0] for it in (pixels, large)), flips=True)
    assert np.abs(large[..., :3].astype(int) - target.read()).max() <= 3
