"""Who plays in each seat, and on which device: joining, leaving, coming back and bots."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Generic, Self, TypeVar

from pondlight.core.actions import PADS, SEAT_KEPT_SECONDS, Seating
from pondlight.core.inputs import Inputs, Person
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import BOT, DT, LEAVE, SEAT_NAMES
from pondlight.game.gestures import RaisedHands

EMPTY = "empty"
DESK = "mouse", "keys"  # one person may use both, and they cannot change seats


class Seat:
    """Subclass it for what a game keeps for each player."""

    # For each device that is a tracked person, the seconds out of sight after which they are away.
    PATIENCE: ClassVar[Mapping[str, float]] = {"body": SEAT_KEPT_SECONDS}

    def __init__(self, number: int) -> None:
        self.number = number
        self.sit(EMPTY)

    def sit(self, device: str) -> None:
        """`device` is EMPTY, BOT, or a person's: "mouse", "keys", "pad", "body" or any other."""
        self.device, self.ready = device, device == BOT
        self.people: set[int] = set()  # one tracked body or hand, or each finger on a touch table
        self.unseen = 0.0  # seconds

    def swap_choices(self, other: Self) -> None:
        """Called when its player moves to `other`, so that what they chose can go with them."""

    @property
    def name(self) -> str:
        return SEAT_NAMES[self.number]

    @property
    def by(self) -> str:
        """What events and the state call its device."""
        return self.device

    @property
    def empty(self) -> bool:
        return self.device == EMPTY

    @property
    def human(self) -> bool:
        return self.device not in (EMPTY, BOT)

    @property
    def person(self) -> int | None:
        return min(self.people, default=None)

    @property
    def away(self) -> bool:
        return self.unseen > self.PATIENCE.get(self.device, math.inf)


T = TypeVar("T", bound=Seat)


class Seats(Generic[T]):
    def __init__(self, seats: Iterable[T], changed: Callable[[T], object]) -> None:
        """`changed` is called for each seat that is joined or given up."""
        self._seats, self._changed = list(seats), changed
        self._bodies, self.raised = Seating(len(self._seats)), RaisedHands()
        self._in_view: set[int] = set()
        self.pads: tuple[str, ...] = PADS  # by seat

    def __getitem__(self, number: int) -> T:
        return self._seats[number]

    def __iter__(self) -> Iterator[T]:
        return iter(self._seats)

    def __len__(self) -> int:
        return len(self._seats)

    @property
    def taken(self) -> list[T]:
        return [seat for seat in self if not seat.empty]

    @property
    def humans(self) -> list[T]:
        return [seat for seat in self if seat.human]

    def on(self, device: str) -> tuple[int, ...]:
        return tuple(seat.number for seat in self if seat.device == device)

    def join(self, seat: T, device: str, people: Iterable[int] = ()) -> None:
        people = set(people)
        seat.sit(device)
        seat.people = people
        self._changed(seat)

    def leave(self, seat: T, in_lobby: bool) -> None:
        """Give a seat up. Once a match has begun, a bot takes it over."""
        self.join(seat, EMPTY if in_lobby else BOT)

    def vacate(self, seats: Iterable[T]) -> None:
        """Free these seats with no announcement, as when their players have wandered off."""
        for seat in list(seats):
            seat.sit(EMPTY)

    def watch(self, present: Collection[int]) -> None:
        """Count how long each seat's person has been out of sight."""
        for seat in self:
            seat.unseen = seat.unseen + DT if seat.people.isdisjoint(present) else 0.0

    def newcomers(self, people: Sequence[Person]) -> list[Person]:
        """Return those who have no seat, and were not in view when this was last asked."""
        known = self._in_view.union(*(seat.people for seat in self))
        self._in_view = {person.id for person in people}
        return [person for person in people if person.id not in known]

    def lost(self, device: str, present: Collection[int]) -> list[T]:
        """Return the seats that a newcomer may come back to, since trackers forget who is who."""
        return [it for it in self if it.device == device and it.people.isdisjoint(present)]

    def follow_devices(self, inputs: Inputs, in_lobby: bool) -> None:
        """Let players give their seats up, or change between the devices that work a seat."""
        for seat in self.humans:
            controls = inputs.seat(seat.number)
            if LEAVE in controls.pressed:
                self.leave(seat, in_lobby)
            elif controls.device and not seat.people and not in_lobby:
                seat.device = controls.device

    def seat_bot(self, seat: T, inputs: Inputs) -> None:
        """Give an empty seat to a bot, if one is at its controls."""
        if seat.empty and BOT in inputs.seat(seat.number).held:
            self.join(seat, BOT)

    def claim(self, seat: T, devices: Mapping[int, str], in_lobby: bool) -> bool:
        """Seat whoever asks on `devices[seat.number]`. Return whether they are a new player.

        In a lobby, a second device on a seat is a second player, and one of the two moves over.
        """
        device = devices[seat.number]
        if not seat.human:
            self.join(seat, device, seat.people if device in seat.PATIENCE else ())
            return True
        same_player = device == seat.device or {device, seat.device} <= {*DESK}
        spare = next((it for it in self if it.empty and it.number not in devices), None)
        if same_player or not in_lobby or not spare:
            seat.device = device
            return False
        mover, ready, people = seat.device if device in DESK else device, seat.ready, set[int]()
        if mover in seat.PATIENCE:
            people, seat.people = seat.people, people
        else:
            swap = {seat.number: spare.number, spare.number: seat.number}
            self.pads = tuple(self.pads[swap.get(n, n)] for n in range(len(self.pads)))
        if device in DESK:
            seat.swap_choices(spare)
        self.join(spare, mover, people)
        if device in DESK:
            self.join(seat, device)
            spare.ready = ready
        return True

    def admit(
        self, inputs: Inputs, time: float, in_lobby: bool, aspect: float = DEFAULT_ASPECT
    ) -> None:
        """Seat whoever presses a button, or faces the screen and raises a hand, even for a bot."""
        self.follow_devices(inputs, in_lobby)
        pressing = (seat.number for seat in self if inputs.seat(seat.number).pressed - {LEAVE})
        devices = {n: device for n in pressing if (device := inputs.seat(n).device)}
        for number in devices:
            if not self[number].people:
                self.claim(self[number], devices, in_lobby)
        taken = [seat.number for seat in self.humans if not seat.people]
        wanted = self.raised.step(inputs.people, aspect).union(*(seat.people for seat in self))
        players = [person for person in inputs.people if person.id in wanted]
        for person, number in self._bodies.update(players, time, taken).items():
            if not self[number].human:
                self.join(self[number], "body", [person])
            self[number].people = {person}
        self.watch({person.id for person in inputs.people})
        for seat in self:
            if seat.away:
                self.leave(seat, in_lobby)
            self.seat_bot(seat, inputs)
