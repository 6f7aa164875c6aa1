"""What shows over a scene in play: prompts, notices and the marks of the camera and microphone."""

from collections.abc import Sequence
from typing import Any

from pondlight.app.scene_runner import SceneRunner
from pondlight.app.screens.gesture_guide import GestureGuide
from pondlight.app.window.live_sources import LiveSources
from pondlight.core.actions import DEVICES, Device, key_label
from pondlight.core.messages import _, translated_pairs
from pondlight.core.text import plain_text
from pondlight.game.phases import Game
from pondlight.inputs.source import Status
from pondlight.ui import prompts
from pondlight.ui.canvas import Canvas
from pondlight.ui.overlay import Overlay
from pondlight.ui.prompts import Prompt

PROMPT_SECONDS, ROW_SECONDS, NOTICE_SECONDS, FADE_SECONDS = 10.0, 5.0, 8.0, 0.6


class Hud:
    """Draws prompts and notices, which fade after a while, and the marks, which stay."""

    def __init__(self, before: "Hud | None" = None) -> None:
        """A failure that was told of in the scene `before` is not told of again."""
        self._time = 0.0
        self._prompts: Sequence[Prompt] = ()
        self._prompted = 0.0
        self._already_shown: set[Prompt] = set()
        self.notices: dict[str, float] = {}  # when each was last said
        self._failures: set[str] = before._failures if before else set()
        self._statuses: Sequence[Status] = ()
        self.gesture_guide = GestureGuide()

    def say(self, notice: str) -> None:
        self.notices[plain_text(notice)] = self._time

    def introduce(self, summary: str) -> None:
        """Say what the scene is. Unlike a notice, this is for an exhibit's visitors too."""
        self.notices[summary] = self._time

    def remind(self) -> None:
        """Show the prompts again."""
        self._prompted = self._time

    def update(self, elapsed: float, offered: Sequence[Prompt], statuses: Sequence[Status]) -> None:
        self._time += elapsed
        self._prompts = offered
        if not self._already_shown.issuperset(offered):
            self._already_shown.update(offered)
            self.remind()
        failures = {status.message for status in statuses if status.failed}
        missing = {status.message for status in statuses if status.no_camera}
        for message in failures - self._failures:
            words = _("{message} Play with the mouse or keys for now.").format(message=message)
            self.say(" ".join([words, *[_("F2 stops looking for one.")] * (message in missing)]))
        self._failures, self._statuses = failures, statuses
        self.notices = {
            notice: since
            for notice, since in self.notices.items()
            if self._time - since < NOTICE_SECONDS
        }

    def draw_prompts(
        self, canvas: Canvas, runner: SceneRunner, lasting: Sequence[Prompt] = ()
    ) -> None:
        """Show one row at a time, so that they never cover a scene's own words. Then `lasting`."""
        room = runner.overlay.prompt_room(canvas.screen) if runner.overlay else None
        freeze, step, faster = map(key_label, "pnf")
        if runner.frozen:
            prompts.draw_prompt_bar(canvas, [(freeze, _("Frozen: go on")), (step, _("One step"))])
        elif runner.pace > 1:
            pace = _("{pace} times as fast").format(pace=runner.pace)
            prompts.draw_prompt_bar(canvas, [(faster, pace), (freeze, _("Freeze"))])
        elif self.notices and runner.overlay and runner.overlay.crowded:
            self.remind()  # a notice has their place, so their time has yet to begin
        elif rows := prompts.in_rows(canvas, self._prompts):
            each = max(PROMPT_SECONDS / len(rows), ROW_SECONDS)
            if opacity := self._opacity(self._prompted, each * len(rows)):
                canvas.opacity = opacity
                row = rows[int((self._time - self._prompted) / each) % len(rows)]
                prompts.draw_prompt_bar(canvas, row, room)
                canvas.opacity = 1.0
            else:
                prompts.draw_prompt_bar(canvas, lasting, room)

    def draw_marks(self, canvas: Canvas, top: float, overlay: Overlay[Any] | None = None) -> float:
        """`top` is where the scene's own overlay ends. Return where notices may start."""
        roomy = canvas.screen.width > 1200
        labels = [_("Camera on")] * any(status.camera_on for status in self._statuses)
        labels += [_("Microphone on")] * any(status.microphone_on for status in self._statuses)
        under = 4 + (top if not roomy else overlay.mark_top(canvas) if overlay else 0)
        for label in labels:
            under = prompts.draw_on_mark(canvas, label, under + 6)
        return under if labels and not roomy else top

    def draw_notices(
        self, canvas: Canvas, top: float, crowded: bool = False, on_card: bool = False
    ) -> None:
        """They take turns along the bottom of a `crowded` scene, or above a card's choices."""
        top, crowded = top + 12, crowded or on_card
        for status in self._statuses:
            if status.message and not status.failed:
                top = prompts.draw_notice(canvas, status.message, top, status.progress)
        notices = list(self.notices)[-3:]
        if crowded:
            self.notices |= dict.fromkeys(notices[1:], self._time)
        for notice in notices[: 1 if crowded else None]:
            canvas.opacity = self._opacity(self.notices[notice], NOTICE_SECONDS)
            if crowded:
                prompts.draw_edge_notice(canvas, notice, at_top=on_card)
            else:
                top = prompts.draw_notice(canvas, notice, top)
        canvas.opacity = 1.0

    def _opacity(self, since: float, lasts: float) -> float:
        return min(max((since + lasts - self._time) / FADE_SECONDS, 0.0), 1.0)


def ways_to_play(runner: SceneRunner, live_sources: LiveSources, device: Device) -> list[Prompt]:
    """Return the scene's prompts for whatever is in use."""
    world = runner.session.world
    players = world.seats.humans if isinstance(world, Game) else []
    at_desk = bool(players) and all(player.device in DEVICES for player in players)
    if live_sources.watching and runner.scene.gestures and not at_desk:
        return translated_pairs(runner.scene.gestures)
    seat = next((it.number for it in players if it.device == device == "keys"), 0)
    return prompts.merged(prompts.for_device(runner.scene.actions, device, seat))


def window_prompts(runner: SceneRunner, live_sources: LiveSources, device: Device) -> list[Prompt]:
    if device == "pad":
        return [(_("Start"), _("Pause"))]
    camera = (
        [("F2", _("Use the camera"))] if runner.scene.tracks and not live_sources.camera_on else []
    )
    offers_voice = runner.scene.phrases and live_sources.microphone and not live_sources.listening
    microphone = [("F3", _("Call out by voice"))] if offers_voice else []
    return [*camera, *microphone, (_("Esc"), _("Pause")), ("F1", _("Help"))]
