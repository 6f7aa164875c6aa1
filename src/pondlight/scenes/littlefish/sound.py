"""Water, the rush of a startled school, and a chime as curious fish come."""

from collections.abc import Sequence

from pondlight.audio import water
from pondlight.audio.soundscape import Soundscape
from pondlight.audio.speaker import Speaker
from pondlight.core.events import Event
from pondlight.scenes.littlefish.world import Littlefish

CHIME_GAP, SWISH_GAP = 1.1, 0.25  # seconds


class LittlefishSound(Soundscape[Littlefish]):
    TRIM = 5.0

    def __init__(self, world: Littlefish, speaker: Speaker) -> None:
        super().__init__(world, speaker)
        water.play_ambience(speaker)
        self._chimed = self._swished = -CHIME_GAP
        self._step = 0

    def observe(self, events: Sequence[Event]) -> None:
        for event in events:
            details, variant = event.details, self.world.steps % 4
            if event.name == "gaped":
                self.speaker.play(water.gulp, variant, x=details["x"])
                self._step = 0
            elif event.name == "snatched":
                self.speaker.play(water.plop, variant, volume=0.6, x=details["x"])
            elif event.name == "startled" and event.time > self._swished + SWISH_GAP:
                self.speaker.play(water.swish, variant, volume=min(0.1 + details["fish"] / 25, 1))
                self._swished = event.time
            elif event.name == "curious" and event.time > self._chimed + CHIME_GAP:
                self.speaker.play(
                    water.ting, self._step % 7, volume=0.6
                )  # up the scale, as trust grows
                self._chimed, self._step = event.time, self._step + 1
