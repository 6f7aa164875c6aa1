"""Comets swing round your hands, and glow hotter as they speed up. Press Tab for the sliders."""

import numpy as np

from pondlight import Settings, Trails, gradient, run, setting


class Comets(Settings):
    pull: float = setting(1.0, "How strongly a hand draws the comets", 0, 3, "times normal")


positions = np.random.uniform((360, 140), (1560, 940), (400, 2))
velocities = np.zeros((400, 2))
orbits = np.random.uniform(60, 480, (400, 1))  # how far each comet likes to keep from its sun
starts = np.random.uniform(0, 2 * np.pi, (400, 1))
trails = Trails(seconds=0.6)


def update(world):
    suns = world.pointers if len(world.pointers) else np.array([(960, 540)])
    angles = starts + world.time * (700 - orbits) / (orbits + 100)
    goals = suns[np.arange(400) % len(suns)] + orbits * np.hstack([np.cos(angles), np.sin(angles)])
    pull = world.settings.pull * 2400 / (orbits + 20) * (goals - positions)
    velocities[:] += (pull - 4 * velocities) * world.dt
    positions[:] += velocities * world.dt
    trails.add(positions)


def draw(screen):
    heat = np.linalg.norm(velocities, axis=1) / 900
    colors = gradient(heat, "navy", "mediumorchid", "coral", "lightyellow")
    screen.clear("#080418")
    screen.trails(trails, width=5, color=colors)
    screen.circles(positions, radius=3.5, color=colors, glow=1)


run(settings=Comets)
