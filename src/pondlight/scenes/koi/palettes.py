"""Each season's colours."""

from typing import Any

import numpy as np

from pondlight.gfx.color import rgb
from pondlight.scenes.koi.pond import Vector
from pondlight.scenes.koi.settings import SEASONS
from pondlight.scenes.koi.shoals import COLORS

SCENERY = ("uNight", "uMist", "uMoonlight", "uMoon", "uFoliage", "uLeaf", "uFlower", "uPetal")
# Five colours of koi, then the scenery. A column keeps near one hue from season to season where it
# can, so that a cross-fade does not pass through grey.
PALETTES = {
    "spring": "ff3f8e ffb0d0 ffc850 b070ff 50d8ff "
    "120828 6a3488 7858d8 ffe0ec ff78b4 2c7868 ff70a8 ffa0c8",
    "summer": "2c78ff 18d8ff e8ff60 20ffb0 ff70b8 "
    "021420 0c6470 10a0b0 e0ffe8 30d890 28a060 ffa0d0 d8ff60",
    "autumn": "ff3420 ff7c14 ffc438 ff3884 28b8ff "
    "060a24 4c3470 2868d0 ffc070 ff5420 3c7058 ffa030 ff5018",
    "winter": "3c88ff b8e8ff ffd090 8868ff 30f0e0 "
    "040c24 285090 3878e0 e0f0ff 98c8ff 407098 b0d8ff d0e8ff",
}
LIGHT = np.array([[rgb(code) for code in PALETTES[season].split()] for season in SEASONS]) ** 2.2


def koi_colors(shares: Vector) -> Vector:
    """Return linear colours, for a year that has these shares of the four seasons."""
    return np.asarray(np.tensordot(shares, LIGHT[:, :COLORS], 1))


def scenery_uniforms(shares: Vector) -> dict[str, Any]:
    colors = np.tensordot(shares, LIGHT[:, COLORS:], 1).tolist()
    return dict(zip(SCENERY, colors, strict=True)) | {"uSeasons": shares.tolist()}
