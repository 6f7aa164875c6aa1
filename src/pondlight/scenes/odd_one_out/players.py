"""Who has each seat, and the pose that they want their character to take."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from pondlight.core.inputs import Controls, Inputs
from pondlight.core.world import BOT, DT
from pondlight.scenes.odd_one_out.cursor import Cursor
from pondlight.scenes.odd_one_out.manner import Manner
from pondlight.scenes.odd_one_out.mime import PUPPET_MOVES, Mime
from pondlight.scenes.odd_one_out.mirror import Joints, Mirror, joints_of, neck_of
from pondlight.scenes.odd_one_out.pointing import Pointing
from pondlight.scenes.odd_one_out.pose import ARMS, REST, SPINE, TICK, Floats, blend, toward

SEATS = range(4)
AWAY_SECONDS = 1.5
HANDOVER_SECONDS = 0.5  # for a body or an arm to go over to a film, or come back
TRICK_SECONDS = 1.2  # that a tap of a button lasts


class Body:
    """Someone in front of the camera."""

    def __init__(self, person: int, joints: Joints) -> None:
        self.pointing, self.manner, self.unseen = Pointing(), Manner(), 0.0
        self._pose, self._present, self._lent = REST, 0.0, [0.0, 0.0]
        self.former: int | None = None  # who had the seat before someone else was taken for them
        self.become(person, joints)

    def become(self, person: int, joints: Joints) -> None:
        self.person, self.mirror, self.x = person, Mirror(joints), neck_of(joints).real
        self._joints: Joints | None = joints

    def see(self, joints: Joints | None) -> None:
        if joints and self.unseen > AWAY_SECONDS:
            self.become(self.person, joints)  # they may be back somewhere else
        self._joints, self.unseen = joints, 0.0 if joints else self.unseen + DT
        self.x = neck_of(joints).real if joints else self.x
        self.pointing.follow(joints, self.mirror.width)

    def act(self, understudy: Floats, secret: bool) -> Floats:
        most = TICK / HANDOVER_SECONDS
        if self._joints:
            self._pose = self.mirror.follow(self._joints)
            self.manner.note(self._pose)
        self._present = toward(self._present, bool(self._joints), most)
        pose = blend(understudy, self._pose, self._present)
        for side, arm in enumerate(ARMS):
            self._lent[side] = toward(self._lent[side], secret and self.pointing.side == side, most)
            pose[arm] = blend(pose[arm], understudy[arm], self._lent[side])
        # Shoulders tilt with a reaching arm, so the spine would tell on it too.
        pose[SPINE] = blend(pose[SPINE], understudy[SPINE], max(self._lent))
        return pose


class Puppet:
    """A character worked by buttons. Left alone it only stands there, which gives it away."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._mime, self._move, self._left = Mime(rng), "rest", 0.0

    def press(self, controls: Controls) -> None:
        self._left -= DT
        for move in PUPPET_MOVES:
            if move in controls.pressed:
                self._move, self._left = move, TRICK_SECONDS
        if self._left <= 0 and self._move not in controls.held:
            self._move = next((move for move in PUPPET_MOVES if move in controls.held), "rest")

    def act(self) -> Floats:
        return self._mime.next(self._move)


@dataclass
class Player:
    cursor: Cursor
    body: Body | None = None
    puppet: Puppet | None = None  # with neither, it is a bot, and films move its character
    character: int = -1
    out: bool = False
    may_accuse: bool = True
    take: list[Floats] = field(default_factory=list)  # this round's film

    @property
    def kind(self) -> Literal["body", "puppet", "bot"]:
        return "body" if self.body else "puppet" if self.puppet else "bot"

    @property
    def away(self) -> bool:
        return bool(self.body and self.body.unseen > AWAY_SECONDS)

    @property
    def manner(self) -> Manner:
        return self.body.manner if self.body else Manner("puppet" if self.puppet else "body")

    def act(self, understudy: Floats, secret: bool) -> Floats:
        if self.body:
            return self.body.act(understudy, secret)
        return self.puppet.act() if self.puppet else understudy


class Seats:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.players: dict[int, Player] = {}
        self.strangers: dict[int, Joints] = {}  # in view, with no seat
        self._onlookers: set[int] = set()

    def watch(self, inputs: Inputs, aspect: float) -> None:
        """Follow the players. Someone new takes up the nearest seat whose body has been lost."""
        seen = {one.id: joints for one in inputs.people if (joints := joints_of(one, aspect))}
        bodies = [player.body for player in self.players.values() if player.body]
        for body in bodies:
            if body.former is not None and body.former in seen:
                self._onlookers.add(body.person)
                body.become(body.former, seen[body.former])
                body.former = None
        for person in sorted(seen.keys() - self._onlookers - {body.person for body in bodies}):
            x = neck_of(seen[person]).real
            if lost := [(abs(b.x - x), n) for n, b in enumerate(bodies) if b.person not in seen]:
                body = bodies[min(lost)[1]]
                body.former = body.person
                body.become(person, seen[person])
        for body in bodies:
            body.see(seen.pop(body.person, None))
        self.strangers = seen
        self._onlookers = {*seen, *(one.id for one in inputs.people if one.id in self._onlookers)}
        for seat, player in self.players.items():
            if player.puppet:
                player.puppet.press(inputs.seat(seat))

    def wanted(self, inputs: Inputs) -> bool:
        """Whether a person wants to play. Bots hold buttons, but never press them."""
        return bool(self.strangers) or any(inputs.seat(seat).pressed for seat in SEATS)

    def admit(self, inputs: Inputs) -> Iterator[int]:
        """Seat whoever is there, with bodies in order from the left. Yield the new seats."""
        players = self.players = {seat: one for seat, one in self.players.items() if not one.away}
        wanted = self.wanted(inputs)  # a demonstration's bots are still at their controls
        for seat in SEATS:
            controls = inputs.seat(seat)
            if controls.pressed and self._open(seat):
                players[seat] = Player(Cursor(seat), puppet=Puppet(self._rng))
                yield seat
            elif BOT in controls.held and seat not in players and not wanted:
                players[seat] = Player(Cursor(seat))
                yield seat
        for person, seat in zip(sorted(self.strangers), filter(self._open, SEATS), strict=False):
            players[seat] = Player(Cursor(seat), Body(person, self.strangers.pop(person)))
            self._onlookers.discard(person)
            yield seat
        line = {seat: one.body for seat, one in sorted(players.items()) if one.body}
        for seat, body in zip(line, sorted(line.values(), key=lambda body: body.x), strict=True):
            players[seat].body = body
        self.players = dict(sorted(players.items()))

    def clear(self, keep: tuple[str, ...]) -> None:
        """Start afresh, with the players of these kinds."""
        self.players = {
            seat: Player(Cursor(seat), one.body, one.puppet)
            for seat, one in self.players.items()
            if one.kind in keep
        }

    def _open(self, seat: int) -> bool:
        return seat not in self.players or self.players[seat].kind == "bot"
