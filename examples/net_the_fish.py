"""Net 20 fish before your rival does."""

import numpy as np

from pondlight import Flock, run

NET, GOAL = 45, 20


def start(world):
    global school
    seed = int(world.rng.integers(1000))
    school = Flock.scattered(12, seed=seed, max_speed=520, max_force=700, separation_radius=110)


def update(world):
    school.step(6 * school.flee([player.position for player in world.players], radius=330))
    for player in world.players:
        for fish in np.flatnonzero(distances(player) < NET):
            school.positions[fish] = world.rng.uniform(0, 1920), 0  # another drops in at the top
            player.score += 1
            world.sound("chime", note=player.score % 10)
    if max(player.score for player in world.players) >= GOAL:
        world.end()


def bot(world, player):
    own = slice(player.number, None, 2)  # so that two bots do not chase the same fish
    return school.positions[own][distances(player)[own].argmin()]


def distances(player):
    return np.linalg.norm(school.positions - player.position, axis=1)


def draw(screen, world):
    screen.aquarium()
    screen.fish(school.positions, school.velocities, size=120, pattern="patches")
    for player in world.players:
        screen.circles(player.position, NET, player.color, opacity=0.55)
        screen.circles(player.position, 12, player.color, glow=1)


run(title="Net the Fish", players=2)
