"""Draws mouths and hands, and the bubbles, ripples and sparks that they make."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from pondlight.core.events import Event
from pondlight.core.world import DT
from pondlight.gfx.aquarium.effects import Effects
from pondlight.gfx.color import Rgb, mix, rgb
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.view import Frame
from pondlight.scenes.littlefish.visitors import MAGNIFIED, TRUSTED_AFTER, Presence
from pondlight.scenes.littlefish.world import Littlefish

SHADERS = Path(__file__).parent / "shaders"
COLORS = [rgb(code) for code in ("ff5c78", "ffa63c", "c884ff", "7ce88c")]
FADE_SECONDS = 0.2
HAND_RADIUS = 0.078  # in heights of a landscape stage


@dataclass(slots=True)
class Figure:
    """A presence as it is drawn. It outlasts the real one while it fades."""

    before: Presence
    now: Presence
    thumb: int  # which side a hand's thumb is on
    opacity: float = 0.0


class PresenceView:
    def __init__(self, world: Littlefish, gpu: Gpu) -> None:
        self._world = world
        self._effects = Effects(gpu)
        self._parts = {
            part: gpu.strips(SHADERS / part, SHADERS / "presence") for part in ("hand", "mouth")
        }
        self._figures: dict[Hashable, Figure] = {}
        self._shades: dict[int, int] = {}  # by person

    def observe(self, events: Sequence[Event]) -> None:
        self._follow()
        time, effects = self._world.time, self._effects
        for event in events:
            if event.name == "gaped":
                at = event.details["x"], event.details["y"]
                effects.ripple(time, at, 0.36)
                effects.bubbles(time, at, 16, 0.22)
            elif event.name in ("arrived", "snatched"):
                effects.ripple(time, (event.details["x"], event.details["y"]), 0.16)
        for it in self._world.visitors.present.values():
            if effects.rng.random() < 0.25 * it.gape + 0.008 * (it.part == "mouth"):
                effects.bubbles(time, (it.x, it.y), 1, 0.08)
            wake = it.vx * self._world.aspect, it.vy
            if effects.rng.random() < 1.5 * math.hypot(*wake) - 0.15:
                glow = mix(self._color(it), (1.0, 1.0, 0.85), 0.6)
                effects.spark(time, (it.x, it.y), (0.2 * wake[0], 0.2 * wake[1]), glow)

    def _follow(self) -> None:
        present = self._world.visitors.present
        middles = {it.person: it.x for it in present.values() if it.part == "mouth"}
        for key, it in present.items():
            if it.person not in self._shades:
                self._shades[it.person] = next(n for n in count() if n not in self._shades.values())
            if key not in self._figures:
                thumb = 1 if it.x < middles.get(it.person, 0.5) else -1
                self._figures[key] = Figure(replace(it), replace(it), thumb)
        for key, figure in list(self._figures.items()):
            figure.before, figure.now = figure.now, replace(present.get(key, figure.now))
            fade = DT / FADE_SECONDS if key in present else -DT / FADE_SECONDS
            figure.opacity = min(figure.opacity + fade, 1.0)
            if figure.opacity <= 0:
                del self._figures[key]
        people = {figure.now.person for figure in self._figures.values()}
        self._shades = {person: self._shades[person] for person in people}

    def _color(self, it: Presence) -> Rgb:
        return COLORS[self._shades[it.person] % len(COLORS)]

    def draw(self, frame: Frame, aspect: float) -> None:
        for part, strips in self._parts.items():
            figures = (figure for figure in self._figures.values() if figure.now.part == part)
            strips.load([self._row(figure, frame.blend, aspect) for figure in figures])
            strips.draw()
        self._effects.draw(frame.time)

    def _row(self, figure: Figure, blend: float, aspect: float) -> tuple[float, ...]:
        before, now = figure.before, figure.now
        x, y = before.x + (now.x - before.x) * blend, before.y + (now.y - before.y) * blend
        if now.part == "mouth":
            radius, lean = 0.5 * MAGNIFIED * now.width * aspect, -0.1 * math.tanh(now.vx)
        else:
            radius = figure.thumb * HAND_RADIUS * min(aspect, 1.0)
            lean = 0.5 * math.tanh(2 * now.vx) - 0.12 * figure.thumb
        state = now.open, figure.opacity, min(now.calm / TRUSTED_AFTER, 1.0), 0.0
        return x, y, radius, lean, *state, *self._color(now), 0.0
