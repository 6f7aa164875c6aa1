"""The camera's picture, with what is tracked drawn on it. Only the set-up screen draws it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from pondlight.core.actions import Seating
from pondlight.core.inputs import Person, Point, Sighting
from pondlight.gfx.color import rgb
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Texture
from pondlight.inputs.vision.worker.jobs import TrackedFrame
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect

RADIUS, TRUSTED = 18.0, 0.4
SEAT_COLORS = [(*rgb(code), 1.0) for code in ("ffd466", "6ff0d4", "ff9ac1", "9fc4ff")]
LIMBS = ("wrist", "elbow", "shoulder", "hip", "knee", "ankle")
BONES = [(f"{side}_{a}", f"{side}_{b}") for side in ("left", "right") for a, b in pairwise(LIMBS)]
BONES += [("left_shoulder", "right_shoulder"), ("left_hip", "right_hip")]


class Preview:
    def __init__(self) -> None:
        self._gpu = Gpu()
        self._picture = self._gpu.strips("ui/picture", "ui/box")
        self._strokes = self._gpu.strips("ui/stroke")
        self._texture: Texture | None = None
        self._shown: TrackedFrame | None = None
        self._seating = Seating(len(SEAT_COLORS))

    def draw(self, canvas: Canvas, room: Rect, seen: TrackedFrame | None, lanes: int) -> None:
        canvas.box(room, (*theme.VEIL[:3], 0.8), RADIUS, theme.RIM)
        self._load(seen)
        if not seen:
            _draw_camera(canvas, room.middle)
            return
        aspect = seen.sighting.aspect
        height = min(room.height, room.width / aspect)
        rect, screen = room.centred(height * aspect, height), canvas.screen[2:]
        if self._texture:
            self._picture.draw(
                uRect=rect, uScreen=screen, uMargin=1.0, uRadius=RADIUS, uPicture=self._texture
            )
        for border in _borders(seen.sighting.people) if lanes else ():
            x = rect.x + rect.width * border
            canvas.box(Rect(x - 1, rect.y, 2, rect.height), (*theme.TEXT[:3], 0.5))
        self._draw_tracked(canvas, rect, seen.sighting)

    def release(self) -> None:
        self._load(None)
        self._gpu.release()

    def _load(self, seen: TrackedFrame | None) -> None:
        if seen is self._shown:
            return
        if self._texture:
            self._texture.release()
        self._texture, self._shown = None, seen
        if seen and seen.picture is not None:
            height, width = seen.picture.shape[:2]
            self._texture = Texture((width, height), pixels=seen.picture.tobytes())

    def _draw_tracked(self, canvas: Canvas, rect: Rect, sighting: Sighting) -> None:
        def place(point: Point) -> Point:
            return rect.x + point[0] * rect.width, rect.y + point[1] * rect.height

        seats = self._seating.update(sighting.people, sighting.time)
        colors = {person: SEAT_COLORS[seat] for person, seat in seats.items()}
        lines: list[tuple[Sequence[Point], theme.Rgba]]
        lines = [([*one.outline, one.outline[0]], theme.ACCENT) for one in sighting.silhouettes]
        for person in sighting.people:
            color = colors.get(person.id, theme.TEXT)
            lines += [(line, color) for line in _lines(person, sighting.aspect)]
        rows = [(*place(a), *place(b), *color) for line, color in lines for a, b in pairwise(line)]
        self._strokes.load(np.reshape(rows, (-1, 8)))
        clip = rect.x, rect.y, rect.right, rect.bottom
        for radius, shade in ((3.2, 0.12), (1.9, 1.0)):  # a dark edge shows on a bright wall
            self._strokes.draw(uScreen=canvas.screen[2:], uClip=clip, uRadius=radius, uShade=shade)
        for person in sighting.people:
            color = colors.get(person.id, theme.TEXT)
            for hand in person.hands:
                fill = color if hand.closed else (*color[:3], 0.4)
                canvas.dot(place((hand.x, hand.y)), 10 if hand.closed else 14, fill, theme.INK)
            if person.id in seats and (top := _above(person, sighting.aspect)):
                x, y = place((min(max(top[0], 0.05), 0.95), max(top[1], 0.0)))
                badge = Rect(x - 14, max(y - 28, rect.y + 6), 28, 28)
                canvas.box(badge, color, 14, theme.INK)
                canvas.text(str(seats[person.id] + 1), badge, 18, theme.INK, weight=theme.BOLD)


def _borders(people: Sequence[Person]) -> list[float]:
    """Lanes follow their people and overlap, so one line is drawn midway between neighbours."""
    xs = sorted(min(max(one.joints["nose"][0], 0), 1) for one in people if "nose" in one.joints)
    return [(left + right) / 2 for left, right in pairwise(xs)]


def _lines(person: Person, aspect: float) -> Iterator[Sequence[Point]]:
    joints = {name: (x, y) for name, (x, y, trust) in person.joints.items() if trust >= TRUSTED}
    yield from ((joints[a], joints[b]) for a, b in BONES if a in joints and b in joints)
    if mouth := person.mouth:
        across, down = 0.7 * mouth.width, (0.25 + 0.6 * mouth.open) * mouth.width * aspect
        turns = [math.tau * step / 16 for step in range(17)]
        yield [(mouth.x + across * math.cos(a), mouth.y + down * math.sin(a)) for a in turns]


def _above(person: Person, aspect: float) -> Point | None:
    """Return a place just over someone's head."""
    if person.mouth:
        return person.mouth.x, person.mouth.y - 3.6 * person.mouth.width * aspect
    if {"nose", "left_shoulder"} <= person.joints.keys():
        x, y, _ = person.joints["nose"]
        return x, y - abs(person.joints["left_shoulder"][1] - y)
    return None


def _draw_camera(canvas: Canvas, middle: Point) -> None:
    """A webcam on its stand, where the picture would be."""
    x, y, faint = middle[0], middle[1] - 12, (*theme.MUTED[:3], 0.3)
    canvas.dot((x, y), 46, faint)
    canvas.dot((x, y), 24, theme.INK, theme.MUTED)
    canvas.dot((x + 7, y - 7), 6, theme.MUTED)
    canvas.box(Rect(x - 36, y + 54, 72, 12), faint, 6)
