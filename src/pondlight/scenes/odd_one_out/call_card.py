"""Shows a call in words, and as a figure that does it, for those who cannot read yet."""

import math

import numpy as np

from pondlight.core.inputs import Point
from pondlight.core.messages import N_, _
from pondlight.scenes.odd_one_out.calls import CALL_SECONDS
from pondlight.scenes.odd_one_out.moves import MOVES
from pondlight.scenes.odd_one_out.pose import LEGS, STANDING, from_angles, legs_under
from pondlight.ui import match, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect

WORDS = {
    "flap": N_("Everyone flap!"),
    "freeze": N_("Freeze!"),
    "wave": N_("Everyone wave!"),
    "jump": N_("Everyone jump!"),
    "cheer": N_("Hands up!"),
    "dance": N_("Everyone dance!"),
}
ICE = theme.rgba("bfefff")
WIDTH, HEIGHT = 660, 116


def draw_call(canvas: Canvas, call: str, age: float) -> None:
    width = min(WIDTH, canvas.screen.width - 16)
    drop = canvas.lively(120 * max(1 - age / 0.2, 0) ** 2)
    card = Rect(0, 6 - drop, canvas.screen.width, HEIGHT).centred(width, HEIGHT)
    canvas.box(card.inset(-4, -4), theme.INK, 36)
    canvas.box(card, ICE if call == "freeze" else theme.ACCENT, 32, theme.TEXT)
    for x in card.x + 70, card.right - 70:
        if call == "freeze":
            _draw_snowflake(canvas, (x, card.middle[1]), 44)
        else:
            _draw_figure(canvas, call, (x, card.middle[1] + 19), age)
    words, meter = card.inset(132, 10).cut_top(78)
    canvas.text(_(WORDS[call]), words, 60, theme.INK, weight=theme.BOLD)
    canvas.box(bar := meter.centred(meter.width - 40, 10), match.faded(theme.INK, 0.15), 5)
    canvas.box(bar.centred(max(bar.width * (1 - age / CALL_SECONDS), 10), 10), theme.INK, 5)


def _draw_figure(canvas: Canvas, move: str, hips: Point, age: float) -> None:
    angles, pace = MOVES[move]
    pose = from_angles((*angles(math.sin(math.tau * pace * age)), *STANDING[8:]))
    pose[LEGS] = legs_under(pose)
    bones = pose * (1, -1)
    hip = np.add(hips, 14 * bones[0])
    neck = hip + 26 * bones[1]
    canvas.line([hip, neck], 14, theme.INK)
    canvas.dot(tuple(neck + 16 * bones[2]), 11, theme.INK)
    for side, (arm, leg) in zip((-1, 1), ((3, 7), (5, 9)), strict=True):
        for start, bone, length in (neck + (7 * side, 2), arm, 17), (hip + (4 * side, 0), leg, 15):  # noqa: RUF005
            joint = start + length * bones[bone]
            canvas.line([start, joint, joint + length * bones[bone + 1]], 8, theme.INK)


def _draw_snowflake(canvas: Canvas, at: Point, radius: float) -> None:
    for arm in range(6):
        way = radius * np.exp(1j * math.tau * (arm + 0.5) / 6)
        for stroke in (0, 1), (0.8 + 0.24j, 0.55, 0.8 - 0.24j):
            points = complex(*at) + way * np.array(stroke)
            canvas.line(np.column_stack([points.real, points.imag]), 6, theme.INK)
