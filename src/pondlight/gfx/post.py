"""Turns linear light into a picture: bloom, then the tone curve."""

from itertools import pairwise

from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Layer, Target

LEVELS = 4
FIRST_HEIGHT = 180  # pixels; fixed, so that the glow is as wide at any size or render scale


class Bloom:
    def __init__(self, gpu: Gpu) -> None:
        self._levels = [gpu.layer(layout="light") for _ in range(LEVELS)]
        self._between = gpu.layer(layout="light")
        self._shrink, self._spread = gpu.fill("post/bloom_down"), gpu.fill("post/bloom_up")

    def of(self, source: Layer) -> Layer:
        """Return the source's light, spread near and far."""
        scale, levels = FIRST_HEIGHT / min(source.size), self._levels
        if scale > 0.3:  # a small picture would not show the finest level
            scale, levels = min(scale / 2, 0.5), levels[1:]
        for number, level in enumerate(levels):
            level.fit(source.size, scale / 2**number)
        chain = [source, *levels]
        if scale < 0.2:  # one step down would skip pixels, and small lights would twinkle
            self._between.fit(source.size, scale**0.5)
            chain.insert(1, self._between)
        for larger, smaller in pairwise(chain):
            smaller.use(blend=False)
            self._shrink.draw(uSource=larger)
        for smaller, larger in pairwise(reversed(levels)):
            larger.use()
            self._spread.draw(uSource=smaller)
        return levels[0]


class Filmic:
    def __init__(self, gpu: Gpu) -> None:
        self._develop = gpu.fill("post/filmic")

    def draw(self, target: Target, sharp: Layer, soft: Layer, vignette: float) -> None:
        """Cover the target with `sharp`, of its own size, laid over `soft`, of any size."""
        target.use(blend=False)
        self._develop.draw(uSharp=sharp, uSoft=soft, uVignette=vignette)
