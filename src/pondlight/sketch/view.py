"""How a sketch is seen and heard."""

from pondlight.audio import synth, toys, water
from pondlight.audio.match import GameSound
from pondlight.audio.synth import Samples
from pondlight.core.events import Event
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.view import Frame, View
from pondlight.sketch.screen import Screen
from pondlight.sketch.world import SketchWorld
from pondlight.ui import match
from pondlight.ui.canvas import Canvas
from pondlight.ui.game_overlay import GameOverlay
from pondlight.ui.match import SeatCard


class SketchView(View[SketchWorld]):
    def __init__(self, world: SketchWorld, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._screen = Screen(gpu, world.size, world.program.file.path.parent)

    def draw(self, target: Target, frame: Frame) -> None:
        self._screen.reduced_motion = self.reduced_motion
        self._screen.begin(target, frame.time)
        self._screen.clear()
        self.world.program.call("draw", self._screen, self.world)
        self._screen.finish()


class SketchOverlay(GameOverlay[SketchWorld]):
    def __init__(self, world: SketchWorld) -> None:
        super().__init__(world)
        self.title, self.button = world.title, world.join_button

    def draw_play(self, canvas: Canvas) -> float:
        cards = [SeatCard(it.number, f"{it.score:g}", ready=True) for it in self.world.players]
        match.draw_lobby(canvas, cards, 10, size=(150, 92))
        return 102

    def result_lines(self) -> list[str]:
        scores = sorted((player.score for player in self.world.players), reverse=True)
        return [" \u2013 ".join(f"{score:g}" for score in scores)] if any(scores) else []


def sound(name: str, note: int) -> Samples:
    pitch = synth.note(5 + note)
    return {
        "chime": lambda: 0.3 * synth.chime(pitch, 0.8),
        "plop": lambda: water.plop(note),
        "thump": lambda: toys.thump(pitch / 4, 0.2),
        "whoosh": lambda: toys.whoosh(0.45, pitch / 2),
        "zap": toys.zap,
    }[name]()


class SketchSound(GameSound[SketchWorld]):
    def hear(self, event: Event) -> None:
        if event.name == "sound":
            self.speaker.play(sound, event.details["name"], event.details["note"])
        super().hear(event)
