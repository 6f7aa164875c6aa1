"""The four armies' minions, facing south. Each shape is measured from its bone's joint."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pondlight.gfx.toon.shapes import Floats, Model
from pondlight.scenes.dominion.rules.pieces import Role
from pondlight.scenes.dominion.view.animation import (
    CHEST,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    RIGHT_ARM,
    RIGHT_LEG,
)
from pondlight.scenes.dominion.view.palette import BLUSH, CREAM, EYES, GOLD, PLUM, STEEL, WOOD, deep


@dataclass(frozen=True, slots=True)
class MinionModel:
    blobs: Floats
    blob_bones: NDArray[np.intp]
    blocks: Floats
    block_bones: NDArray[np.intp]


@cache
def minion(army: str, team: str, role: Role) -> MinionModel:
    model = Model()
    shape = {"clones": _clone, "undead": _ghoul, "robots": _robot, "bugs": _bug}[army]
    limbs = shape(model, team)
    for leg, arm, side in (LEFT_LEG, LEFT_ARM, 1), (RIGHT_LEG, RIGHT_ARM, -1):
        model.bone = leg
        model.limb(deep(team), (0, -0.05, 0), (0, -0.24, 0.04), 0.075, 0.1)
        model.bone = arm
        model.limb(limbs, (0, 0, 0), (0.07 * side, -0.22, 0), 0.06, 0.085)
    model.bone = RIGHT_ARM
    if role == "worker":
        model.limb(WOOD, (-0.07, -0.3, 0), (-0.2, 0.2, 0.26), 0.035)
        for east, south in (-0.42, 0.36), (0, 0.4):
            model.limb(GOLD, (-0.2, 0.22, 0.26), (east, 0.08, south), 0.06, 0.02)
    else:
        model.limb(STEEL, (-0.09, -0.22, 0.16), (-0.3, 0.42, 0.42), 0.085, 0.03)
        model.ball(GOLD, (-0.08, -0.24, 0.09), (0.14, 0.07, 0.06))
        model.bone = LEFT_ARM
        model.ball(STEEL, (0.13, -0.14, 0.14), (0.22, 0.25, 0.08))
        model.ball(deep(team), (0.13, -0.14, 0.2), (0.11, 0.13, 0.06), ink=False)
    boxes = np.array([CHEST, HEAD][: len(model.blocks)], np.intp)  # only a robot has any
    return MinionModel(model.blobs, np.array(model.bones), model.blocks, boxes)


def _clone(model: Model, team: str) -> str:
    """Round all over, with a quiff."""
    model.bone = CHEST
    model.ball(team, (0, 0.15, 0), (0.29, 0.28, 0.25))
    model.bone = HEAD
    model.ball("ffe0c4", (0, 0.24, 0.04), (0.33, 0.3, 0.3))
    model.ball(team, (0, 0.34, -0.06), (0.36, 0.29, 0.32), gloss=0.15)
    model.ball(team, (0.05, 0.63, 0.08), (0.15, 0.11, 0.14), 0.5)
    for side in (-1, 1):
        model.ball(EYES, (0.12 * side, 0.25, 0.32), (0.045, 0.065, 0.03), ink=False)
        model.ball(BLUSH, (0.21 * side, 0.15, 0.27), 0.05, ink=False)
    return "ffe0c4"


def _ghoul(model: Model, team: str) -> str:
    """Tall and thin: a skeleton in an undertaker's hat and coat."""
    model.bone = CHEST
    model.limb(team, (0, 0.06, -0.04), (0, 0.28, -0.02), 0.24, 0.17)
    for up in (0.1, 0.19, 0.28):
        model.limb(CREAM, (-0.09, up, 0.19), (0.09, up, 0.19), 0.03, ink=False)
    model.bone = HEAD
    model.ball(CREAM, (0, 0.24, 0.05), (0.26, 0.22, 0.23))
    model.ball(CREAM, (0, 0.06, 0.15), (0.14, 0.1, 0.11))
    model.ball(deep(team), (0.03, 0.43, -0.04), (0.37, 0.05, 0.3), -0.15)
    model.limb(team, (0.04, 0.52, -0.05), (0.09, 0.76, -0.07), 0.17, 0.2)
    model.ball(team, (0.1, 0.88, -0.07), (0.24, 0.07, 0.22), -0.15)
    for side in (-1, 1):
        model.ball(EYES, (0.11 * side, 0.23, 0.25), (0.075, 0.085, 0.04), ink=False)
    return CREAM


def _robot(model: Model, team: str) -> str:
    """Square, with an aerial."""
    model.block(deep(team), (0, 0.17, 0), (0.24, 0.2, 0.18), 0.06)
    model.block(team, (0, 0.27, 0), (0.34, 0.23, 0.25), 0.07)
    model.bone = HEAD
    model.ball(EYES, (0, 0.27, 0.25), (0.28, 0.15, 0.04), ink=False)
    model.limb(PLUM, (0, 0.5, 0), (0, 0.74, 0), 0.025, ink=False)
    model.ball("ff6c6c", (0, 0.78, 0), 0.075, glow=0.4)
    for side in (-1, 1):
        model.ball("a0fff0", (0.12 * side, 0.28, 0.28), (0.06, 0.07, 0.03), ink=False, glow=1)
    return STEEL


def _bug(model: Model, team: str) -> str:
    """Low and wide, with wings, feelers and a sting."""
    model.bone = CHEST
    model.ball(deep(team), (0, 0.14, 0), 0.2)
    model.ball(team, (0, 0.1, -0.36), (0.29, 0.25, 0.35), gloss=0.25)
    model.ball(PLUM, (0, 0.1, -0.42), (0.297, 0.257, 0.12), ink=False)
    for side in (-1, 1):
        model.bone = CHEST
        model.ball("e8f8ff", (0.42 * side, 0.5, -0.2), (0.3, 0.13, 0.05), 0.55 * side, glow=0.4)
        model.bone = HEAD
        model.ball(CREAM, (0.15 * side, 0.19, 0.28), 0.125)
        model.ball(EYES, (0.15 * side, 0.2, 0.38), 0.06, ink=False)
        model.limb(PLUM, (0.08 * side, 0.3, 0.1), (0.26 * side, 0.62, 0.16), 0.025, ink=False)
        model.ball(team, (0.28 * side, 0.65, 0.16), 0.07)
    model.ball(team, (0, 0.12, 0.1), (0.3, 0.24, 0.25), gloss=0.25)
    return PLUM
