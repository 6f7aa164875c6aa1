"""Who has each seat, and where they want their gloves."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pondlight.core.inputs import Controls, Inputs, Person, Point
from pondlight.core.world import BOT, DT
from pondlight.scenes.frenzy import arena, reach
from pondlight.scenes.frenzy.arena import SEATS
from pondlight.scenes.frenzy.gloves import Aim

Kind = Literal["empty", "body", "touch", "desk", "bot"]

RAISE_SECONDS = 0.3
AWAY_SECONDS = {"body": 1.0, "touch": 10.0}  # unseen for so long, a player has walked away
STEERING = 8.0  # metres a second, by keys or stick
UPPERCUT, RISE_SECONDS, UPPERCUT_SECONDS = 2.6, 0.14, 0.42  # a button's punch: metres, up, and all


@dataclass
class Desk:
    """A glove worked by mouse, keys or a pad."""

    at: Point
    pointer: Point | None = None
    since_punch: float = math.inf

    def aim(self, controls: Controls, steer: Point | None, aspect: float) -> Aim:
        pointer = controls.pointers.get("glove")
        if steer:
            speed = STEERING * DT
            self.at = arena.in_water((self.at[0] + steer[0] * speed, self.at[1] + steer[1] * speed))
        elif pointer and pointer != self.pointer:
            self.at = arena.in_water(arena.from_stage(pointer, aspect))
        self.pointer, self.since_punch = pointer, self.since_punch + DT
        if "punch" in controls.held and self.since_punch >= UPPERCUT_SECONDS:
            self.since_punch = 0.0
        elif "punch" in controls.pressed and self.since_punch > 2 * RISE_SECONDS:
            self.since_punch = DT
        back = (UPPERCUT_SECONDS - self.since_punch) / (UPPERCUT_SECONDS - RISE_SECONDS)
        rise = max(min(self.since_punch / RISE_SECONDS, back), 0)
        return Aim("desk", (self.at[0], self.at[1] - UPPERCUT * rise))


@dataclass
class Player:
    kind: Kind = "empty"
    people: set[int] = field(default_factory=set)  # one body, or each finger on a touch table
    unseen: float = 0.0
    box: reach.Reach | None = None
    desk: Desk | None = None

    @property
    def human(self) -> bool:
        return self.kind not in ("empty", "bot")

    @property
    def away(self) -> bool:
        return self.unseen > AWAY_SECONDS.get(self.kind, math.inf)

    @property
    def replaceable(self) -> bool:
        return not self.human or self.away


class Players:
    def __init__(self) -> None:
        self.seats = [Player(), Player()]
        self.raised = [0.0, 0.0]  # seconds for which a hand has been up, for each seat
        self._known: set[int] = set()

    def __getitem__(self, seat: int) -> Player:
        return self.seats[seat]

    def vacate(self, seat: int) -> None:
        self.seats[seat] = Player()

    def admit(self, inputs: Inputs, aspect: float, high: bool) -> Iterator[int]:
        """Seat whoever asks, in place of nobody, a bot or someone who has gone. Yield the seats.

        With `high`, a hand that is only up on guard does not count as raised.
        """
        present = {person.id for person in inputs.people}
        for person in inputs.people:
            if person.id not in self._known:
                self._recognise(person, present, aspect)
        self._known = present
        for seat in SEATS:
            player, controls = self.seats[seat], inputs.seat(seat)
            player.unseen = 0.0 if player.people & present else player.unseen + DT
            people = self._entitled(seat, inputs, aspect)
            asking = next((one for one in people if reach.raises_a_hand(one, aspect, high)), None)
            self.raised[seat] = self.raised[seat] + DT if asking else 0.0
            if "punch" in controls.pressed and player.replaceable:
                self.seats[seat] = Player("desk", desk=Desk((4.0 + 8 * seat, 8.0)))
            elif asking and player.replaceable and self.raised[seat] >= RAISE_SECONDS:
                kind: Kind = "body" if asking.joints else "touch"
                self.seats[seat] = Player(kind, {asking.id})
            elif BOT in controls.held and player.kind == "empty":
                self.seats[seat] = Player("bot")
            if self.seats[seat] is not player:
                yield seat

    def _recognise(self, person: Person, present: set[int], aspect: float) -> None:
        """A new id is a player's next touch, or a player whom the tracker had lost."""
        if any(person.id in player.people for player in self.seats):
            return
        near = self.seats[reach.side(person, aspect)]
        far = self.seats[1 - reach.side(person, aspect)]
        if person.joints:
            if near.kind == "body" and not near.people & present:
                near.people, near.box = {person.id}, None
        elif near.kind == "touch" or (far.kind == "touch" and near.kind != "empty"):
            player = near if near.kind == "touch" else far
            player.people = player.people & present | {person.id}

    def _entitled(self, seat: int, inputs: Inputs, aspect: float) -> Iterator[Person]:
        """Yield those who have this seat, or could take it."""
        player, rival = self.seats[seat], self.seats[1 - seat]
        for person in inputs.people:
            # With their own side taken, the second of two who stand close gets the other seat.
            here = reach.side(person, aspect) == seat or not rival.replaceable
            free = player.replaceable and here and person.id not in rival.people
            if free or person.id in player.people:
                yield person

    def aims(self, seat: int, inputs: Inputs, aspect: float, stretch: float) -> list[Aim]:
        player, controls = self.seats[seat], inputs.seat(seat)
        if player.desk:
            steer = controls.axes.get("steer")
            if not steer and not self.seats[1 - seat].desk:  # alone, either set of keys will do
                steer = inputs.seat(1 - seat).axes.get("steer")
            return [player.desk.aim(controls, steer, aspect)]
        if player.kind == "bot":
            place = controls.pointers.get("hand")
            return [Aim(BOT, arena.from_stage(place, aspect))] if place else []
        aims = []
        for person in (person for person in inputs.people if person.id in player.people):
            if body := reach.shoulders(person, aspect):
                player.box = player.box or reach.Reach(body)
                player.box.follow(body)
            for hand in reach.hands(person):
                at = (
                    player.box.place(hand, aspect, stretch)
                    if player.box
                    else arena.from_stage((hand.x, hand.y), aspect)
                )
                aims.append(Aim((person.id, hand.id), at))
        return aims
