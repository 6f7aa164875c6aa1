"""The toon renderer, with paintable blocks, marks on faces, and the player seen through cover."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from OpenGL import GL as gl

from pondlight.gfx.gpu import Gpu
from pondlight.gfx.toon.renderer import Toon
from pondlight.gfx.toon.shapes import Floats

SHADERS = Path(__file__).parent / "shaders"


class CubeRenderer(Toon):
    def __init__(self, gpu: Gpu) -> None:
        super().__init__(gpu, block=SHADERS / "solid")
        self._decals, self._silhouette = gpu.strips(SHADERS / "decal"), gpu.strips("toon/blob")

    def prepare(self, decals: Floats, silhouette: Floats, ink: float) -> None:
        """`silhouette` is blobs that show only where blocks hide them."""
        self._decals.load(decals.reshape(-1, 20))
        self._silhouette.load(silhouette.reshape(-1, 20))
        self._ink = ink

    def _draw_on_blocks(self, camera: Mapping[str, Any]) -> None:
        gl.glDepthMask(False)
        self._decals.draw(**camera)
        gl.glDepthFunc(gl.GL_GREATER)
        self._silhouette.draw(**self._lit(camera), uInk=self._ink)
        gl.glDepthFunc(gl.GL_LESS)
        gl.glDepthMask(True)
