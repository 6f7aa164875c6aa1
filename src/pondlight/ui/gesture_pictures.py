"""Small moving pictures that act out a gesture and what comes of it, for those who cannot read.

Each is a function of how far its loop has gone, from 0 to 1.
"""

import cmath
import math
from collections.abc import Callable
from typing import NamedTuple

from pondlight.game.maths import clamp
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.cartoon import ROSE, WATER, Cartoon
from pondlight.ui.layout import Rect
from pondlight.ui.theme import ACCENT, DEEP_ACCENT, INK, TEXT, Rgba

Picture = Callable[[Cartoon, float], None]
LOOP_SECONDS, GENTLE_PACE = 4.0, 0.6  # the last is for reduced motion
SIZE, MARGIN = 170, 14
LEFT_DOWN, RIGHT_DOWN, RIGHT_UP = -19 + 38j, 19 + 38j, 27 - 24j  # hands, from the neck
FAINT = theme.rgba("2c5870")


class Cue(NamedTuple):
    """A picture that is wanted on screen."""

    picture: Picture
    place: Rect  # a square
    shirt: Rgba = DEEP_ACCENT


def at_the_side(screen: Rect) -> Rect:
    """Return the usual place for a picture: half way down the right edge."""
    return Rect(screen.right - SIZE - MARGIN, screen.middle[1] - SIZE / 2, SIZE, SIZE)


def pace(canvas: Canvas) -> float:
    return GENTLE_PACE if canvas.reduced_motion else 1


def draw_cue(canvas: Canvas, cue: Cue, seconds: float) -> None:
    canvas.box(cue.place, (*theme.CARD[:3], 1), 0.16 * cue.place.width, TEXT)
    cartoon = Cartoon(canvas, cue.place, cue.shirt)
    cue.picture(cartoon, pace(canvas) * seconds / LOOP_SECONDS % 1)
    cartoon.stamps.flush()


def _ease(now: float, start: float, end: float) -> float:
    share = clamp((now - start) / (end - start))
    return share * share * (3 - 2 * share)


def _during(now: float, start: float, end: float, ramp: float = 0.1) -> float:
    """Rise to 1 from `start`, and be back at 0 by `end`."""
    return _ease(now, start, start + ramp) - _ease(now, end - ramp, end)


def _lifted(share: float) -> complex:
    """Return a right hand's place on its way up, which is out to the side."""
    return RIGHT_DOWN + (RIGHT_UP - RIGHT_DOWN) * share + 14 * math.sin(math.pi * share)


def raise_a_hand(it: Cartoon, now: float, closed: float = 0) -> None:
    it.icon("arrow", 86 + (66 - 12 * _ease(now, 0.08, 0.3)) * 1j, 20, ACCENT, -1j)
    it.child(40 + 53j, LEFT_DOWN, _lifted(_during(now, 0.08, 1, 0.18)), closed=closed)
    it.tick(17 + 17j, 11 * _during(now, 0.5, 0.9, 0.06))


def raise_a_fist(it: Cartoon, now: float) -> None:
    up = _during(now, 0.05, 1, 0.16)
    it.icon("arrow", 87 + (72 - 10 * up) * 1j, 18, ACCENT, -1j)
    closed, hand = _during(now, 0.3, 0.95, 0.1), _lifted(up)
    it.child(38 + 53j, LEFT_DOWN, hand, closed=closed)
    if hand.imag < 0:  # larger, since its shape is the point
        it.hand(38 + 53j + hand, 13 + 9 * _ease(up, 0.65, 1), closed)
    it.tick(16 + 16j, 11 * _during(now, 0.5, 0.88, 0.06))


def point_and_rest(it: Cartoon, now: float) -> None:
    """A raised hand steers a cursor over some cards, and waits until one is chosen."""
    up, across = _during(now, 0, 1, 0.12), _during(now, 0.16, 1.1, 0.22)
    chosen = _during(now, 0.74, 0.98, 0.05)
    for card in range(3):
        lit = card == 2 and across > 0.9
        it.box(20 + 30 * card + 20j, 25 + 24j, ACCENT if lit else FAINT, 5)
    hand = RIGHT_DOWN + (27 + 16 * across - 14j - RIGHT_DOWN) * up
    it.child(32 + 67j, LEFT_DOWN, hand, 0.74)
    cursor = 50 + 30 * across + 20j
    if up > 0.8:
        tip = 32 + 67j + 0.74 * hand - 12j
        for dot in range(1, 4):
            it.disc(tip + (cursor + 10j - tip) * dot / 4, 1.2, TEXT)
        it.disc(cursor, 10, INK)
        it.disc(cursor, 3.6, TEXT)
        it.arc(cursor, 7.4, 1j * clamp((now - 0.4) / 0.34), 3, TEXT)
    it.tick(cursor, 12 * chosen)


def _arm(it: Cartoon, hand: complex, closed: float, size: float = 28) -> None:
    it.stroke(0.6 * size, it.shirt, hand + 0.5j * size, hand + 0.85j * size)
    it.hand(hand, size, closed)


def close_to_choose(it: Cartoon, now: float) -> None:
    over, closed = _during(now, 0.05, 1.05, 0.22), _during(now, 0.4, 0.9, 0.08)
    it.box(60 + 36j, (58 + 48j) * (1 - 0.1 * closed), ACCENT if over > 0.8 else FAINT, 11)
    _arm(it, 33 + 62j + (23 - 15j) * over, closed)
    it.tick(17 + 17j, 11 * _during(now, 0.5, 0.86, 0.06))


def close_to_feed(it: Cartoon, now: float) -> None:
    for pellet in range(3):
        age = clamp((now - 0.3 - 0.04 * pellet) / 0.4)
        if age and now < 0.72 + 0.04 * pellet:
            at = 56 + 36j + (8 + 4 * pellet) * age**0.5 + (46 - 8 * pellet) * age * 1j
            it.disc(at, 2.8, ROSE)
    _arm(it, 38 + 38j, _during(now, 0.2, 0.85, 0.08))
    it.fish(20 + 42 * _ease(now, 0.45, 0.8) + 82j, 1, 26 * _during(now, 0, 1, 0.08))


def grab_and_throw(it: Cartoon, now: float) -> None:
    start, loose, goal = 27 + 62j, 45 + 48j, 80 + 21j
    hand = start + (loose - start) * _during(now, 0.4, 1.05, 0.16)
    orb = hand if now < 0.56 else loose + (goal - loose) * clamp((now - 0.56) / 0.16)
    it.arc(goal, 12, 1j, 3.5, ACCENT)
    it.icon("arrow", 72 + 62j, 20, ACCENT, goal - start)
    closed = _during(now, 0.2, 0.6, 0.07)
    if now < 0.56:
        orb += (8 - 30j) * (1 - _ease(now, 0.08, 0.24)) - 9j * closed
    if closed > 0.5:
        it.disc(orb, 10, WATER)
    _arm(it, hand, closed, 23)
    if closed <= 0.5:
        it.disc(orb, 8 * _during(now, 0, 1, 0.06), WATER)
    it.tick(17 + 17j, 11 * _during(now, 0.72, 0.98, 0.05))


def swing_up(it: Cartoon, now: float) -> None:
    up = _ease(now, 0.3, 0.4) - _ease(now, 0.75, 0.98)
    hand, flown = 30 + (32 - 54 * up) * 1j, 1 - (1 - clamp((now - 0.345) / 0.25)) ** 3
    it.icon("arrow", 87 + (74 - 14 * up) * 1j, 20, ACCENT, -1j)
    it.child(32 + 56j, LEFT_DOWN, hand, 0.92, closed=1)
    it.hand(32 + 56j + 0.92 * hand, 18, 1)
    size = 24 * _during(now, 0, 0.9, 0.08)
    it.fish(62 + 42j + (20 - 27j) * flown, cmath.rect(1, -7.5 * flown), size, WATER)


def open_wide(it: Cartoon, now: float) -> None:
    fled = _during(now, 0.3, 1, 0.16)
    for turn in 0.125, 0.375, 0.625, 0.875:
        way = cmath.rect(1, math.tau * turn)
        heading = way * cmath.rect(1, 1.57 * (1 - _during(now, 0.26, 0.9, 0.06)))
        it.fish(50 + 50j + way * (36 + 16 * fled), heading)
    it.face(50 + 50j, 25, _during(now, 0.2, 0.8))


def keep_still(it: Cartoon, now: float) -> None:
    """The child does nothing while a clock runs, and the fish come and circle."""
    near = _during(now, 0.15, 1.1, 0.3)
    for fish in range(4):
        way = cmath.rect(1, math.tau * (fish / 4 + 0.125 + 0.25 * _ease(now, 0.3, 1)))
        at = 50 + 52j + way * (41 - 9 * near)
        it.fish(at, way * (1j * near - (1 - near)), 17 * _during(now, 0, 1, 0.1))
    it.legs(50 + 38j, 0.66)
    it.child(50 + 38j, LEFT_DOWN, RIGHT_DOWN, 0.66)
    it.arc(14 + 14j, 7, 1j, 1.8, TEXT)
    it.stroke(1.8, TEXT, 14 + 14j, 14 + 14j - 1j * cmath.rect(4.5, math.tau * now))


def wave(it: Cartoon, now: float) -> None:
    swing = math.sin(4 * math.tau * now)
    for side in -1, 1:
        it.arc(69 + 36j, 24, complex(side * 0.04, side * 0.13), 2.4, WATER)
    it.child(34 + 53j, LEFT_DOWN, 33 + 7 * swing - (19 - 3 * swing) * 1j)


def step_about(it: Cartoon, now: float) -> None:
    across, speed = math.sin(math.tau * now), math.cos(math.tau * now)
    for side in -1, 1:
        it.icon("arrow", 50 + 30 * side + 88j, 16, ACCENT if side * speed > 0 else FAINT, side)
    neck = 50 + 24 * across + 32j
    it.legs(neck, 0.68, math.sin(4 * math.tau * now))
    it.child(neck, LEFT_DOWN - 6 - 3j, RIGHT_DOWN + 6 - 3j, 0.68)


def step_back(it: Cartoon, now: float) -> None:
    """The child walks backwards up a path, and gets smaller."""
    gone = _ease(now, 0.15, 0.65)
    for side in -1, 1:
        it.stroke(2.4, FAINT, 50 + 38 * side + 92j, 50 + 14 * side + 44j)
    for step in range(2):
        if gone > 0.6 + 0.35 * step:
            it.icon("arrow", 50 + (86 - 17 * step) * 1j, 18 - 4 * step, ACCENT, -1j)
    size = 0.9 - 0.44 * gone
    neck = 50 + (32 - 6 * gone) * 1j
    it.legs(neck, size, 0.6 * math.sin(2 * math.tau * gone))
    it.child(neck, LEFT_DOWN, RIGHT_DOWN, size)
    it.tick(17 + 17j, 11 * _during(now, 0.66, 0.98, 0.05))


# By the English words of a scene's `gestures`, so a scene that uses them gets the picture too.
PICTURES: dict[str, Picture] = {  # not translated
    "Open wide": open_wide,
    "Keep still": keep_still,
    "Stand still": keep_still,
    "Wave": wave,
    "Step about": step_about,
    "Close a hand": close_to_feed,
    "Close your hand": grab_and_throw,
    "Raise a hand": raise_a_hand,
    "Raise a fist": raise_a_fist,
    "Make a fist": close_to_choose,
    "Swing up": swing_up,
}
