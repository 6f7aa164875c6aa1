"""How the player moves: across the top with a low jump, and in a side's plane with a high one.

The body is a small cube, so it fits the same gaps whichever way the world is turned.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from pondlight.core.inputs import Point
from pondlight.scenes.cubed.rules.cube import FRAMES, TOP, Floats, Turn, face_towards
from pondlight.scenes.cubed.rules.ground import BODY, Block, Ground, Grounds

RUN, SNEAK = 5.4, 2.3
GRIP, AIR_GRIP = 62.0, 44.0  # full speed, or a stop, within a tenth of a second
GRAVITY, FASTEST_FALL = 38.0, 15.0
LOW_JUMP = 1.35
HIGH_JUMP = 1.15  # pieces
CUT = 2.6  # times gravity, when a high jump is let go early
GRACE_SECONDS, BUFFER_SECONDS = 0.11, 0.14
NUDGE = 0.22  # a block's corner that is clipped by less than this is slipped past
CLIMB_SECONDS, CLIMB_SPEED = 0.2, 3.0  # being helped over the edge onto the top
HARD_LANDING = 8.0
SKIN = 1e-6


@dataclass(frozen=True, slots=True)
class MoveIntent:
    """What the controls ask for. `push` is in the coordinates of the player's face."""

    push: Point = (0.0, 0.0)
    jump: bool = False
    rising: bool = False  # the jump is still held
    sneaking: bool = False


class Player:
    def __init__(self, grounds: Grounds, emit: Callable[..., None]) -> None:
        self._grounds, self._report, self._half = grounds, emit, grounds.cube.half
        self.face = TOP
        corner = self._half - grounds.cube.size + BODY  # beside two seams, where no block is
        self.at, self.velocity = [corner, -corner, BODY], [0.0, 0.0, 0.0]  # of the body's middle
        self.standing, self.sneaking = True, False
        self._airborne, self._asked, self._climbing = 0.0, math.inf, 0.0

    @property
    def point(self) -> Point:
        return self.at[0], self.at[1]

    @property
    def place(self) -> Floats:
        return self._grounds.cube.place(self.face, *self.at)

    @property
    def on_top(self) -> bool:
        return self.face == TOP

    @property
    def speed(self) -> float:
        """Along whatever is underfoot."""
        return math.hypot(*self.velocity[:2]) if self.on_top else abs(self.velocity[0])

    @property
    def running(self) -> bool:
        return not self.sneaking and self.speed > SNEAK + 0.4

    @property
    def _ground(self) -> Ground:
        return self._grounds[self.face]

    @property
    def _up(self) -> int:
        return 2 if self.on_top else 1

    def ask_jump(self) -> None:
        self._asked = 0.0

    def step(self, intent: MoveIntent, dt: float) -> None:
        self.sneaking = intent.sneaking
        self._steer(intent, dt)
        self._jump(intent, dt)
        blocks = self._ground.near(*self.point, BODY + 1)
        for axis in range(self._up):
            self._slide(axis, dt, blocks)
        self._fall(dt, blocks)
        if self.on_top:
            self._leave_top()
        else:
            self._leave_side()

    def _steer(self, intent: MoveIntent, dt: float) -> None:
        self._climbing -= dt
        if self._climbing > 0:
            return
        speed = SNEAK if intent.sneaking else RUN
        change = [speed * intent.push[axis] - self.velocity[axis] for axis in range(self._up)]
        most = (GRIP if self.standing else AIR_GRIP) * dt
        share = most / max(math.hypot(*change), most)
        for axis, amount in enumerate(change):
            self.velocity[axis] += share * amount

    def _jump(self, intent: MoveIntent, dt: float) -> None:
        up = self._up
        self._asked = 0.0 if intent.jump else self._asked + dt
        self._airborne = 0.0 if self.standing else self._airborne + dt
        if self._asked <= BUFFER_SECONDS and self._airborne <= GRACE_SECONDS:
            height = LOW_JUMP if self.on_top else HIGH_JUMP * self._grounds.cube.size
            self.velocity[up] = math.sqrt(2 * GRAVITY * height)
            self._asked = self._airborne = math.inf
            self._report("jumped", high=not self.on_top)
        cut = not self.on_top and not intent.rising and self.velocity[up] > 0
        pull = GRAVITY * (CUT if cut else 1) * dt
        self.velocity[up] = max(self.velocity[up] - pull, -FASTEST_FALL)

    def _inside(self, blocks: list[Block]) -> list[Block]:
        x, y, z = self.at
        return [it for it in blocks if it.under(x, y, BODY - SKIN) and z + SKIN < it.height + BODY]

    def _slide(self, axis: int, dt: float, blocks: list[Block]) -> bool:
        """Move along x or y, and return whether a block was in the way."""
        speed = self.velocity[axis]
        self.at[axis] += speed * dt
        if not (met := self._inside(blocks)):
            return False
        slips = abs(self.velocity[1 - axis]) < 1 if self.on_top else axis == 0 or speed > 0
        if slips and self._slip_past(met[0], 1 - axis, blocks):
            return False
        edges = [block.widened(axis)[speed < 0] for block in met]
        self.at[axis], self.velocity[axis] = min(edges) if speed > 0 else max(edges), 0.0
        return True

    def _slip_past(self, block: Block, axis: int, blocks: list[Block]) -> bool:
        was = self.at[axis]
        for edge in block.widened(axis):
            self.at[axis] = edge
            if abs(edge - was) < NUDGE and not self._inside(blocks):
                return True
        self.at[axis] = was
        return False

    def _fall(self, dt: float, blocks: list[Block]) -> None:
        up = self._up
        speed = self.velocity[up]
        if self.on_top:
            self.at[2] += speed * dt
            floors = [block.height + BODY for block in self._inside(blocks)]
            floors += [BODY] * (max(map(abs, self.point)) < self._half + BODY)
            floor, stopped = max(floors, default=-math.inf), False
        else:  # a cloud waits under every side
            floor, stopped = BODY - self._half, self._slide(1, dt, blocks)
        if self.at[up] <= floor:
            self.at[up], self.velocity[up], stopped = floor, max(speed, 0.0), True
        if stopped and speed < -2 and not self.standing:
            self._report("landed", hard=speed < -HARD_LANDING)
        self.standing = stopped and speed <= 0

    def _leave_top(self) -> None:
        edge = self._half + BODY
        self.at[:2] = (min(max(at, -edge), edge) for at in self.point)
        if self.at[2] < BODY / 2:
            self._cross(face_towards(self.place * (1, 0, 1)))
            self._report("stepped_off")

    def _leave_side(self) -> None:
        x, y = self.point
        if y > self._half + BODY and self.velocity[1] > 0:
            self.velocity[1] = min(self.velocity[1], math.sqrt(GRAVITY * LOW_JUMP))
            self.velocity[0], self.velocity[2] = self.velocity[0] / 3, -CLIMB_SPEED
            self.at[0] = min(max(x, BODY - self._half), self._half - BODY)
            self._cross(TOP)
            self._climbing = CLIMB_SECONDS
            self._report("climbed")
        elif abs(x) > self._half + BODY:
            way = 1 if x > 0 else -1
            self.face, self.at[0] = (self.face + way) % 4, -way * (self._half + BODY)
            self._report("cornered")

    def _cross(self, face: int) -> None:
        """Go over an edge, with the same place and velocity in the world."""
        self.at = (FRAMES[face] @ self.place - (0, 0, self._half)).tolist()
        self.velocity = (FRAMES[face] @ (self.velocity @ FRAMES[self.face])).tolist()
        self.face = face

    def ride(self, turn: Turn) -> None:
        """Go with a turn that the cube has made."""
        self.at[:2] = turn.carry(self.face, self.point)
        self.face, self.velocity = turn.onto(self.face), [0.0, 0.0, 0.0]
        self.standing, self._airborne, self._climbing = False, 0.0, 0.0
        inside = self._half - SKIN
        self.at[:2] = (min(max(at, -inside), inside) for at in self.point)
        self.at[2] = max(self.at[2], BODY) if self.on_top else BODY
        # Coming down into a side's plane from over a block would end inside it.
        if self._inside(self._ground.blocks):
            self.at[:2] = self._ground.nearest_spot(self.point)
