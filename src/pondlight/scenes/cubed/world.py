"""The game's flow from run to run: title, tutorial, countdown, result and high scores."""

from typing import Any

import numpy as np

from pondlight.core.inputs import Inputs, SettingValue
from pondlight.core.world import BOT, DT, LEAVE, SEAT_NAMES
from pondlight.game.phases import Game
from pondlight.game.seats import Seat
from pondlight.scenes.cubed.controls.layout import clicked_button
from pondlight.scenes.cubed.controls.tutorial import Practice
from pondlight.scenes.cubed.puzzles.catalogue import PUZZLES
from pondlight.scenes.cubed.puzzles.run import PuzzleRun
from pondlight.scenes.cubed.rules.cube import FACE_NAMES
from pondlight.scenes.cubed.rules.run import Run
from pondlight.scenes.cubed.scores import Score
from pondlight.scenes.cubed.settings import CubedSettings

SEEDS, GUARDS = 10**6, "Guards"  # not translated: the id of the other possible winner
DRIFT = 0.22  # radians a second, as the camera circles the title or a result


class Cubed(Game[CubedSettings, Seat]):
    """Its lobby is called "title", and a first run begins with a "tutorial". A puzzle is played
    in the phase "puzzle"."""

    SEATS, COUNTDOWN_SECONDS, CHEER_SECONDS = 1, 3 - DT / 2, 1.2

    def set_up(self) -> None:
        self.scores: list[Score] = []
        self.new_scores: list[Score] = []  # until the app has stored them
        self.result: Score | None = None
        self.tutorial: Practice | None = None
        self.seats[0].sit("keys")
        self.cube_seed = self.seed
        self._set_out("puzzle" if self.settings.puzzle else "title")

    @property
    def in_lobby(self) -> bool:
        return self.phase == "title"

    @property
    def pad_seats(self) -> tuple[int, ...]:
        return super().pad_seats if self.playing else ()

    @property
    def teaches(self) -> bool:
        """Whether the next run begins with the tutorial."""
        return self.settings.tutorial and all(it.puzzle for it in self.scores)

    @property
    def playing(self) -> bool:
        return self.phase in ("play", "tutorial", "puzzle")

    @property
    def shows_cursor(self) -> bool:
        return self.tutorial.has_come_to("grab") if self.tutorial else self.playing

    def over_again(self) -> tuple[int, dict[str, SettingValue]]:
        return self.cube_seed, {"puzzle": self.settings.puzzle}

    def emit(self, event: str, /, **details: Any) -> None:
        super().emit(event, **details)
        if self.tutorial:
            self.tutorial.hear(event)

    def step(self, inputs: Inputs) -> None:
        if self.settings.puzzle != self._puzzle:
            self._begin("puzzle" if self.settings.puzzle else "title")
        self.run.sneaking.toggles = self.settings.sneak_toggle
        super().step(inputs)
        self.run.look(inputs.seat(), self.aspect)

    def take_seats(self, inputs: Inputs) -> None:
        """The one seat is never empty. It goes to a bot if its pad is unplugged."""
        controls = inputs.seat()
        self.by_bot |= BOT in controls.held and self.phase != "result"
        if LEAVE in controls.pressed:
            self.seats[0].sit(BOT)
        elif controls.device:
            self.seats[0].sit(controls.device)

    def _begin(self, phase: str) -> None:
        pose = self.run.arm.pose
        self._set_out(phase)
        self.run.arm.come_from(pose)

    def _set_out(self, phase: str) -> None:
        """Set out a fresh cube. Its seed alone decides it, so that it can be shared."""
        self.rng = np.random.default_rng(self.cube_seed)
        self._puzzle = self.settings.puzzle
        self.run: Run
        if phase == "puzzle":
            self.run = PuzzleRun(PUZZLES[self._puzzle - 1], self.rng, self.emit)
        else:
            self.run = Run(self.settings, self.rng, self.emit)
        self.tutorial = Practice(self.run, self.emit) if phase == "tutorial" else None
        self.finished, self.result, self.by_bot = False, None, False
        if not self.tutorial:
            self.run.spawn_due_guards()
        self.enter(phase)

    def step_title(self, inputs: Inputs) -> None:
        controls = inputs.seat()
        self.run.arm.drift(DRIFT * DT)
        self.run.guards.step((), False, DT)
        pressed = set(controls.pressed)
        if "grab" in pressed:
            pressed.add(clicked_button(controls.pointers.get("point", (1, 1)), self.aspect))
        if pressed & {"jump", "skip"}:
            self._begin("tutorial" if self.teaches and BOT not in controls.held else "countdown")
        elif "flip" in pressed:
            self._begin("countdown" if self.teaches else "tutorial")
        elif "turn_right" in pressed:
            solved = {it.puzzle for it in self.scores}
            self._choose_puzzle(
                next((n for n, it in enumerate(PUZZLES, 1) if it.name not in solved), 1)
            )
        elif self.settings != self.run.rules:
            self._begin("title")

    def step_tutorial(self, inputs: Inputs) -> None:
        assert self.tutorial
        controls = inputs.seat()
        self.run.step(controls, self.aspect)
        self.tutorial.watch(looking="look" in controls.axes or "orbit" in controls.held)
        if not self.tutorial.lesson or "skip" in controls.pressed:
            if all(it.puzzle for it in self.scores):
                self._keep(self._score(tutorial=True))
            self._begin("countdown")

    def step_countdown(self, inputs: Inputs) -> None:
        if any(guard.mood == "arriving" for guard in self.run.guards.all):
            self.run.guards.step((), False, DT)
        super().step_countdown(inputs)

    def step_play(self, inputs: Inputs) -> None:
        self.run.step(inputs.seat(), self.aspect)
        if self.run.over:
            self.finished, self.result = True, self._score()
            self._keep(self.result)
            self.enter("result")

    def step_puzzle(self, inputs: Inputs) -> None:
        run = self.run
        assert isinstance(run, PuzzleRun)
        if "flip" in inputs.seat().pressed:
            self._begin("puzzle")
            return
        run.step(inputs.seat(), self.aspect)
        if run.over:
            self._keep(
                self._score().model_copy(update={"puzzle": run.puzzle.name, "score": run.turns})
            )
            self.finished = True
            self.enter("result", puzzle=run.puzzle.name, turns=run.turns, par=run.puzzle.par)

    def _choose_puzzle(self, number: int) -> None:
        self.settings = self.settings.changed({"puzzle": number})
        self._begin("puzzle" if number else "title")

    def step_result(self, inputs: Inputs) -> None:
        controls = inputs.seat()
        if self._puzzle and controls.pressed & {"jump", "flip", "skip"}:
            onwards = "flip" not in controls.pressed
            self._choose_puzzle((self._puzzle + onwards) % (len(PUZZLES) + 1))
        if self._puzzle or not self.offers_rematch:
            return
        if self.run.player.on_top:
            self.run.arm.drift(DRIFT * DT)
        if "flip" in controls.pressed:
            self.cube_seed = int(self.rng.integers(SEEDS))
        if controls.pressed & {"jump", "flip", "skip"}:
            self._begin("countdown")

    def _score(self, tutorial: bool = False) -> Score:
        run = self.run
        return Score(
            score=run.paint.score,
            painted=run.paint.share,
            seconds=round(run.seconds, 2),
            seed=self.cube_seed,
            tutorial=tutorial,
            **run.rules.model_dump(include={"pieces", "piece_size", "guards"}),
        )

    def _keep(self, score: Score) -> None:
        if not self.by_bot:
            self.scores.append(score)
            self.new_scores.append(score)

    def state(self) -> dict[str, Any]:
        run = self.run
        colours = run.cube.colours[run.cube.owners]
        guards = [
            {
                "id": it.number,
                "face": FACE_NAMES[it.face],
                "mood": it.mood,
                "lookout": it.lookout,
                **_named(it.at),
            }
            for it in run.guards.all
        ]
        return {
            "stats": {
                "phase": self.phase,
                "winner": (SEAT_NAMES[0] if run.lives else GUARDS) if self.finished else None,
                "painted": run.paint.share,
                "faces_painted": len(set(colours[run.paint.on.any(axis=1)].tolist())),
                "score": run.paint.score,
                "lives": run.lives,
                "seconds": round(run.seconds, 2),
                "cube_seed": self.cube_seed,
                "puzzle": self._puzzle,
            },
            "player": {"face": FACE_NAMES[run.player.face], **_named(run.player.at)},
            "guards": guards,
        }


def _named(place: tuple[float, ...] | list[float]) -> dict[str, float]:
    return {axis: round(value, 4) for axis, value in zip("xyz", place, strict=False)}
