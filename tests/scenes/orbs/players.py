"""People who play Orbs: one with a mouse, and one with a tracked controller."""

import math

from helpers import run, start
from pyglm import glm

from pondlight.core.inputs import Inputs, Pose
from pondlight.core.world import DT
from pondlight.game.vectors import UP, Vec, heading, resized
from pondlight.scenes.orbs.cameras import METRES, ROOM_AXES, ROOM_ORIGIN
from pondlight.scenes.orbs.controller import DEGREES_A_METRE
from pondlight.scenes.orbs.orb import speed_for
from pondlight.scenes.orbs.stage import Turn

WIND_UP = 8  # steps
HURRIED_SECONDS = 2.5  # between two throws, for someone who knows that the clock is running


def to_room(place):
    return tuple(ROOM_ORIGIN + ROOM_AXES.combined(Vec(place)) * METRES)


def on_stage(tmp_path, text, **options):
    """Start a stage of one's own."""
    (path := tmp_path / "mine.toml").write_text(text)
    session = start("orbs", stage=str(path), **options)
    session.step()
    return session


class Player:
    def __init__(self, session):
        self.session, self.world, self.events = session, session.world, []
        self.step()

    def step(self, **inputs):
        self.events += self.session.step(Inputs(**inputs))

    def named(self, name):
        return [event.details for event in self.events if event.name == name]

    def settle(self):
        while not self.world.space.calm:
            self.step()

    def solve(self, **errors):
        for move in self.world.stage.solution:
            modules = self.world.space.modules
            if isinstance(move, Turn):
                self.settle()
                self.turn(modules[move.mirror], move.degrees)
                continue
            if move.hurry:
                self.events += run(self.session, HURRIED_SECONDS)
            while not move.is_due(self.world.space):
                self.step()
            self.throw(modules[move.dispenser], move.aim, **errors)
        self.settle()
        return self.world.finished


class Mouse(Player):
    def drag(self, source, to):
        source, to = self.world.camera.point(source), self.world.camera.point(to)
        self.step(pointer=source, clicks=(source,), held=frozenset({"mouse"}))
        self.step(pointer=to, held=frozenset({"mouse"}))
        self.step(pointer=to)

    def throw(self, dispenser, aim):
        self.drag(dispenser.place, aim)

    def turn(self, mirror, degrees):
        self.drag(mirror.handles[0], mirror.place + heading(degrees))

    def click(self, does):
        at = next(key.middle(self.world.aspect) for key in self.world.keys if key.does == does)
        self.step(pointer=at, clicks=(at,))
        self.step(pointer=at)


def pointing(position, target):
    """A pose in the room that points at a place in the room."""
    way = resized(Vec(target) - Vec(position))
    return Pose(position, (*glm.cross(Vec(0, 0, -1), way), 1 - way[2]))


class Arm(Player):
    def pose(self, pose, *held, side="right", keys=()):
        names = frozenset(f"{side}.{name}" for name in held)
        self.step(poses={side: pose}, held=names, keys=tuple(f"{side}.{key}" for key in keys))

    def throw(self, dispenser, aim, miss=0.0, towards=0.0, speed=1.0):
        """Miss by `miss` degrees: to the side, or `towards` degrees round from that."""
        way = resized(to := aim - dispenser.place)
        side = resized(glm.cross(way, UP))
        turn, error = math.radians(towards), math.tan(math.radians(miss))
        way = (
            way + side * (error * math.cos(turn)) + glm.cross(side, way) * (error * math.sin(turn))
        )
        velocity = resized(way) * (speed_for(glm.length(to)) * speed)
        self.pose(Pose(to_room(dispenser.place)), "grip")
        for left in range(WIND_UP, -1, -1):
            place = to_room(dispenser.place + velocity * (-left * DT))
            self.pose(Pose(place), *["grip"] * bool(left))

    def turn(self, mirror, degrees):
        """Point at it from the chair, grip, and move the hand sideways."""
        pose = pointing((0.0, -0.2, -0.1), to_room(mirror.place))
        shift = math.remainder(mirror.turn - degrees, 180) / DEGREES_A_METRE
        self.pose(pose, "grip")
        self.pose(Pose(pose.position + Vec(shift, 0, 0), pose.turn), "grip")
        self.pose(pose)
