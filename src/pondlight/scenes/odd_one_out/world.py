"""Odd One Out's rules."""

from typing import Any, Literal

from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import DT, SEAT_NAMES, World
from pondlight.scenes.odd_one_out.films import SHORTEST_SECONDS, Film
from pondlight.scenes.odd_one_out.layout import layout_for
from pondlight.scenes.odd_one_out.players import SEATS, Player, Seats
from pondlight.scenes.odd_one_out.pose import TICK, TICK_STEPS, Floats
from pondlight.scenes.odd_one_out.settings import OddSettings
from pondlight.scenes.odd_one_out.troupe import ANIMALS, COUNT, Troupe

Phase = Literal["lobby", "countdown", "play", "found", "result"]

LINE_UP_SECONDS, FULL_HOUSE_SECONDS = 4.5, 1.5  # after the last player has joined
DEMO_SECONDS = 12.0  # of an empty lobby
COUNTDOWN_SECONDS, CURTAIN_SECONDS = 3.0, 0.7
FOUND_SECONDS = 1.6
MISS_SECONDS = 5.0  # what a wrong guess costs a player alone
CHEER_SECONDS, RESULT_SECONDS = 2.0, 9.0


class OddOneOut(World[OddSettings]):
    def __init__(self, settings: OddSettings, seed: int = 1, aspect: float = DEFAULT_ASPECT):
        super().__init__(settings, seed, aspect)
        self.troupe, self.seats = Troupe(self.rng), Seats(self.rng)
        self.filmed: list[Film] = []  # new films, until the app takes them
        self.phase: Phase = "lobby"
        self.phase_time = 0.0
        self._new_round()

    def _new_round(self) -> None:
        self.finished, self.hidden = False, False
        self.spent, self.finds = 0.0, 0  # seconds off the clock, and a lone player's score
        self.winner: int | None = None
        self.ending = ""
        self.cleared: set[int] = set()  # animals that have proved to be the computer's
        self.verdicts: list[Event] = []

    @property
    def players(self) -> dict[int, Player]:
        return self.seats.players

    @property
    def solo(self) -> bool:
        return len(self.players) == 1

    @property
    def demo(self) -> bool:
        return bool(self.players) and all(one.kind == "bot" for one in self.players.values())

    @property
    def time_left(self) -> float:
        limit = self.settings.solo_limit if self.solo else self.settings.time_limit
        return max(limit - self.spent, 0.0)

    @property
    def starts_in(self) -> float:
        full = len(self.players) == len(SEATS)
        return (FULL_HOUSE_SECONDS if full else LINE_UP_SECONDS) - self.phase_time

    @property
    def bot_seats(self) -> tuple[int, ...]:
        if self.phase == "lobby":
            return tuple(SEATS) if not self.players and self.phase_time > DEMO_SECONDS else ()
        return tuple(seat for seat, one in self.players.items() if one.kind == "bot")

    @property
    def unmasked(self) -> dict[int, int]:
        """The seat of each animal that everyone now knows to be a player."""
        shown = self.phase in ("found", "result")
        return {one.character: seat for seat, one in self.players.items() if shown or one.out}

    @property
    def chorus(self) -> dict[int, int]:
        """Before a round, the seat that each animal copies: the players share them out."""
        seats, across = list(self.players), layout_for(self.aspect).spots[:, 0].argsort()
        return {int(n): seats[rank * len(seats) // COUNT] for rank, n in enumerate(across) if seats}

    def step(self, inputs: Inputs) -> None:
        self.phase_time += DT
        self.seats.watch(inputs, self.aspect)
        if self.demo and self.seats.wanted(inputs):
            self._to_lobby(keep=())
        match self.phase:
            case "lobby":
                self._line_up(inputs)
            case "countdown":
                self._count_down()
            case "play":
                self._play(inputs)
            case "found" if self.phase_time >= FOUND_SECONDS:
                self._hide()
                self._enter("play")
            case "result":
                self._offer_rematch(inputs)
        if self.steps % TICK_STEPS == 0:
            self._direct()
        self.troupe.move()

    def _enter(self, phase: Phase, **details: Any) -> None:
        self.phase, self.phase_time = phase, 0.0
        for player in self.players.values():
            player.cursor.hide()
            player.cursor.spend()
        self.emit(phase, **details)

    def _to_lobby(self, keep: tuple[str, ...]) -> None:
        self.seats.clear(keep)
        self.troupe.archive.manners = ()
        self._new_round()
        self._enter("lobby")

    def _line_up(self, inputs: Inputs) -> None:
        before = len(self.players)
        for seat in list(self.seats.admit(inputs)):
            self.emit("joined", player=SEAT_NAMES[seat], by=self.players[seat].kind)
        if len(self.players) != before:
            self.phase_time = 0.0
        in_view = not any(one.body and one.body.unseen for one in self.players.values())
        if self.players and in_view and self.starts_in <= 0:
            self.troupe.archive.manners = [one.manner for one in self.players.values()]
            self._enter("countdown", players=len(self.players))

    def _count_down(self) -> None:
        if not self.hidden and self.phase_time >= CURTAIN_SECONDS:
            self._hide()
        if self.phase_time >= COUNTDOWN_SECONDS:
            self._enter("play")

    def _hide(self) -> None:
        """Deal out the animals. A player alone never gets the same one twice running."""
        taken = {player.character for player in self.players.values()}
        free = [n for n in self.rng.permutation(COUNT).tolist() if n not in taken]
        for player, character in zip(self.players.values(), free, strict=False):
            player.character = character
        self.hidden, self.cleared = True, set()
        self.troupe.cut()

    def _play(self, inputs: Inputs) -> None:
        self.spent += DT
        accusations = {}
        for seat, player in self.players.items():
            if (animal := self._point(seat, player, inputs)) is not None:
                accusations[seat] = animal
        for seat, animal in accusations.items():  # two at once both count
            if self.solo:
                self._guess(seat, animal)
            else:
                self._accuse(seat, animal)
        if self.phase == "play":
            self._judge()

    def _point(self, seat: int, player: Player, inputs: Inputs) -> int | None:
        cursor, before = player.cursor, player.cursor.on
        if player.out or not player.may_accuse:
            cursor.hide()
            return None
        hand = player.body.pointing if player.body else None
        cursor.steer(inputs.seat(seat), hand, layout_for(self.aspect), self.settings.hold)
        if cursor.on is not None and cursor.on != before:
            self.emit("pointed", player=SEAT_NAMES[seat], animal=ANIMALS[cursor.on])
        if cursor.on in self.cleared or cursor.on in self.unmasked:
            cursor.held = 0.0
        return cursor.accusation()

    def _accuse(self, seat: int, animal: int) -> None:
        owner = next((n for n, one in self.players.items() if one.character == animal), None)
        if owner is None:
            self.players[seat].may_accuse = False
            self.cleared.add(animal)
            self._announce("wrong", seat, animal)
        elif owner != seat:
            self.players[owner].out = True
            self._announce("caught", seat, animal, out=SEAT_NAMES[owner])

    def _guess(self, seat: int, animal: int) -> None:
        if animal != self.players[seat].character:
            self.spent += MISS_SECONDS
            self.cleared.add(animal)
            self._announce("wrong", seat, animal)
            return
        self.finds += 1
        self._announce("spotted", seat, animal)
        if self.finds >= self.settings.finds:
            self._end(seat, "found")
        else:
            self._enter("found")

    def _announce(self, verdict: str, seat: int, animal: int, **more: str) -> None:
        details = {"player": SEAT_NAMES[seat], "animal": ANIMALS[animal], **more}
        self.verdicts.append(Event(self.time, verdict, details))
        self.emit(verdict, **details)

    def _judge(self) -> None:
        still_in = [seat for seat, one in self.players.items() if not one.out]
        if not still_in:
            self._end(None, "all out")
        elif len(still_in) == 1 and not self.solo:
            self._end(still_in[0], "last in")
        elif not any(self.players[seat].may_accuse for seat in still_in):
            self._end(None, "no guesses")
        elif self.time_left < DT / 2:
            self._end(None, "time")

    def _end(self, winner: int | None, ending: str) -> None:
        self.winner, self.ending, self.finished = winner, ending, True
        films = [
            Film.of(one.manner.acting, one.take)
            for one in self.players.values()
            if self.settings.filming and len(one.take) * TICK >= SHORTEST_SECONDS
        ]
        self.troupe.archive.add(films)
        self.filmed += films
        self._enter("result", winner=self._winner_name, why=ending, films=len(films))

    def _offer_rematch(self, inputs: Inputs) -> None:
        asked = any("accuse" in inputs.seat(seat).pressed for seat in SEATS)
        if asked and self.phase_time > CHEER_SECONDS:
            self._to_lobby(keep=("body", "puppet"))
        elif self.phase_time > RESULT_SECONDS:
            self._to_lobby(keep=("body",))

    def _direct(self) -> None:
        rolled, poses = self.troupe.roll(), dict[int, Floats]()
        cast = {one.character: seat for seat, one in self.players.items()}
        cast = cast if self.hidden else {} if self.demo else self.chorus
        for seat, player in self.players.items():
            secret = self.hidden and player.character not in self.unmasked
            poses[seat] = player.act(rolled[player.character], secret)
            if self.phase in ("play", "found") and player.kind != "bot" and not player.away:
                player.take.append(poses[seat])
        here = [one for one in self.players.values() if one.kind != "bot" and not one.away]
        legs_seen = all(one.body and one.body.mirror.sees_legs for one in here)
        self.troupe.direct(rolled, {n: poses[seat] for n, seat in cast.items()}, legs_seen)

    @property
    def _winner_name(self) -> str | None:
        if not self.finished:
            return None
        return "draw" if self.winner is None else SEAT_NAMES[self.winner]

    def state(self) -> dict[str, Any]:
        stats = {
            "winner": self._winner_name,
            "why": self.ending or None,
            "phase": self.phase,
            "time_left": round(self.time_left, 2),
            "finds": self.finds,
            "films": len(self.troupe.archive.films),
        }
        players = [
            {
                "name": SEAT_NAMES[seat],
                "by": one.kind,
                "animal": ANIMALS[one.character] if self.hidden else None,
                "out": one.out,
                "may_accuse": one.may_accuse,
                "away": one.away,
                "cursor": [round(axis, 4) for axis in one.cursor.at] if one.cursor.shown else None,
            }
            for seat, one in self.players.items()
        ]
        poses = dict(zip(ANIMALS, self.troupe.poses.round(3).tolist(), strict=True))
        return {"stats": stats, "players": players, "poses": poses}
