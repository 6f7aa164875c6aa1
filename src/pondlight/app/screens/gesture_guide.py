"""Chooses the moving pictures that show someone at the camera what to do."""

import math

from pondlight.app.scene_runner import SceneRunner
from pondlight.game.phases import Game
from pondlight.ui.canvas import Canvas
from pondlight.ui.gesture_pictures import LOOP_SECONDS, PICTURES, Cue, at_the_side, draw_cue, pace

TURN_SECONDS = 2 * LOOP_SECONDS  # for each of an aquarium's gestures
AWAY_SECONDS = 5.0  # with nobody in view, after which whoever comes is a newcomer


class GestureGuide:
    """A game says what it waits for. An aquarium shows each gesture in turn to a newcomer.

    They then go, so that the water is clear.
    """

    def __init__(self) -> None:
        self._invited_for = 0.0
        self._empty_for = math.inf
        self._awaited: list[object] = []
        self._awaited_for = 0.0

    def draw(self, canvas: Canvas, runner: SceneRunner, elapsed: float) -> None:
        self._invited_for += elapsed
        if runner.session.inputs.people or runner.session.inputs.silhouettes:
            if self._empty_for > AWAY_SECONDS:
                self._invited_for = 0.0
            self._empty_for = 0.0
        else:
            self._empty_for += elapsed
        cues = runner.overlay.gesture_cues(canvas) if runner.overlay else []
        if not (cues or isinstance(runner.session.world, Game)):
            cues = self._invitation(canvas, runner)
        awaited: list[object] = [cue.picture for cue in cues]
        self._awaited_for = self._awaited_for + elapsed if awaited == self._awaited else 0.0
        self._awaited = awaited
        for cue in cues:  # each starts from the start, so that the whole gesture is seen
            draw_cue(canvas, cue, self._awaited_for)

    def _invitation(self, canvas: Canvas, runner: SceneRunner) -> list[Cue]:
        pictures = [PICTURES[words] for words, _ in runner.scene.gestures if words in PICTURES]
        turn = int(self._invited_for * pace(canvas) / TURN_SECONDS)
        return [Cue(picture, at_the_side(canvas.screen)) for picture in pictures[turn : turn + 1]]
