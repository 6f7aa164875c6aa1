"""Setting Cubed's scene by hand, random input for it, and what must hold whatever is pressed."""

import math

import numpy as np
from helpers import start

from pondlight.core.actions import bound_keys
from pondlight.core.inputs import Controls, Inputs
from pondlight.scenes.cubed import SCENE
from pondlight.scenes.cubed.rules import tiles
from pondlight.scenes.cubed.rules.cube import BOTTOM, TOP
from pondlight.scenes.cubed.rules.ground import BODY

CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])


class Game:
    """A run in play, with no guards unless they are asked for."""

    def __init__(self, seed=1, aspect=16 / 9, **settings):
        self.session = start("cubed", seed, aspect, **{"guards": 0, "tutorial": False} | settings)
        self.world, self.events = self.session.world, []
        self.play(press="jump")
        self.play(3)
        self.events.clear()

    @property
    def run(self):
        return self.world.run

    @property
    def player(self):
        return self.world.run.player

    def play(self, seconds=1 / 60, move=None, press="", hold="", until=None, **more):
        """`move` is on the screen. Return whether the event `until` came."""
        for step in range(round(seconds * 60)):
            pressed = frozenset(() if step else press.split())
            axes = ({"move": move} if move else {}) | more.get("axes", {})
            pointers = {"point": more["point"]} if "point" in more else {}
            controls = Controls(pressed, pressed | set(hold.split()), axes, pointers)
            self.events += (events := self.session.step(Inputs(seats=(controls,))))
            if any(event.name == until for event in events):
                return True
        return False

    def across(self, x, y):
        """Return the push on the screen that goes this way across the top."""
        return self.run.arm.on_top((x, y))

    def put(self, x, y, z=BODY, face=TOP):
        self.player.face, self.player.at, self.player.velocity = face, [x, y, z], [0.0] * 3
        self.run.arm.follow(face)

    def guard(self, x, y, heading=0.0, wait=math.inf):
        """Post a guard on top, who stands still until something disturbs it."""
        guard = self.run.guards.spawn(TOP)
        guard.at, guard.heading = (x, y), heading
        guard.go("patrol", None, wait)
        return guard

    def heard(self, name):
        return [event.details for event in self.events if event.name == name]


def only(monkeypatch, kind):
    """Make every tile of one kind."""
    monkeypatch.setattr(tiles, "KINDS", {kind: tiles.KINDS[kind]})


def masher(seed):
    """Yield the inputs of someone who holds, taps and drags at random, on keys and a pad."""
    rng, keys = np.random.default_rng(seed), sorted(bound_keys(SCENE.actions))
    names = [*keys, "mouse", "right mouse", "pad1.a", "pad1.lb", "pad1.rb"]
    # Everything stands still during a turn, so turns must be rare enough to leave time to move.
    rare = ("q", "e", "f", "c", "mouse", "pad1.lb", "pad1.rb")
    odds = np.array([0.05 if name in rare else 0.25 for name in names])
    held = frozenset()
    while True:
        before, held = held, frozenset(np.compress(rng.random(len(names)) < odds, names).tolist())
        pointer, down = tuple(rng.random(2).tolist()), sorted(held - before)
        sticks = {it: tuple(rng.uniform(-1, 1, 2).tolist()) for it in ("pad1", "pad1.right")}
        inputs = Inputs(
            keys=tuple(name for name in down if name != "mouse"),
            clicks=(pointer,) * ("mouse" in down),
            held=held,
            pointer=pointer,
            sticks=sticks if rng.random() < 0.5 else {},
        )
        yield inputs
        yield from [inputs.lasting()] * int(rng.choice([0, 2, 10, 30, 60]))


def check_bodies(run):
    player, half = run.player, run.cube.half
    x, y, z = player.at
    assert max(abs(x), abs(y)) <= half + BODY + 0.4 and 0 < z < 4, "the player is off the cube"
    assert player.face != BOTTOM or run.turn, "the player is left underneath"
    assert player.on_top or abs(z - BODY) < 1e-6, "the player has left the side's plane"
    blocks = run.grounds[player.face].near(x, y, BODY - 1e-4)
    assert all(z > it.height + BODY - 1e-4 for it in blocks), "the player is inside a block"
    for guard in run.guards.all:
        assert max(map(abs, guard.at)) < half, "a guard is off the cube"
        assert not run.grounds[guard.face].near(*guard.at, BODY - 1e-4), "a guard is in a block"


def check_cube(world):
    run, cube = world.run, world.run.cube
    assert len({tuple(place) for place in cube.places.tolist()}) == 6 * cube.pieces**2
    assert run.paint.count == run.paint.on.sum() and not (run.paint.on & ~cube.counted).any()
    assert 0 <= run.lives <= 3 and world.finished == (run.over and world.phase == "result")
    centres = cube.centres()
    corners = centres[:, None] + (CORNERS * cube.halves[:, None]) @ cube.frames[cube.owners]
    corners = corners @ run.swing(centres, run.turned).transpose(0, 2, 1)
    seen = run.camera(world.aspect).project(corners)
    assert seen.min() >= 0 and seen.max() <= 1, "part of the cube is off the screen"


def soak(seed, seconds):
    """Mash a cube whose size and guards depend on the seed, and return the events' names."""
    settings = {"pieces": 2 + seed % 4, "piece_size": 4 + seed % 3, "guards": seed // 4 % 4}
    game, names = Game(seed, (16 / 9, 9 / 16)[seed % 5 == 4], **settings), []
    run, painted = game.run, 0
    for step, inputs in zip(range(round(60 * seconds)), masher(seed), strict=False):
        names += [event.name for event in game.session.step(inputs)]
        assert game.run is not run or run.paint.count >= painted, "paint was lost"
        run, painted = game.run, game.run.paint.count
        check_bodies(run)
        if step % 10 == 0:
            check_cube(game.world)
    return names
