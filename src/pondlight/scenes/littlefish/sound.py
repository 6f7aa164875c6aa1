"""Water, the rush of a startled school, and a chime as curious fish come."""

from pondlight.audio import water
from pondlight.audio.soundscape import Soundscape
from pondlight.core.events import Event
from pondlight.scenes.littlefish.world import Littlefish

CHIME_GAP, SWISH_GAP = 1.1, 0.25  # seconds


class LittlefishSound(Soundscape[Littlefish]):
    TRIM, AMBIENCE = 5.0, water.AMBIENCE
    _step = 0  # the chime climbs the scale as trust grows

    def hear(self, event: Event) -> None:
        details, variant = event.details, self.world.steps % 4
        if event.name == "gaped":
            self.speaker.play(water.gulp, variant, x=details["x"])
            self._step = 0
        elif event.name == "snatched":
            self.speaker.play(water.plop, variant, volume=0.6, x=details["x"])
        elif event.name == "startled" and self.is_due(event, SWISH_GAP):
            self.speaker.play(water.swish, variant, volume=min(0.1 + details["fish"] / 25, 1))
        elif event.name == "curious" and self.is_due(event, CHIME_GAP):
            self.speaker.play(water.ting, self._step % 7, volume=0.6)
            self._step += 1
