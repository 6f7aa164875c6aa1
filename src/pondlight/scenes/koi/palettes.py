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
PALETTES = {  # not translated
    "spring": "ff3088 ff98c4 ffc850 b070ff 50d8ff "
    "0c0828 64348c 6858e8 ffe0ec ff70b8 2c7868 ff70a8 ffa0c8",
    "summer": "3080ff 18d8ff f0f040 18ffa0 ff58a8 "
    "020e28 085878 1090d0 f0ffd0 28d880 28a060 ffa0d0 d8ff60",
    "autumn": "ff3420 ff7c14 ffc438 ff3884 28b8ff "
    "060a24 4c3470 2868d0 ffc070 ff5420 3c7058 ffa030 ff5018",
    "winter": "3080ff a0dcff ffc078 8858ff 28f0e8 "
    "03081e 204898 2c68f0 e0f0ff 80b8ff 3868a8 90c0ff d0e8ff",
}
LIGHT = np.array([[rgb(code) for code in PALETTES[season].split()] for season in SEASONS]) ** 2.2


def koi_colors(shares: Vector) -> Vector:
    """Return linear colours, for a year that has these shares of the four seasons."""
    return np.asarray(np.tensordot(shares, LIGHT[:, :COLORS], 1))


def scenery_uniforms(shares: Vector) -> dict[str, Any]:
    colors = np.tensordot(shares, LIGHT[:, COLORS:], 1).tolist()
    return dict(zip(SCENERY, colors, strict=True)) | {"uSeasons": shares.tolist()}
