"""The stage that is being played, and what a hand can do on it."""

from pondlight.core.inputs import Point
from pondlight.core.world import BUZZ, World
from pondlight.game.camera import Camera
from pondlight.scenes.orbs.modules.panels import Mirror
from pondlight.scenes.orbs.modules.sources import Dispenser
from pondlight.scenes.orbs.orb import Orb
from pondlight.scenes.orbs.settings import OrbsSettings
from pondlight.scenes.orbs.space import Space
from pondlight.scenes.orbs.stage import Stage

REFILL_SECONDS = 0.25


class Playfield(World[OrbsSettings]):
    stage: Stage
    space: Space
    camera: Camera  # a screen's
    throws, choosing = 0, False  # it is showing the list of stages

    @property
    def in_play(self) -> bool:
        return not (self.finished or self.choosing)

    def press(self, point: Point | None, hand: str = "") -> bool:
        """Press whatever button is there. Return whether the press is used up."""
        raise NotImplementedError

    def grab(self, thing: Dispenser | Mirror, hand: str = "") -> None:
        self.emit("grabbed", at=list(thing.place), color=getattr(thing, "color", "white"))
        self._buzz(hand, 0.4)

    def throw(self, dispenser: Dispenser, orb: Orb, hand: str = "") -> None:
        if dispenser.active and self.space.time >= dispenser.thrown + REFILL_SECONDS:
            self.space.launch(orb)
            dispenser.thrown, self.throws = self.space.time, self.throws + 1
            self.emit("thrown", at=list(orb.place), color=orb.color, velocity=list(orb.velocity))
            self._buzz(hand, 0.6)

    def turn(self, mirror: Mirror, degrees: float, hand: str = "") -> None:
        notch = round(degrees / Mirror.NOTCH) * Mirror.NOTCH % 180
        if notch != mirror.turn % 180:
            mirror.turn_to(notch)
            self.emit("turned", at=list(mirror.place), color="white", turn=notch)
            self._buzz(hand, 0.2)

    def _buzz(self, hand: str, strength: float) -> None:
        if hand:
            self.emit(BUZZ, hand=hand, strength=strength)
