"""Three schools keep away from your hands. Click or press Space to call them."""

import numpy as np

from pondlight import Flock, run

kinds = np.arange(150) % 3
school = Flock.scattered(
    150, groups=kinds, separation_radius=55, neighbor_radius=160, wall_margin=260
)
colors = np.array(["deepskyblue", "gold", "tomato"])[kinds]


def update(world):
    if world.held():
        school.step(3 * school.follow(world.pointers))
    else:
        school.step(8 * school.flee(world.pointers, radius=350))


def draw(screen, world):
    screen.aquarium()
    screen.fish(school.positions, school.velocities, 70, colors, shape="slim", pattern="neon")
    screen.circles(world.pointers, radius=30, color="white", glow=1, opacity=0.4)


run()
