"""Everyone in view becomes a figure of light, and their wrists throw off sparks."""

import numpy as np

from pondlight import gradient, run

LIMBS = [
    ("wrist", "elbow"),
    ("elbow", "shoulder"),
    ("shoulder", "hip"),
    ("hip", "knee"),
    ("knee", "ankle"),
]
BONES = [(f"{side}_{a}", f"{side}_{b}") for side in ("left", "right") for a, b in LIMBS]
BONES += [("left_shoulder", "right_shoulder"), ("left_hip", "right_hip")]

places, speeds, ages = np.zeros((1500, 2)), np.zeros((1500, 2)), np.ones(1500)


def update(world):
    for wrist in world.pointers:
        new = np.argsort(ages)[-6:]
        places[new], speeds[new], ages[new] = wrist, np.random.normal((0, -150), 130, (6, 2)), 0
    speeds[:, 1] += 500 * world.dt
    places[:] += speeds * world.dt
    ages[:] += world.dt / 1.5


def draw(screen, world):
    screen.clear("#100620")
    for body in world.bodies:
        seen = [(body[a], body[b]) for a, b in BONES if a in body and b in body]
        screen.lines([a for a, _ in seen], [b for _, b in seen], 14, "cyan", glow=1)
        screen.circles(body.get("nose"), 40, "cyan", glow=1)
    screen.circles(places, 7 * (1 - ages), gradient(ages, "white", "gold", "crimson"), glow=1)


run(track="bodies")
