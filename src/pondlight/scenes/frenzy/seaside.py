"""Draws what is behind the fish: sky, islands, the line, the waves and the planted water."""

from pathlib import Path

import numpy as np

from pondlight.core.inputs import Point
from pondlight.core.world import DT
from pondlight.flock.current import Current
from pondlight.gfx.aquarium.effects import Effects
from pondlight.gfx.aquarium.fish import Fish
from pondlight.gfx.aquarium.water import Water
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target, Texture
from pondlight.scenes.frenzy import arena
from pondlight.scenes.frenzy.arena import SURFACE, WIDTH

SHADERS = Path(__file__).parent / "shaders"
COLUMNS, SAMPLES = 160, 320  # across the arena, and across the screen
SWELLS = (0.045, 1.15, 1.2), (0.026, 2.7, -2.0), (0.01, 6.1, 3.2)
WAVE_SPEED, TALLEST = 3.2, 0.42  # metres a second, and metres
CREST, ISLAND_TOP = SURFACE - 0.1, 2.5
FLASH_SECONDS = 0.5
ROLLER = 0.95, 1.3  # a passing wave's height and half width


def _water_share(aspect: float) -> float:
    """Return how much of the screen's height the planted water's own picture covers."""
    return 0.5 + (SURFACE - CREST) * arena.metre(aspect)


def _in_water_picture(
    x: arena.Number, y: arena.Number, aspect: float
) -> tuple[arena.Number, arena.Number]:
    """Return a place on the stage as a place in that picture."""
    return x, 1 - (1 - y) / _water_share(aspect)


class Waves:
    """A row of water columns, each pulled by its neighbours. They move no fish."""

    def __init__(self) -> None:
        self._places = (np.arange(COLUMNS) + 0.5) * WIDTH / COLUMNS
        self.depths, self._speeds, self.foam = np.zeros((3, COLUMNS))
        self.rollers: list[tuple[float, int]] = []  # where each passing wave is, and its way

    def push(self, x: float, speed: float, width: float = 0.3) -> None:
        """Lift the water at `x`, or with a negative speed press it down."""
        off = np.minimum(((self._places - x) / width) ** 2, 50)
        self._speeds -= speed * (1 - 2 * off) * np.exp(-off)  # what rises is drawn from beside it
        self.foam = np.minimum(self.foam + 0.25 * abs(speed) * np.exp(-off / 3), 1)

    def step(self) -> None:
        def curve(values: np.ndarray) -> np.ndarray:
            return np.diff(values, 2, prepend=values[0], append=values[-1])

        pull = (WAVE_SPEED * COLUMNS / WIDTH) ** 2 * curve(self.depths) - 6 * self.depths
        self._speeds += (pull - 0.9 * self._speeds) * DT + 0.04 * curve(self._speeds)
        self.depths = np.clip(self.depths + self._speeds * DT, -TALLEST, TALLEST)
        self.foam = (self.foam + 0.2 * curve(self.foam)) * (1 - 1.6 * DT)

    def profile(self, width: float, time: float) -> arena.Floats:
        """Return the surface over `width` metres: its depth, its foam, and its edge's thickness."""
        x = WIDTH / 2 + width * ((np.arange(SAMPLES) + 0.5) / SAMPLES - 0.5)
        inside = np.clip(WIDTH / 2 + 0.5 - abs(x - WIDTH / 2), 0, 1)
        depths, foam = (inside * np.interp(x, self._places, v) for v in (self.depths, self.foam))
        for height, crowding, pace in SWELLS:
            depths += height * np.sin(crowding * x + pace * time)
        for middle, way in self.rollers:
            ahead = (x - middle) * way / ROLLER[1]
            hump = np.exp(-np.minimum((ahead * np.where(ahead > 0, 1.5, 0.7)) ** 2, 50))
            depths -= ROLLER[0] * hump * inside
            foam = np.maximum(foam, hump * inside * (1.2 + 0.3 * np.sin(9 * x - 7 * time)))
        edge = 0.028 + 0.012 * np.sin(3.3 * x - 1.5 * time) + 0.09 * foam
        return np.column_stack([depths, foam, edge, 0 * x])


class Shadows(Fish):
    """The fish as the planted water gets them. They are drawn later, over both water and air."""

    def draw_far(self, target: Target) -> None:
        pass

    def draw_near(self, target: Target) -> None:
        pass


class Seaside:
    def __init__(self, gpu: Gpu, seed: int) -> None:
        self._gpu, self.waves = gpu, Waves()
        self._water, self._shadows = Water(gpu, seed, "frenzy"), Shadows(gpu)
        self._effects = Effects(gpu)
        self._below, self._above = gpu.layer(), gpu.layer()
        self._bodies, self._limbs = gpu.layer(), gpu.strips(SHADERS / "shadow")
        self._wave_row = gpu.own(Texture((SAMPLES, 1), "numbers"))
        self._sky, self._air, self._sea, self._edge = (
            gpu.strips(SHADERS / name, SHADERS / "band") for name in ("sky", "air", "sea", "water")
        )
        self._crossing = 0.0, -FLASH_SECONDS  # where a fish last crossed the line, and when

    def observe(self, time: float, current: Current, aspect: float) -> None:
        self.waves.step()
        left, top = _in_water_picture(*arena.to_stage(0.0, SURFACE, aspect), aspect)
        right, bottom = _in_water_picture(*arena.to_stage(WIDTH, arena.FLOOR, aspect), aspect)
        self._water.observe(time, current, (left, top, right - left, bottom - top))
        self._effects.drift(time, self._water.flow, aspect / _water_share(aspect))

    def flash(self, x: float, time: float) -> None:
        """The whole line lights up, so a run of knockouts must not make it flicker."""
        if time - self._crossing[1] >= FLASH_SECONDS:
            self._crossing = x, time

    def bubbles(self, time: float, at: Point, aspect: float, count: int, burst: float) -> None:
        self._effects.bubbles(
            time, _in_water_picture(*arena.to_stage(*at, aspect), aspect), count, burst
        )

    def ring(self, time: float, at: Point, aspect: float, radius: float) -> None:
        size = radius * arena.metre(aspect) / _water_share(aspect)
        self._effects.ripple(time, _in_water_picture(*arena.to_stage(*at, aspect), aspect), size)

    def draw(
        self, target: Target, time: float, poses: arena.Floats, limbs: list[tuple[float, ...]]
    ) -> None:
        """Cover the target. `poses` are the fish under water, on the stage, and `limbs` shadows."""
        gpu, metre = self._gpu, arena.metre(target.aspect)
        top, bottom = SURFACE - 0.5 / metre, SURFACE + 0.5 / metre
        share = _water_share(target.aspect)
        self._below.fit((target.size[0], max(round(target.size[1] * share), 1)))
        sunk = poses.copy()
        sunk[:, 1] = _in_water_picture(poses[:, 0], poses[:, 1], target.aspect)[1]
        sunk[:, 2] /= share
        self._shadows.load(sunk, np.zeros((len(sunk), 0), np.float32))
        gpu.shared["uAspect"] = self._below.aspect
        self._water.draw(self._below, time, self._shadows)
        self._effects.draw(time)
        gpu.shared.update(uAspect=target.aspect, uMetre=metre, uPixel=1 / metre / target.size[1])

        self._bodies.fit(target.size, 1 / 3 if limbs else 0)
        self._bodies.clear()
        self._limbs.load(limbs)
        self._limbs.draw()
        self._above.fit(target.size, 1 / 2)
        self._above.use(blend=False)
        self._sky.draw(uSpan=(top, SURFACE + 1))
        x, when = self._crossing
        flash = x, min(max(1 - (time - when) / FLASH_SECONDS, 0.0), 1.0)
        target.use(blend=False)
        self._air.draw(uSpan=(top, SURFACE), uSky=self._above, uFlash=flash)
        target.use()
        self._sea.draw(uSpan=(ISLAND_TOP, SURFACE + TALLEST + 0.15))
        self._wave_row.write([self.waves.profile(target.aspect / metre, time)])
        span = SURFACE - TALLEST - 0.15 - ROLLER[0] * len(self.waves.rollers), bottom
        self._edge.draw(
            uSpan=span,
            uWater=self._below,
            uWaves=self._wave_row,
            uCrest=CREST,
            uShadows=self._bodies,
        )
