"""How minions move. The legs follow a smoothed speed; an action takes over the upper body only."""

import numpy as np

from pondlight.core.world import DT
from pondlight.gfx.toon.shapes import Floats, turned

CHEST, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, BONES = range(7)
JOINTS = np.array(  # the head and arms from the chest's joint, and the rest from the ground
    [(0, 0.3, 0), (0, 0.36, 0), (0.28, 0.3, 0), (-0.28, 0.3, 0), (0.13, 0.33, 0), (-0.13, 0.33, 0)]
)
WALKING, RUNNING = 1.1, 2.4  # cells a second, at which each gait has the body to itself
SMOOTHING_SECONDS, SWING_SECONDS = 0.12, 0.42
# For idle, walk and run: the legs' swing, the arms', the lean and the bounce.
GAITS = np.array([(0, 0.0, 0, 0), (0.6, 0.45, 0.04, 0.035), (1.1, 0.95, 0.24, 0.1)])
# What a trait adds to the lean, the bounce, the legs' swing, the head's droop and the tremble.
MANNERS = {
    "coward": (-0.22, 0, -0.25, 0.1, 0.09),
    "greedy": (-0.12, 0.03, -0.15, 0, 0),
    "loyal": (-0.06, 0, 0.7, -0.15, 0),
    "hothead": (0.42, 0.05, 0.15, -0.2, 0),
    "sleepy": (0.2, -0.03, -0.2, 0.6, 0),
    "eager": (0.05, 0.26, 0.2, -0.1, 0),
}


def gait_weights(speeds: Floats) -> Floats:
    """Return the shares of idle, walk and run, which add up to 1."""
    knots = 0, WALKING, RUNNING
    return np.column_stack([np.interp(speeds, knots, shares) for shares in np.eye(3)])


class Animator:
    def __init__(self, count: int) -> None:
        self.speeds, self._strides = np.zeros(count), np.arange(count) * 1.3
        self._actions = np.zeros((count, 3))  # how much each is toiling, carrying and cowering
        self.manners = np.zeros((count, 5))
        self.trembles = True

    def step(self, speeds: Floats, actions: Floats) -> None:
        share = DT / SMOOTHING_SECONDS
        self.speeds += (speeds - self.speeds) * share
        self._actions += (actions - self._actions) * share
        self._strides += DT * (5 + 4.5 * self.speeds)

    def pose(self, time: float, since_blow: Floats, since_hit: Floats) -> tuple[Floats, Floats]:
        """Return each bone's turn and place, for bodies that stand at the origin facing south."""
        count, weights = len(self.speeds), gait_weights(self.speeds)
        legs, arms, lean, bounce = (weights @ GAITS).T
        stoop, skip, kick, droop, tremble = self.manners.T
        going = 1 - weights[:, 0]
        legs, lean, bounce = legs + going * kick, lean + stoop, bounce + going * skip
        stride, own_time = np.sin(self._strides), time + np.arange(count) * 0.37
        breath = weights[:, 0] * np.sin(2.6 * own_time)
        pitch, yaw = np.zeros((2, count, BONES))
        pitch[:, LEFT_LEG], pitch[:, RIGHT_LEG] = legs * stride, -legs * stride
        pitch[:, LEFT_ARM], pitch[:, RIGHT_ARM] = -arms * stride, arms * stride - 0.1 * breath
        pitch[:, CHEST], pitch[:, HEAD] = lean + 0.04 * breath, droop - lean - 0.15
        yaw[:, HEAD] = 0.45 * weights[:, 0] * np.sin(1.1 * own_time)

        def layer(
            share: Floats, chest: Floats | float, left: Floats | float, right: Floats | float
        ) -> None:
            for bone, angle in (CHEST, chest), (LEFT_ARM, left), (RIGHT_ARM, right):
                pitch[:, bone] += (angle - pitch[:, bone]) * share

        toiling, carrying, cowering = self._actions.T
        hammer = np.abs(np.sin(5 * own_time))
        layer(toiling, 0.35 - 0.45 * hammer, -0.6, -0.3 - 2.1 * hammer)
        layer(carrying, -0.05, -1.7, -1.7)
        layer(cowering, 0.5 + 0.05 * self.trembles * np.sin(30 * own_time), -2.5, -2.5)
        swing = np.clip(since_blow / SWING_SECONDS, 0, 1)
        striking, chop = np.clip(4 * (1 - swing), 0, 1), np.clip(swing * 3.5, 0, 1)
        layer(striking, 0.55 * chop - 0.2, -0.7, -2.7 + 2.9 * chop)
        yaw[:, CHEST] = striking * (1.3 * chop - 0.6)
        pitch[:, CHEST] -= 0.6 * np.clip(1 - since_hit / 0.25, 0, 1)

        turns = turned((self.trembles * tremble * np.sin(28 * own_time))[:, None], pitch, yaw)
        places = np.tile(JOINTS, (count, 1, 1))
        places[:, CHEST, 1] += 0.012 * breath - 0.14 * cowering
        upper, chest = slice(HEAD, LEFT_LEG), turns[:, CHEST, None].copy()
        places[:, upper] = places[:, CHEST, None] + (chest @ JOINTS[upper, :, None])[..., 0]
        turns[:, upper] = chest @ turns[:, upper]
        places[..., 1] += (bounce * np.abs(np.cos(self._strides)))[:, None]
        return turns, places
