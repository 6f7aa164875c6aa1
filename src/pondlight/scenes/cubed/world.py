"""The game round the runs: title, tutorial, countdown, result and high scores."""

from typing import Any, Literal

import numpy as np

from pondlight.core.actions import Device
from pondlight.core.inputs import Controls, Inputs, SettingValue
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import BOT, DT, LEAVE, SEAT_NAMES, World
from pondlight.scenes.cubed.cube import FACE_NAMES
from pondlight.scenes.cubed.run import Run
from pondlight.scenes.cubed.scores import Score
from pondlight.scenes.cubed.settings import CubedSettings
from pondlight.scenes.cubed.tutorial import Tutorial

Phase = Literal["title", "tutorial", "countdown", "play", "result"]

COUNTDOWN_SECONDS = 3.0
RESULT_SECONDS = 1.2  # before a button counts, since the player was pressing them
SEEDS = 10**6
DRIFT = 0.22  # radians a second, as the camera circles the title or a result


class Cubed(World[CubedSettings]):
    def __init__(
        self, settings: CubedSettings, seed: int = 1, aspect: float = DEFAULT_ASPECT
    ) -> None:
        super().__init__(settings, seed, aspect)
        self.scores: list[Score] = []
        self.new_scores: list[Score] = []  # until the app has stored them
        self.result: Score | None = None
        self.tutorial: Tutorial | None = None
        self.device: Device = "keys"  # for the prompts
        self.cube_seed = seed
        self._handed_over = False  # to a bot, by a player whose pad was unplugged
        self._set_out("title")

    @property
    def bot_seats(self) -> tuple[int, ...]:
        return (0,) if self._handed_over else ()

    @property
    def pad_seats(self) -> tuple[int, ...]:
        return (0,) if self.device == "pad" and self.playing and not self._handed_over else ()

    @property
    def teaches(self) -> bool:
        """Whether the next run begins with the tutorial."""
        return self.settings.tutorial and not self.scores

    @property
    def playing(self) -> bool:
        return self.phase in ("play", "tutorial")

    @property
    def shows_cursor(self) -> bool:
        return self.tutorial.has_come_to("grab") if self.tutorial else self.playing

    def over_again(self) -> tuple[int, dict[str, SettingValue]]:
        return self.cube_seed, {}

    def emit(self, event: str, /, **details: Any) -> None:
        super().emit(event, **details)
        if self.tutorial:
            self.tutorial.seen.add(event)

    def step(self, inputs: Inputs) -> None:
        controls = inputs.seat()
        self.phase_time += DT
        self.by_bot |= BOT in controls.held and self.phase != "result"
        self._note_device(inputs)
        if self.phase == "title":
            self._wait_at_title(controls)
        elif self.tutorial:
            self._teach(self.tutorial, controls)
        elif self.phase == "countdown":
            self._count_down()
        elif self.phase == "play":
            self._play(controls)
        else:
            self._show_result(controls)
        self.run.look(controls, self.aspect)

    def _note_device(self, inputs: Inputs) -> None:
        self._handed_over |= LEAVE in inputs.seat().pressed
        if inputs.sticks or inputs.keys:
            self._handed_over = False
            on_pad = inputs.sticks or inputs.keys[-1].startswith("pad")
            self.device = "pad" if on_pad else "keys"

    def _begin(self, phase: Phase) -> None:
        pose = self.run.camera.pose
        self._set_out(phase)
        self.run.camera.come_from(pose)

    def _set_out(self, phase: Phase) -> None:
        """Set out a fresh cube. Its seed alone decides it, so that it can be shared."""
        self.rng = np.random.default_rng(self.cube_seed)
        self.run = Run(self.settings, self.rng, self.emit)
        self.tutorial = Tutorial(self.run, self.emit) if phase == "tutorial" else None
        self.finished, self.result, self.by_bot = False, None, False
        if not self.tutorial:
            self.run.muster()
        self._enter(phase)

    def _enter(self, phase: Phase) -> None:
        self.phase, self.phase_time = phase, 0.0
        self.emit(phase)

    def _wait_at_title(self, controls: Controls) -> None:
        self.run.camera.look(DRIFT * DT, 0)
        self.run.guards.step((), False, DT)
        if controls.pressed & {"jump", "grab", "skip"}:
            self._begin("tutorial" if self.teaches and BOT not in controls.held else "countdown")
        elif "flip" in controls.pressed:
            self._begin("countdown" if self.teaches else "tutorial")
        elif self.settings != self.run.rules:
            self._begin("title")

    def _teach(self, tutorial: Tutorial, controls: Controls) -> None:
        self.run.step(controls, self.aspect)
        tutorial.step(looking="look" in controls.axes or "orbit" in controls.held)
        if tutorial.done or "skip" in controls.pressed:
            if not self.scores:
                self._keep(self._score(tutorial=True))
            self._begin("countdown")

    def _count_down(self) -> None:
        if any(guard.mood == "arriving" for guard in self.run.guards.all):
            self.run.guards.step((), False, DT)
        if self.phase_time > COUNTDOWN_SECONDS - DT / 2:
            self._enter("play")

    def _play(self, controls: Controls) -> None:
        self.run.step(controls, self.aspect)
        if self.run.over:
            self.finished, self.result = True, self._score()
            self._keep(self.result)
            self._enter("result")

    def _show_result(self, controls: Controls) -> None:
        if self.phase_time < RESULT_SECONDS:
            return
        if self.run.player.on_top:
            self.run.camera.look(DRIFT * DT, 0)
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
            {"id": it.number, "face": FACE_NAMES[it.face], "mood": it.mood, **_named(it.at)}
            for it in run.guards.all
        ]
        return {
            "stats": {
                "phase": self.phase,
                "winner": (SEAT_NAMES[0] if run.lives else "Guards") if self.finished else None,
                "painted": run.paint.share,
                "faces_painted": len(set(colours[run.paint.on.any(axis=1)].tolist())),
                "score": run.paint.score,
                "lives": run.lives,
                "seconds": round(run.seconds, 2),
                "cube_seed": self.cube_seed,
            },
            "player": {"face": FACE_NAMES[run.player.face], **_named(run.player.at)},
            "guards": guards,
        }


def _named(place: tuple[float, ...] | list[float]) -> dict[str, float]:
    return {axis: round(value, 4) for axis, value in zip("xyz", place, strict=False)}
