"""Enlarging a small picture to cover a target."""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

import numpy as np
import pygame
from numpy.typing import NDArray
from OpenGL import GL as gl

from pondlight.gfx.target import Layer, Size, Target, is_software


class Stretcher:
    """Mesa's software rasteriser takes 17 ms over this at 720p, where pygame takes 2."""

    def __init__(self) -> None:
        self._by_hand = is_software()
        self._upright = Layer((1, 1))
        self._kernel = _compiled() if self._by_hand else None

    def stretch(self, source: Layer, target: Target) -> None:
        if not self._by_hand:
            source.stretch_over(target)
        elif isinstance(target, Layer):
            pixels = self._enlarged(source, target.size, gl.GL_RGBA, 1)
            gl.glBindTexture(gl.GL_TEXTURE_2D, target.texture)
            area = 0, 0, *target.size
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *area, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        else:  # a plain copy, but only from a texture in the window's own order of rows and colours
            pixels, (width, height) = (
                self._enlarged(source, target.size, gl.GL_BGRA, -1),
                target.size,
            )
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._upright.texture)
            layout = 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, pixels
            if self._upright.size == target.size:
                gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, width, height, *layout[1:])
            else:
                gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, width, height, *layout)
                self._upright.size = target.size
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._upright.framebuffer)
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target.framebuffer)
            corners = 0, height, width, 0, 0, 0, width, height
            gl.glBlitFramebuffer(*corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    def _enlarged(self, source: Layer, size: Size, colors: Any, row_step: int) -> Any:
        small, large = _buffer(source.size, "small"), _buffer(size, "large")
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, source.framebuffer)
        gl.glReadPixels(0, 0, *source.size, colors, gl.GL_UNSIGNED_BYTE, cast(Any, small))
        if self._kernel:
            self._kernel(*(it.view(np.uint32)[..., 0] for it in (small, large)), row_step < 0)
        else:
            before = pygame.image.frombuffer(small[::row_step].tobytes(), source.size, "RGBA")
            after = pygame.image.frombuffer(large.data, size, "RGBA")
            pygame.transform.smoothscale(before, size, after)
        return large

    def release(self) -> None:
        self._upright.release()


@lru_cache(maxsize=4)
def _buffer(size: Size, _use: str) -> NDArray[np.uint8]:
    """It is used again, since getting megabytes afresh from the system can cost 1 ms a frame."""
    return np.empty((size[1], size[0], 4), np.uint8)


def _compiled() -> Callable[..., None] | None:
    """Return a kernel that is several times quicker than pygame, if it can be had with no wait."""
    if "numba" not in sys.modules:
        return None
    from pondlight.flock import jit
    from pondlight.gfx import enlarging

    try:
        with jit.cache_only():
            enlarging.warm_up()
    except jit.NotCompiled:
        return None
    return enlarging.enlarge
