"""Owns GL objects, so that whatever made them can be closed without a leak."""

from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from OpenGL import GL as gl

from pondlight.gfx.shader import Shader, Strips
from pondlight.gfx.stretch import Stretcher
from pondlight.gfx.target import Layer, Layout, Size, Target

# Shaders see only the share of this loop that has passed, so float32 never runs out of digits.
LOOP_SECONDS = 256


class Resource(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=Resource)


class Gpu:
    def __init__(self) -> None:
        self.shared: dict[str, Any] = {}  # uniforms that every draw receives
        self._owned: list[Resource] = []
        self._shaders: dict[tuple[str | Path, str | Path], Shader] = {}
        self._stretcher: Stretcher | None = None

    def own(self, resource: R) -> R:
        self._owned.append(resource)
        return resource

    def layer(self, size: Size = (1, 1), layout: Layout = "rgba", tiles: bool = False) -> Layer:
        return self.own(Layer(size, layout, tiles))

    def strips(self, name: str | Path, vertex: str | Path = "", segments: int = 1) -> Strips:
        """Return strips drawn by `name`.frag, and by `vertex`.vert or else `name`.vert."""
        files = f"{vertex or name}.vert", f"{name}.frag"
        if files not in self._shaders:
            self._shaders[files] = self.own(Shader(*files, self.shared))
        return self.own(Strips(self._shaders[files], segments))

    def fill(self, name: str | Path) -> Strips:
        """Return one quad that covers the target with `name`.frag."""
        return self.strips(name, "post/fullscreen")

    def stretch(self, source: Layer, target: Target) -> None:
        """Cover the target with a smaller picture."""
        self._stretcher = self._stretcher or self.own(Stretcher())
        self._stretcher.stretch(source, target)

    def begin(self, time: float, aspect: float) -> None:
        self.shared.update(uPhase=time % LOOP_SECONDS / LOOP_SECONDS, uAspect=float(aspect))

    def release(self) -> None:
        while self._owned:
            self._owned.pop().release()
        self._shaders.clear()
        self._stretcher = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def finish() -> None:
    """Wait until everything asked for has been drawn."""
    gl.glFinish()


def describe() -> str:
    renderer, version = (gl.glGetString(name).decode() for name in (gl.GL_RENDERER, gl.GL_VERSION))
    return f"{renderer}, OpenGL {version}"  # not translated
