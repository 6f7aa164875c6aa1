"""Shader programs, and the instanced strips that they draw."""

import ctypes
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, cast

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL as gl
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer  # the wrapper keeps every pointer

from pondlight.gfx.target import Texture

SHADERS = Path(__file__).parent / "shaders"
UNCHANGING = int, float, tuple
SET_VECTOR: dict[int, Any] = {2: gl.glUniform2f, 3: gl.glUniform3f, 4: gl.glUniform4f}


class Points(NamedTuple):
    """A uniform that is an array of vec2."""

    rows: Any


def _read(name: str | Path) -> str:
    """Return a shader's text, with each #include expanded: from SHADERS, or "./" beside it."""
    path = SHADERS / name
    return re.sub(
        r'#include "(\./)?(.+)"',
        lambda found: _read(path.parent / found[2] if found[1] else found[2]),
        path.read_text(encoding="utf-8"),
    )


def source_of(name: str | Path, **defines: int) -> str:
    """Return a stage's whole text, as the driver gets it."""
    macros = "".join(f"#define {macro} {value}\n" for macro, value in defines.items())
    return f"#version 330 core\n{macros}{_read('post/common.glsl')}#line 1\n{_read(name)}"


class ShaderError(RuntimeError):
    def __init__(self, name: str | Path, log: bytes) -> None:
        self.log = log.decode(errors="replace")
        super().__init__(f"{name}: {self.log}")


class Shader:
    """A linked program. Both stages start with `post/common.glsl`.

    `more` is text that follows the fragment shader's file. `defines` are macros for both stages.
    """

    def __init__(
        self,
        vertex: str | Path,
        fragment: str | Path,
        shared: Mapping[str, Any],
        more: str = "",
        **defines: int,
    ) -> None:
        self._shared = shared
        self._held: dict[str, object] = {}  # what each uniform was last set to
        self._program = gl.glCreateProgram()
        for name, kind in ((vertex, gl.GL_VERTEX_SHADER), (fragment, gl.GL_FRAGMENT_SHADER)):
            stage = gl.glCreateShader(kind)
            gl.glShaderSource(stage, source_of(name, **defines) + more * (name is fragment))
            gl.glCompileShader(stage)
            gl.glAttachShader(self._program, stage)
            gl.glDeleteShader(stage)  # it lasts for as long as the program
            if not gl.glGetShaderiv(stage, gl.GL_COMPILE_STATUS):
                self._fail(name, gl.glGetShaderInfoLog(stage))
        gl.glLinkProgram(self._program)
        if not gl.glGetProgramiv(self._program, gl.GL_LINK_STATUS):
            self._fail(fragment, gl.glGetProgramInfoLog(self._program))
        count = gl.glGetProgramiv(self._program, gl.GL_ACTIVE_UNIFORMS)
        names = (bytes(gl.glGetActiveUniform(self._program, n)[0]).decode() for n in range(count))
        self._locations = {
            name.removesuffix("[0]"): gl.glGetUniformLocation(self._program, name) for name in names
        }

    def _fail(self, name: str | Path, log: bytes) -> NoReturn:
        self.release()
        raise ShaderError(name, log)

    def use(self, **uniforms: Any) -> None:
        gl.glUseProgram(self._program)
        unit = 0
        for name, where in self._locations.items():
            value = uniforms[name] if name in uniforms else self._shared.get(name)
            if isinstance(value, Texture):
                gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
                gl.glBindTexture(gl.GL_TEXTURE_2D, value.texture)
                value, unit = unit, unit + 1
            keeps = type(value) in UNCHANGING
            if value is None or (keeps and value == self._held.get(name)):
                continue
            self._held[name] = value if keeps else None
            if isinstance(value, int):
                gl.glUniform1i(where, value)
            elif isinstance(value, float):
                gl.glUniform1f(where, value)
            elif isinstance(value, np.ndarray) and value.shape == (4, 4):
                gl.glUniformMatrix4fv(where, 1, True, cast(Any, value.astype(np.float32)))
            elif isinstance(value, Points):
                gl.glUniform2fv(where, len(value.rows), value.rows)
            else:
                SET_VECTOR[len(value)](where, *value)

    def release(self) -> None:
        gl.glDeleteProgram(self._program)


class Strips:
    """Instanced triangle strips. Each row is one instance, read as consecutive vec4s."""

    def __init__(self, shader: Shader, segments: int = 1) -> None:
        self.shader, self.segments = shader, segments
        self._count = 1  # with no rows loaded, it is one strip that needs no attributes
        self._columns = 0
        self._reads = 0, 0  # the buffer that its attributes point into, and that buffer's columns
        self._layout, self._buffer = gl.glGenVertexArrays(1), gl.glGenBuffers(1)

    def load(self, rows: ArrayLike) -> None:
        table = np.ascontiguousarray(rows, np.float32)
        self._count = len(table)
        if not self._count:
            return
        self._columns = table.shape[1]
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, table.nbytes, table, gl.GL_DYNAMIC_DRAW)
        self.borrow(self)

    def borrow(self, other: "Strips", most: int | None = None) -> None:
        """Draw the rows that `other` has loaded, or the first `most`, with no second upload."""
        self._count = other._count if most is None else min(other._count, most)
        if self._reads == (other._buffer, other._columns):
            return
        self._reads = other._buffer, other._columns
        gl.glBindVertexArray(self._layout)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, other._buffer)
        for slot in range(other._columns // 4):
            offset = ctypes.c_void_p(16 * slot)
            gl.glEnableVertexAttribArray(slot)
            glVertexAttribPointer(slot, 4, gl.GL_FLOAT, False, 4 * other._columns, offset)
            gl.glVertexAttribDivisor(slot, 1)

    def draw(self, **uniforms: Any) -> None:
        if self._count:
            self.shader.use(uSegments=self.segments, **uniforms)
            gl.glBindVertexArray(self._layout)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 2 * self.segments + 2, self._count)

    def release(self) -> None:
        gl.glDeleteBuffers(1, [self._buffer])
        gl.glDeleteVertexArrays(1, [self._layout])
