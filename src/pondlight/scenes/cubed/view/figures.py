"""The rabbit with a beret, the robot guards and the clouds, as blobs. Each looks along z."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pondlight.gfx.color import rgb
from pondlight.gfx.toon.shapes import CENTRE, COLOR, X_AXIS, Floats, Model, posed, turned
from pondlight.scenes.cubed.rules.cube import Whole
from pondlight.scenes.cubed.rules.guard import Guard
from pondlight.scenes.cubed.view import palette
from pondlight.scenes.cubed.view.palette import BERRY, CREAM, EYES, GOLD, PINK, SPARK, STEEL, WHITE

BODY, HEAD, EARS, LEFT_FOOT, RIGHT_FOOT, BRUSH = range(6)
HULL, LAMP, VISOR, BOLT, LEFT_BOOT, RIGHT_BOOT = range(6)
MUZZLE = (0.36, 0.42, 0.68)
TOWER = 0.75
MOOD_COLORS = {"aim": palette.ALARM, "search": palette.WARY, "track": palette.WARY}


def mood_color(guard: Guard) -> str:
    return MOOD_COLORS.get(guard.mood, palette.CALM)


@cache
def _rabbit() -> tuple[Floats, Whole]:
    model = Model()
    model.ball(BERRY, (0, 0.33, 0), (0.29, 0.29, 0.27))
    model.ball(WHITE, (0, 0.26, -0.3), 0.12)
    model.ball(WHITE, (0, 0.52, 0), (0.27, 0.08, 0.26))
    model.bone = HEAD
    model.ball(BERRY, (0, 0.8, 0.03), (0.39, 0.33, 0.35))
    model.ball(WHITE, (0.13, 1.08, 0.06), (0.27, 0.11, 0.27), -0.35)
    model.ball(WHITE, (0, 0.7, 0.22), (0.22, 0.16, 0.18), ink=False)
    model.ball(EYES, (0, 0.78, 0.385), (0.05, 0.035, 0.03), ink=False)
    for side in -1, 1:
        model.bone = HEAD
        model.ball(EYES, (0.16 * side, 0.85, 0.325), (0.055, 0.08, 0.05), ink=False, gloss=0.7)
        model.ball(PINK, (0.27 * side, 0.73, 0.25), (0.07, 0.05, 0.05), ink=False)
        model.bone = EARS
        model.limb(
            BERRY, (0.14 * side, 1.08, -0.08), (0.23 * side, 1.5, -0.1), 0.09, 0.12, flat=0.7
        )
        model.limb(PINK, (0.17 * side, 1.2, -0.03), (0.23 * side, 1.48, -0.04), 0.055, ink=False)
        model.bone = LEFT_FOOT if side > 0 else RIGHT_FOOT
        model.ball(WHITE, (0.15 * side, 0.08, 0.06), (0.12, 0.09, 0.18))
    model.bone = BRUSH
    model.limb(GOLD, (-0.33, 0.3, 0.0), (-0.42, 0.46, 0.36), 0.045)
    model.limb(BERRY, (-0.43, 0.48, 0.42), (-0.47, 0.55, 0.58), 0.12, 0.05)
    return model.blobs, np.array(model.bones)


def rabbit(stride: float, effort: float, stretch: float, crouch: float, time: float) -> Floats:
    """`effort` is 0 at rest and 1 at a run, and `stretch` is negative for a squash."""
    blobs, bones = _rabbit()
    step, breath = effort * math.sin(stride), 0.015 * math.sin(3 * time)
    lift = 0.13 * effort * abs(math.cos(stride)) - 0.16 * crouch
    lean = 0.2 * effort + 0.25 * crouch
    flop = -0.55 * effort - 0.9 * crouch - 2.5 * stretch + 0.12 * math.sin(2 * stride) * effort
    pitches = np.array([lean, lean / 2, flop + 3 * breath, -step, step, 0.6 * step])
    pivots = np.array([(0, y, 0) for y in (0.2, 0.55, 1.05, 0.3, 0.3, 0.4)])
    rises = np.array([(0, lift, 0)] + [(0, lift + breath, 0.3 * lean)] * 2 + [(0, 0, 0)] * 3)
    turns = turned(pitch=pitches)
    shifts = pivots - (turns @ pivots[..., None])[..., 0] + rises
    shapes = posed(blobs, turns[bones], shifts[bones])
    shapes[:, CENTRE, :3] *= (1 - stretch / 2, 1 + stretch, 1 - stretch / 2)
    return shapes


@cache
def _robot() -> tuple[Floats, Whole]:
    model = Model()
    model.ball(STEEL, (0, 0.55, 0), (0.43, 0.46, 0.41), gloss=0.25)
    model.ball(CREAM, (0, 0.36, 0.02), (0.42, 0.12, 0.41))
    model.ball(EYES, (0, 0.68, 0.2), (0.33, 0.19, 0.24), ink=False)
    model.limb(GOLD, (0.4, 0.42, 0.1), (0.36, 0.42, 0.5), 0.1, 0.07)
    model.bone = LAMP
    model.limb(GOLD, (0, 1.0, -0.03), (0, 1.12, -0.03), 0.14, 0.12)
    model.bone = BOLT
    model.ball(SPARK, MUZZLE, 0.3, glow=0.9)
    for side in -1, 1:
        model.bone = VISOR
        model.ball(GOLD, (0.13 * side, 0.71, 0.39), (0.08, 0.06, 0.05), 0.4 * side, ink=False)
        model.bone = LEFT_BOOT if side > 0 else RIGHT_BOOT
        model.ball(EYES, (0.2 * side, 0.08, 0.03), (0.15, 0.1, 0.2))
    return model.blobs, np.array(model.bones)


@cache
def _tower() -> Floats:
    model = Model()
    model.ball(WHITE, (0, 0.2, 0), (0.5, 0.42, 0.5))
    model.ball(palette.ALARM, (0, 0.7, 0), (0.36, 0.4, 0.36))
    return model.blobs


def robots(guards: Sequence[Guard], turns: Floats, feet: Floats, time: float) -> Floats:
    blobs, bones = _robot()
    shapes = np.tile(blobs, (len(guards), 1, 1, 1))
    lit, bolt = (bones == LAMP) | (bones == VISOR), bones == BOLT
    shapes[:, lit, COLOR] = np.reshape([(*rgb(mood_color(it)), 0.9) for it in guards], (-1, 1, 4))
    charges = np.array([guard.charge for guard in guards]) * (1 + 0.15 * math.sin(14 * time))
    shapes[:, bolt, X_AXIS:COLOR, :3] *= (0.2 + charges)[:, None, None, None]
    tall = np.array([guard.lookout for guard in guards], bool)  # on a striped tower
    shapes[:, :, CENTRE, 1] += TOWER * np.outer(tall, bones < LEFT_BOOT)
    shapes[np.ix_(tall, bones == LEFT_BOOT)] = _tower()[0]
    shapes[np.ix_(tall, bones == RIGHT_BOOT)] = _tower()[1]
    steps = np.sin(7 * np.array([guard.walked for guard in guards]))[:, None]
    shapes[:, :, CENTRE, 2] += 0.16 * steps * (1.0 * (bones == LEFT_BOOT) - (bones == RIGHT_BOOT))
    shapes[:, :, CENTRE, 0] += 0.04 * steps * (bones < LEFT_BOOT)
    shown: NDArray[np.bool_] = (~bolt | (charges[:, None] > 0)).ravel()
    turns, feet = (np.repeat(each, len(bones), axis=0) for each in (turns, feet))
    return posed(shapes.reshape(-1, 5, 4), turns, feet)[shown]


@cache
def cloud() -> Floats:
    """Its top is about level with its origin."""
    model = Model()
    for x, y, size in (
        (0, -0.45, 0.55),
        (-0.62, -0.52, 0.42),
        (0.6, -0.5, 0.45),
        (1.05, -0.62, 0.28),
    ):
        model.ball("fff8f4", (x, y, 0), (size, 0.85 * size, size), glow=0.35)
    model.ball("fff8f4", (-1.05, -0.64, 0), 0.26, glow=0.35)
    return model.blobs
