"""Frenzy's rules: the lobby, the rounds and the scoring of punches."""

from typing import Any

import numpy as np

from pondlight.core.inputs import Inputs, Point
from pondlight.core.world import DT, SEAT_NAMES
from pondlight.game.phases import Game, winner_name
from pondlight.scenes.frenzy import arena
from pondlight.scenes.frenzy.arena import SEATS, SURFACE
from pondlight.scenes.frenzy.gloves import Glove, assign_hands
from pondlight.scenes.frenzy.levels import LevelPicker
from pondlight.scenes.frenzy.match import Match, leader
from pondlight.scenes.frenzy.players import FrenzySeat, admit
from pondlight.scenes.frenzy.schools import NOBODY, Schools
from pondlight.scenes.frenzy.settings import FrenzySettings

BREAK_SECONDS = 3.5
ABANDON_SECONDS = 30.0  # of waiting for someone who has walked away
REMATCH_RAISE_SECONDS = 1.0  # so that celebrating starts no rematch
HARD_PUNCH = 15.0  # metres a second, of the fish
IMPACT_STEPS, IMPACT_GAP = 4, 0.6  # all stands still for so many steps, at most every so often


class Frenzy(Game[FrenzySettings, FrenzySeat]):
    """It adds two phases: "paused", while a player is out of view, and a "break" between rounds."""

    SEAT, CHEER_SECONDS = FrenzySeat, 2.5

    def set_up(self) -> None:
        self.picker, self.gloves = LevelPicker(), [Glove(seat) for seat in SEATS for _ in range(2)]
        self._impact_steps, self._impact_time = 0, -IMPACT_GAP

    def set_out(self) -> None:
        self.match = Match()
        self._stock()

    @property
    def bot_seats(self) -> tuple[int, ...]:
        wanted = not self.in_lobby or self.phase_time >= self.LOBBY_SECONDS
        return tuple(seat.number for seat in self.seats if wanted and not seat.human)

    @property
    def frozen(self) -> bool:
        """Whether the fish stand still: on a hard punch, or from a pause until play goes on."""
        resuming = self.phase == "countdown" and self.round_time > 0
        return self._impact_steps > 0 or self.phase == "paused" or resuming

    @property
    def offers_levels(self) -> bool:
        return len(self.seats.humans) == 1 and self.phase in ("lobby", "result")

    @property
    def away(self) -> list[FrenzySeat]:
        return [player for player in self.seats if player.away]

    def take_seats(self, inputs: Inputs) -> None:
        self.seats.follow_devices(inputs, self.in_lobby)
        admit(self.seats, inputs, self.aspect, high=self.finished)

    def in_every_phase(self, inputs: Inputs) -> None:
        self._impact_steps = max(self._impact_steps - 1, 0)
        for seat, player in enumerate(self.seats):
            aims = player.aims(inputs, self.seats[1 - seat], self.aspect, self.settings.reach)
            assign_hands(self.gloves[2 * seat : 2 * seat + 2], aims, self._impact_steps > 0)
        self._pick_level(inputs)
        if not self.frozen:
            self._move_fish()

    def _pick_level(self, inputs: Inputs) -> None:
        gloves = [glove for glove in self.gloves if self.seats[glove.seat].human]
        level = self.picker.pick(self.settings.bot, inputs, gloves if self.offers_levels else [])
        if level != self.settings.bot:
            self.settings = self.settings.changed({"bot": level})
            self.emit("level", level=level)
        if self.in_lobby and self.picker.busy:
            self.phase_time = min(self.phase_time, self.LOBBY_SECONDS - 2 + DT)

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
        self.schools.remove(row)

    def step_lobby(self, inputs: Inputs) -> None:
        self.seats.vacate(self.away)
        if len(self.seats.taken) == len(SEATS):
            self.start_match()
        elif not self.seats.taken:
            self.phase_time = 0.0

    def step_countdown(self, inputs: Inputs) -> None:
        if not self._pauses():
            super().step_countdown(inputs)

    def step_play(self, inputs: Inputs) -> None:
        if not self._pauses():
            self._judge_round()

    def step_paused(self, inputs: Inputs) -> None:
        if not self.away:
            self.enter("countdown")
        elif self.phase_time >= ABANDON_SECONDS:
            self.seats.vacate(self.away)  # a bot finishes the match, if anyone is left to play it
            if not self.seats.humans:
                self.back_to_lobby(keep=())

    def step_break(self, inputs: Inputs) -> None:
        if self.phase_time >= BREAK_SECONDS:
            self._stock()
            self.enter("countdown")

    def step_result(self, inputs: Inputs) -> None:
        pressed = any("punch" in inputs.seat(seat).pressed for seat in SEATS)
        if self.away and self.phase_time >= ABANDON_SECONDS:
            self.back_to_lobby(keep=(it for it in self.seats.humans if not it.away))
        elif not self.offers_rematch:
            for player in self.seats:
                player.raised = 0.0
        elif pressed or max(player.raised for player in self.seats) >= REMATCH_RAISE_SECONDS:
            self.start_match()

    def _pauses(self) -> bool:
        if away := self.away:
            self.enter("paused", players=[player.name for player in away])
        return bool(away)

    def _judge_round(self) -> None:
        self.round_time += DT
        sizes = self.schools.sizes
        if min(sizes) and self.round_time < self.settings.time_limit:
            return
        self.match.rounds.append(leader(sizes))
        self.emit(
            "round_over",
            winner=winner_name(leader(sizes)),
            cause="time" if min(sizes) else "knockout",
            seconds=round(self.round_time, 2),
        )
        if self.match.decided:
            self.end_match(leader(self.match.wins))
        else:
            self.enter("break", winner=winner_name(leader(sizes)))

    def _stock(self) -> None:
        self.schools = Schools(self.settings.fish, self.rng, len(self.gloves))
        self._stocked, self.round_time = self.time, 0.0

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
                "by": self.seats[seat].by,
                "fish": sizes[seat],
                "wins": match.wins[seat],
                "punches": tally.punches,
                "knockouts": tally.knockouts,
                "own_fish": tally.own_fish,
                "best_combo": tally.best_combo,
            }
            for seat, tally in enumerate(match.tallies)
        }
        stats = super().state()["stats"] | {
            "rounds": [winner_name(seat) for seat in match.rounds],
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
