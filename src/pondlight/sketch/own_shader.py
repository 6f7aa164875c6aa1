"""Runs a fragment shader that a user wrote, declaring a uniform for each value that they pass."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from pondlight.core.messages import _
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.shader import Points, Shader, ShaderError, Strips

TEMPLATE = Path(__file__).parent / "shaders/own.frag"
MOST_POINTS, MOST_SHADERS = 32, 64


class OwnShaders:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._compiled: dict[str, Strips] = {}

    def draw(
        self, code: str, time: float, size: tuple[float, float], given: dict[str, Any]
    ) -> None:
        declared, uniforms = "", {"time": float(time), "size": size}
        for name, value in given.items():
            numbers = np.asarray(value, np.float32)
            if numbers.ndim == 0:
                declared += f"uniform float {name};\n"  # not translated
                uniforms[name] = float(numbers)
            elif numbers.shape in ((2,), (3,), (4,)):
                declared += f"uniform vec{len(numbers)} {name};\n"  # not translated
                uniforms[name] = numbers.tolist()
            elif not numbers.size or (numbers.ndim == 2 and numbers.shape[1] == 2):
                # not translated
                declared += f"uniform vec2 {name}[{MOST_POINTS}];\nuniform int {name}_count;\n"
                rows = np.ascontiguousarray(numbers.reshape(-1, 2)[:MOST_POINTS])
                uniforms |= {name: Points(rows), f"{name}_count": len(rows)}
            else:
                words = _('"{name}" must be a number, 2 to 4 numbers, or a list of positions.')
                raise ValueError(words.format(name=name))
        self._strips(f"\n{declared}#line 1\n{code}\n", code).draw(**uniforms)

    def _strips(self, text: str, code: str) -> Strips:
        if text not in self._compiled:
            if len(self._compiled) == MOST_SHADERS:
                raise ValueError(_("the shader's text keeps changing. Pass numbers to it by name."))
            try:
                shader = self._gpu.own(Shader("post/fullscreen.vert", TEMPLATE, {}, text))
            except ShaderError as error:
                raise ValueError(_why(error.log, code)) from None
            self._compiled[text] = self._gpu.own(Strips(shader))
        return self._compiled[text]


def _why(log: str, code: str) -> str:
    if not re.search(r"\bvec4\s+shade\s*\(", code):
        return _("a shader needs a function that starts: vec4 shade(vec2 at)")
    first, lines = log.strip().partition("\n")[0], code.split("\n")
    # Drivers write the place as 0:3(12), 0:3: or 0(3).
    found = re.search(r"\d+[:(](\d+)(?:\(\d+\)|\))?\s*: *(?:error:? *)?(.*)", first)
    if not found or not 0 < int(found[1]) <= len(lines):
        return _("the shader does not compile: {why}").format(why=first)
    words = _('the shader has a mistake at "{code}": {why}')
    return words.format(code=lines[int(found[1]) - 1].strip(), why=found[2])
