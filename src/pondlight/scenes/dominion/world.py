"""The game round a match: the lobby, the countdown, the result and the rematch."""

import math
from collections import deque
from typing import Any

from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import BOT, LEAVE, SEAT_NAMES, World
from pondlight.scenes.dominion.arena import Arena
from pondlight.scenes.dominion.command import Command
from pondlight.scenes.dominion.guide import Guide
from pondlight.scenes.dominion.layout import PODIUMS, layout_for
from pondlight.scenes.dominion.seats import DESK, Seat, devices_pressed, hands_by_seat
from pondlight.scenes.dominion.settings import ARMIES, DominionSettings

LAST_CALL_SECONDS = 3.0  # for others to join, once everyone in the lobby is ready
COUNTDOWN_SECONDS, GLOAT_SECONDS = 3.0, 3.0
PODIUM_REACH = 3.55, 5.5
RECENT_EVENTS = 160


class Dominion(World[DominionSettings]):
    def __init__(
        self, settings: DominionSettings, seed: int = 1, aspect: float = DEFAULT_ASPECT
    ) -> None:
        super().__init__(settings, seed, aspect)
        first = ARMIES.index(settings.first_army)
        self.seats = [Seat(number, ARMIES[(first + number) % 4]) for number in range(4)]
        self.phase, self._phase_began, self._matches = "lobby", 0.0, 0
        self.recent: deque[Event] = deque(maxlen=RECENT_EVENTS)  # for the overlay
        self.guides: dict[int, Guide] = {}
        self._set_out()

    @property
    def phase_time(self) -> float:
        return self.time - self._phase_began

    @property
    def bot_seats(self) -> tuple[int, ...]:
        playing = self.phase == "play"
        return tuple(seat.number for seat in self.seats if playing and seat.by == "bot")

    @property
    def pad_seats(self) -> tuple[int, ...]:
        return tuple(seat.number for seat in self.seats if seat.by == "pad")

    @property
    def all_ready(self) -> bool:
        joined = [seat for seat in self.seats if seat.by != "empty"]
        return bool(joined) and all(seat.ready for seat in joined)

    def step(self, inputs: Inputs) -> None:
        self.arena.settings = self.settings
        self._take_controls(inputs)
        if self.phase == "lobby":
            self._choose_armies()
        elif self.phase == "countdown" and self.phase_time >= COUNTDOWN_SECONDS:
            self._start()
        elif self.phase == "play":
            self._play()
        elif self.phase == "result" and self.phase_time > GLOAT_SECONDS:
            self._offer_rematch()

    def emit(self, event: str, /, **details: Any) -> None:
        super().emit(event, **details)
        if event not in ("hit", "mined", "selected", "menu"):
            self.recent.append(self._events[-1])
        for number, guide in self.guides.items():
            if details.get("player") == SEAT_NAMES[number]:
                guide.hear(event, details, self.time)

    def podium_under(self, seat: Seat) -> str | None:
        for army, (u, v) in zip(ARMIES, PODIUMS, strict=True):
            x, y = seat.cursor.at
            if abs(x - u) < PODIUM_REACH[0] and abs(y - v) < PODIUM_REACH[1]:
                return army
        return None

    def _take_controls(self, inputs: Inputs) -> None:
        hands = hands_by_seat(self.seats, inputs, self.phase == "lobby") if inputs.people else {}
        devices = dict.fromkeys(hands, "hand") | devices_pressed(inputs, self.pads)
        screen = layout_for(self.aspect)
        for seat, command in zip(self.seats, self.commands, strict=True):
            controls, number = inputs.seat(seat.number), seat.number
            seat.cursor.steer(controls, hands.get(number), screen, command.radial is not None)
            if LEAVE in controls.pressed:
                self._seat(seat, "empty" if self.phase == "lobby" else "bot")
            elif number in devices and (spare := self._spare(seat, devices)):
                self._make_room(seat, spare, devices[number])
            elif number in devices and seat.human:
                seat.by = devices[number]
            elif number in devices:
                self._seat(seat, devices[number])
            elif seat.by == "empty" and BOT in controls.held:
                self._seat(seat, "bot")

    def _spare(self, seat: Seat, devices: dict[int, str]) -> Seat | None:
        """In the lobby, a seat's second device is a second player. Return a free seat for them."""
        if self.phase != "lobby" or not seat.is_taken_from(devices[seat.number]):
            return None
        return next(
            (it for it in self.seats if it.by == "empty" and it.number not in devices), None
        )

    def _make_room(self, seat: Seat, spare: Seat, newcomer: str) -> None:
        mover = seat.by if newcomer in DESK else newcomer
        if mover == "hand":
            spare.person, seat.person = seat.person, None
        else:
            swap = {seat.number: spare.number, spare.number: seat.number}
            self.pads = tuple(self.pads[swap.get(n, n)] for n in range(len(self.pads)))
        if newcomer in DESK:  # whoever sat here takes their choice along
            seat.army, spare.army, ready = spare.army, seat.army, seat.ready
            self._seat(spare, mover)
            self._seat(seat, newcomer)
            spare.ready = ready
        else:
            self._seat(spare, mover)
            seat.cursor.pressed = frozenset()

    def _seat(self, seat: Seat, by: str) -> None:
        seat.by, seat.ready, seat.cursor.pressed = by, by == "bot", frozenset()
        seat.person = seat.person if by == "hand" else None
        command = self.commands[seat.number]
        command.selected, command.radial = [], None
        self.guides.pop(seat.number, None)
        if seat.human and self.phase == "play" and self._teaching:
            self.guides[seat.number] = Guide(self.time)
        if self.phase == "lobby" and by in ("pad", "keys"):
            seat.cursor.at = PODIUMS[ARMIES.index(seat.army)]
        self.emit("left" if by == "empty" else "joined", player=SEAT_NAMES[seat.number], by=by)

    @property
    def _teaching(self) -> bool:
        return self.settings.guide and self._matches == 1

    def _choose_armies(self) -> None:
        for seat in self.seats:
            if seat.human and "cancel" in seat.cursor.pressed:
                if not seat.ready:
                    self._seat(seat, "empty")
                seat.ready = False
            elif seat.human and "select" in seat.cursor.pressed:
                self._claim(seat, self.podium_under(seat))
        if not self.all_ready:
            self._phase_began = self.time
        elif self.phase_time >= LAST_CALL_SECONDS or all(seat.ready for seat in self.seats):
            self._count_down()

    def _claim(self, seat: Seat, army: str | None) -> None:
        holder = next((other for other in self.seats if other.army == army), None)
        name = SEAT_NAMES[seat.number]
        if not holder:
            self.emit("refused", player=name, why="Point at an army to choose it")
        elif holder is not seat and holder.human and holder.ready:
            self.emit("refused", player=name, why=f"{SEAT_NAMES[holder.number]} has the {army}")
        else:
            seat.army, holder.army, seat.ready = holder.army, seat.army, True
            self.emit("chose", player=name, army=army)

    def _set_out(self) -> None:
        self.arena = Arena([seat.army for seat in self.seats], self.settings, self.rng, self.emit)
        self.commands = [Command(self.arena, seat.number, seat.cursor) for seat in self.seats]
        self.guides, self.finished = {}, False
        self.recent.clear()

    def _count_down(self) -> None:
        for seat in self.seats:
            if seat.by == "empty":
                self._seat(seat, "bot")
            if seat.by != "mouse":
                seat.cursor.at = seat.home
        self._set_out()
        self._matches += 1
        self._enter("countdown")
        self.arena.muster()

    def _start(self) -> None:
        if self._teaching:
            self.guides = {seat.number: Guide(self.time) for seat in self.seats if seat.human}
        self._enter("play")

    def _play(self) -> None:
        for command in self.commands:
            command.step()
        for guide in self.guides.values():
            guide.wait(self.time)
        self.arena.step()
        if self.arena.way:
            self.finished, self.guides = True, {}
            for command in self.commands:
                command.selected, command.radial = [], None
            self._enter("result", winner=self._winner, way=self.arena.way)

    def _offer_rematch(self) -> None:
        pressed = {button for seat in self.seats if seat.human for button in seat.cursor.pressed}
        if "select" in pressed:
            self._count_down()
        elif "cancel" in pressed:
            for seat in self.seats:
                seat.by, seat.ready = seat.by if seat.human else "empty", False
            self._set_out()
            self._enter("lobby")

    def _enter(self, phase: str, **details: Any) -> None:
        self.phase, self._phase_began = phase, self.time
        self.emit(phase, **details)

    @property
    def _winner(self) -> str | None:
        if not self.arena.way:
            return None
        return "draw" if self.arena.winner is None else SEAT_NAMES[self.arena.winner]

    def state(self) -> dict[str, Any]:
        arena = self.arena
        players = {
            SEAT_NAMES[seat.number]: {
                "by": seat.by,
                "army": seat.army,
                "stars": len(arena.stars_of(seat.number)),
                "crystals": side.crystals,
                "lab": math.ceil(100 * side.lab.share),
                "outposts": len(side.outposts),
                "truces": [SEAT_NAMES[n] for n in sorted(friends - {seat.number})],
            }
            for seat, side, friends in zip(
                self.seats, arena.sides, arena.diplomacy.friends, strict=True
            )
        }
        units = [
            {"id": unit.id, "player": SEAT_NAMES[unit.seat], "role": unit.role, "doing": unit.doing}
            | dict(zip("xz", (round(side, 3) for side in arena.place(unit)), strict=True))
            | {"statistics": dict(unit.stats)}
            for unit in arena.units
        ]
        stats = {"winner": self._winner, "way": arena.way, "phase": self.phase}
        timing = {"match_time": round(arena.time, 2), "goal": arena.goal}
        return {"stats": stats | timing | {"players": players}, "units": units}
