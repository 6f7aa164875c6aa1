"""Who sits where, on which device, and which army they have."""

from collections.abc import Sequence
from dataclasses import replace

from pondlight.core.actions import bind
from pondlight.core.inputs import Hand, Inputs, Point
from pondlight.scenes.dominion import ACTIONS, terrain
from pondlight.scenes.dominion.cursor import Cursor
from pondlight.scenes.dominion.layout import on_board

DESK = ("mouse", "keys")  # one person may use both, and they cannot change seats


class Seat:
    def __init__(self, number: int, army: str) -> None:
        self.number, self.army = number, army
        self.by = "empty"  # or "bot", "mouse", "keys", "pad" or "hand"
        self.ready = False
        self.cursor = Cursor(self.home)
        self.person: int | None = None  # whose hand it follows

    @property
    def home(self) -> Point:
        """Where its cursor starts, on the board."""
        return on_board(terrain.mirrored((7.5, 4.5), self.number))

    @property
    def human(self) -> bool:
        return self.by not in ("empty", "bot")

    def is_taken_from(self, device: str) -> bool:
        """Whether a person has it who is not on that device."""
        return self.human and self.by != device and not (self.by in DESK and device in DESK)


def devices_pressed(inputs: Inputs, pads: Sequence[str]) -> dict[int, str]:
    """Return, by seat, the device on which a person has just pressed `select`."""
    if not (inputs.keys or inputs.clicks):
        return {}
    own = bind(ACTIONS, len(pads), replace(inputs, seats=()), pads)  # without what bots pressed
    desk = "mouse" if inputs.clicks else "keys"
    return {
        seat: "pad" if f"{pads[seat]}.a" in inputs.keys else "keys" if seat else desk
        for seat, controls in enumerate(own.seats)
        if "select" in controls.pressed
    }


def hands_by_seat(seats: list[Seat], inputs: Inputs, joining: bool) -> dict[int, Hand]:
    """Return each seat's hand. A newcomer takes over from one who was lost, or joins by a fist.

    They join only while `joining`, since in a match a player's other hand would take a bot's seat.
    """
    present = {one.id: min(one.hands, key=lambda it: it.y) for one in inputs.people if one.hands}
    for person in sorted(present.keys() - {seat.person for seat in seats}):
        lost = [seat for seat in seats if seat.by == "hand" and seat.person not in present]
        free = [s for s in seats if not s.human and s.person not in present]
        if open_seats := lost or (free if joining and present[person].closed else []):
            open_seats[0].person = person
    return {seat.number: present[seat.person] for seat in seats if seat.person in present}
