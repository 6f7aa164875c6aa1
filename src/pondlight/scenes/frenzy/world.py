"""Frenzy's rules: the lobby, the rounds and what a punch comes to."""

from collections import deque
from typing import Any, Literal

import numpy as np

from pondlight.core.events import Event
from pondlight.core.inputs import Inputs, Point
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import DT, SEAT_NAMES, World
from pondlight.scenes.frenzy import arena
from pondlight.scenes.frenzy.arena import SEATS, SURFACE
from pondlight.scenes.frenzy.gloves import Glove, wear
from pondlight.scenes.frenzy.levels import LevelPicker
from pondlight.scenes.frenzy.match import Match, leader, name
from pondlight.scenes.frenzy.players import Players
from pondlight.scenes.frenzy.schools import NOBODY, Schools
from pondlight.scenes.frenzy.settings import FrenzySettings

Phase = Literal["lobby", "countdown", "play", "paused", "break", "result"]

RIVAL_SECONDS = 4.0  # that the first to join waits for a second, before a bot plays
COUNTDOWN_SECONDS, BREAK_SECONDS = 3.0, 3.5
ABANDON_SECONDS = 30.0  # of waiting for someone who has walked away
CHEER_SECONDS, REMATCH_RAISE_SECONDS = 2.5, 1.0  # so that celebrating starts no rematch
HARD_PUNCH = 15.0  # metres a second, of the fish
IMPACT_STEPS, IMPACT_GAP = 4, 0.6  # all stands still for so many steps, at most every so often


class Frenzy(World[FrenzySettings]):
    def __init__(
        self, settings: FrenzySettings, seed: int = 1, aspect: float = DEFAULT_ASPECT
    ) -> None:
        super().__init__(settings, seed, aspect)
        self.players, self.match, self.picker = Players(), Match(), LevelPicker()
        self.gloves = [Glove(seat) for seat in SEATS for _ in range(2)]
        self.phase: Phase = "lobby"
        self.phase_time = self.round_time = 0.0
        self.knockouts: deque[Event] = deque(maxlen=8)  # the latest, for the overlay
        self._impact_steps, self._impact_time = 0, -IMPACT_GAP
        self._stock()

    @property
    def bot_seats(self) -> tuple[int, ...]:
        wanted = self.phase != "lobby" or self.phase_time >= RIVAL_SECONDS
        return tuple(seat for seat in SEATS if wanted and not self.players[seat].human)

    @property
    def frozen(self) -> bool:
        """Whether the fish stand still: on a hard punch, or from a pause until play goes on."""
        resuming = self.phase == "countdown" and self.round_time > 0
        return self._impact_steps > 0 or self.phase == "paused" or resuming

    @property
    def offers_levels(self) -> bool:
        alone = sum(player.human for player in self.players.seats) == 1
        return alone and self.phase in ("lobby", "result")

    def step(self, inputs: Inputs) -> None:
        self._impact_steps = max(self._impact_steps - 1, 0)
        for seat in self.players.admit(inputs, self.aspect, high=self.finished):
            self.emit("joined", player=SEAT_NAMES[seat], by=self.players[seat].kind)
        self._move_gloves(inputs)
        self._pick_level(inputs)
        if not self.frozen:
            self._move_fish()
        self._referee(inputs)

    def _move_gloves(self, inputs: Inputs) -> None:
        for seat in SEATS:
            aims = self.players.aims(seat, inputs, self.aspect, self.settings.reach)
            wear(self.gloves[2 * seat : 2 * seat + 2], aims, self._impact_steps > 0)

    def _pick_level(self, inputs: Inputs) -> None:
        gloves = [glove for glove in self.gloves if self.players[glove.seat].human]
        level = self.picker.pick(self.settings.bot, inputs, gloves if self.offers_levels else [])
        if level != self.settings.bot:
            self.settings = self.settings.changed({"bot": level})
            self.emit("level", level=level)
        if self.phase == "lobby" and self.picker.busy:
            self.phase_time = min(self.phase_time, RIVAL_SECONDS - 2)

    def _move_fish(self) -> None:
        schools = self.schools
        was_under = schools.positions[:, 1] > SURFACE
        schools.swim(self.time - self._stocked, self.gloves)
        for glove, rows in schools.take_punches(self.gloves):
            self._land(glove, rows)
        for row in schools.put_back():
            self._report("put_back", row)
        crossed = schools.alive & (was_under != (schools.positions[:, 1] > SURFACE))
        for row in np.flatnonzero(crossed & (abs(schools.velocities[:, 1]) > 1.5)):
            self._report("splash", row, speed=round(-float(schools.velocities[row, 1]), 2))
        due = self.rng.random() < self.settings.leaps / 60 * DT
        if due and (leaper := schools.leap()) is not None:
            self._report("leapt", leaper)
        if self.phase == "play":
            for row in schools.over_the_line():
                self._knock_out(int(row))

    def _land(self, glove: Glove, rows: arena.Rows) -> None:
        speed = float(arena.lengths(self.schools.velocities[rows]).max())
        self.match.tallies[glove.seat].punches += 1
        player = SEAT_NAMES[glove.seat]
        self._report("punch", rows[0], player=player, fish=len(rows), speed=round(speed, 2))
        if speed > HARD_PUNCH and self.time - self._impact_time > IMPACT_GAP:
            self._impact_steps, self._impact_time = IMPACT_STEPS + 1, self.time

    def _knock_out(self, row: int) -> None:
        by, combo = int(self.schools.struck_by[row]), 0
        if by == self.schools.seats[row]:
            self.match.tallies[by].own_fish += 1
        elif by != NOBODY:
            combo = self.match.tallies[by].knock_out(self.time)
        cause, player = ("leap", None) if by == NOBODY else ("punch", SEAT_NAMES[by])
        self._report("died", row, cause=cause, player=player, combo=combo)
        self.knockouts.append(self._events[-1])
        self.schools.remove(row)

    def _referee(self, inputs: Inputs) -> None:
        self.phase_time += DT
        away = [seat for seat in SEATS if self.players[seat].away]
        match self.phase:
            case "lobby":
                self._gather(away)
            case "countdown" | "play" if away:
                self._enter("paused", players=[SEAT_NAMES[seat] for seat in away])
            case "countdown" if self.phase_time >= COUNTDOWN_SECONDS:
                self._enter("play")
            case "play":
                self._judge_round()
            case "paused" if not away:
                self._enter("countdown")
            case "paused" | "result" if away and self.phase_time >= ABANDON_SECONDS:
                self._give_up_on(away)
            case "break" if self.phase_time >= BREAK_SECONDS:
                self._start_round()
            case "result" if self._wants_rematch(inputs):
                self._start_match()

    def _gather(self, away: list[int]) -> None:
        for seat in away:
            self.players.vacate(seat)
        taken = sum(player.kind != "empty" for player in self.players.seats)
        if taken == len(SEATS):
            self._start_match()
        elif not taken:
            self.phase_time = 0.0

    def _judge_round(self) -> None:
        self.round_time += DT
        sizes = self.schools.sizes
        if min(sizes) and self.round_time < self.settings.time_limit:
            return
        self.match.rounds.append(leader(sizes))
        self.emit(
            "round_over",
            winner=name(leader(sizes)),
            cause="time" if min(sizes) else "knockout",
            seconds=round(self.round_time, 2),
        )
        self.finished = self.match.decided
        if self.finished:
            self._enter("result", winner=name(leader(self.match.wins)))
        else:
            self._enter("break", winner=name(leader(sizes)))

    def _give_up_on(self, away: list[int]) -> None:
        """A bot finishes the match for someone who has gone. With nobody left it is over."""
        for seat in away:
            self.players.vacate(seat)
        if self.finished or not any(player.human for player in self.players.seats):
            for seat in SEATS:
                if not self.players[seat].human:
                    self.players.vacate(seat)
            self.match, self.finished = Match(), False
            self._stock()
            self._enter("lobby")

    def _wants_rematch(self, inputs: Inputs) -> bool:
        if self.phase_time < CHEER_SECONDS:
            self.players.raised = [0.0, 0.0]
            return False
        pressed = any("punch" in inputs.seat(seat).pressed for seat in SEATS)
        return pressed or max(self.players.raised) >= REMATCH_RAISE_SECONDS

    def _start_match(self) -> None:
        self.match, self.finished = Match(), False
        self._start_round()

    def _start_round(self) -> None:
        self._stock()
        self._enter("countdown")

    def _stock(self) -> None:
        self.schools = Schools(self.settings.fish, self.rng, len(self.gloves))
        self._stocked, self.round_time = self.time, 0.0

    def _enter(self, phase: Phase, **details: Any) -> None:
        self.phase, self.phase_time = phase, 0.0
        self.emit(phase, **details)

    def _report(self, event: str, row: int | np.integer, **details: Any) -> None:
        x, y = self._place(row)
        school = SEAT_NAMES[self.schools.seats[row]]
        self.emit(event, id=int(row), school=school, x=x, y=y, **details)

    def _place(self, row: int | np.integer) -> Point:
        across, down = map(float, self.schools.positions[row])
        x, y = arena.to_stage(across, down, self.aspect)
        return round(x, 4), round(y, 4)

    def state(self) -> dict[str, Any]:
        sizes, match = self.schools.sizes, self.match
        players = {
            SEAT_NAMES[seat]: {
                "by": self.players[seat].kind,
                "fish": sizes[seat],
                "wins": match.wins[seat],
                "punches": tally.punches,
                "knockouts": tally.knockouts,
                "own_fish": tally.own_fish,
                "best_combo": tally.best_combo,
            }
            for seat, tally in enumerate(match.tallies)
        }
        stats = {
            "winner": name(leader(match.wins)) if self.finished else None,
            "phase": self.phase,
            "rounds": [name(seat) for seat in match.rounds],
            "round_time": round(self.round_time, 2),
            "alive": sum(sizes),
            "players": players,
        }
        fish = [
            {"id": row, "x": x, "y": y, "school": SEAT_NAMES[row % 2]}
            for row in np.flatnonzero(self.schools.alive).tolist()
            for x, y in [self._place(row)]
        ]
        return {"stats": stats, "fish": fish}
