"""Draws people in the water: mouths, hands of light, and the outlines of silhouettes."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from pondlight.core.inputs import Silhouette
from pondlight.core.world import DT
from pondlight.gfx.color import Rgb, rgb
from pondlight.gfx.gpu import Gpu

COLORS = [rgb(code) for code in ("ff5c78", "ffa63c", "c884ff", "7ce88c")]
FADE_SECONDS = 0.2
HAND_RADIUS = 0.078  # in heights of a landscape stage


class Part(NamedTuple):
    """A mouth or a hand, on the stage."""

    kind: str
    person: int
    x: float
    y: float
    open: float
    width: float = 0.0  # a mouth's
    calm: float = 0.0  # 0 to 1; a calm mouth's halo breathes


@dataclass(slots=True)
class PersonShapes:
    """A part as it is drawn. It stays, fading, after the tracked one has gone."""

    before: Part
    now: Part
    thumb: int  # which side a hand's thumb is on
    opacity: float = 0.0
    lean: float = 0.0


class People:
    def __init__(self, gpu: Gpu) -> None:
        self._parts = {
            kind: gpu.strips(f"tank/{kind}", "tank/presence") for kind in ("hand", "mouth")
        }
        self._outlines = gpu.strips("tank/outline", segments=4)
        self._figures: dict[Hashable, PersonShapes] = {}
        self._shades: dict[int, int] = {}  # by person
        self._silhouettes: Sequence[Silhouette] = ()

    def follow(
        self, parts: Mapping[Hashable, Part], silhouettes: Sequence[Silhouette], glide: float = 1.0
    ) -> None:
        """Call after each step. `glide` under 1 smooths parts that the world has not."""
        middles = {part.person: part.x for part in parts.values() if part.kind == "mouth"}
        for key, part in parts.items():
            if part.person not in self._shades:
                free = (n for n in count() if n not in self._shades.values())
                self._shades[part.person] = next(free)
            thumb = 1 if part.x < middles.get(part.person, 0.5) else -1
            self._figures.setdefault(key, PersonShapes(part, part, thumb))
        for key, figure in list(self._figures.items()):
            was, seen = figure.now, parts.get(key, figure.now)
            eased = (old + (new - old) * glide for old, new in zip(was[2:], seen[2:], strict=True))
            figure.before, figure.now = was, Part(seen.kind, seen.person, *eased)
            figure.lean += (math.tanh(2 * (figure.now.x - was.x) / DT) - figure.lean) * 0.15
            fade = DT / FADE_SECONDS if key in parts else -DT / FADE_SECONDS
            figure.opacity = min(figure.opacity + fade, 1.0)
            if figure.opacity <= 0:
                del self._figures[key]
        people = {figure.now.person for figure in self._figures.values()}
        self._shades = {person: self._shades[person] for person in people}
        self._silhouettes = silhouettes

    def color(self, person: int) -> Rgb:
        return COLORS[self._shades[person] % len(COLORS)]

    def draw(self, blend: float, aspect: float) -> None:
        outlines = (shape.outline for shape in self._silhouettes)
        self._outlines.load(
            [(*c[n - 2], *c[n - 1], *c[n], 0, 0) for c in outlines for n in range(len(c))]
        )
        self._outlines.draw()
        for kind, strips in self._parts.items():
            figures = (figure for figure in self._figures.values() if figure.now.kind == kind)
            strips.load([self._row(figure, blend, aspect) for figure in figures])
            strips.draw()

    def _row(self, figure: PersonShapes, blend: float, aspect: float) -> tuple[float, ...]:
        before, now = figure.before, figure.now
        x, y = before.x + (now.x - before.x) * blend, before.y + (now.y - before.y) * blend
        if now.kind == "mouth":
            radius, lean = 0.5 * now.width * aspect, -0.07 * figure.lean
        else:
            radius = figure.thumb * HAND_RADIUS * min(aspect, 1.0)
            lean = 0.5 * figure.lean - 0.12 * figure.thumb
        return x, y, radius, lean, now.open, figure.opacity, now.calm, 0, *self.color(now.person), 0
