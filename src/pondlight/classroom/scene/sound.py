"""The simple tank's sounds. They are brief and there is no hum, since thirty play in one room."""

from collections.abc import Sequence

from pondlight.audio import synth, toys, water
from pondlight.audio.soundscape import Soundscape
from pondlight.audio.speaker import Sound
from pondlight.audio.synth import Samples
from pondlight.classroom.scene.world import SimpleTank
from pondlight.core.events import Event


def knock(step: int) -> Samples:
    return 0.3 * synth.echoing(toys.woodblock(synth.note(step, 300)), 0.4)


def tune(*steps: int) -> Samples:
    notes = ((0.12 * n, synth.chime(synth.note(step), 1.0)) for n, step in enumerate(steps))
    return 0.14 * synth.echoing(synth.mixed(*notes))


# A mistake makes no sound: the whole class need not hear of it.
SOUNDS: dict[str, tuple[Sound, tuple[int, ...]]] = {
    "pellet_dropped": (water.plop, (2,)),
    "ate": (water.gulp, (0,)),
    "healed": (water.gulp, (4,)),
    "bumped": (knock, (3,)),
    "hurt": (knock, (0,)),
    "died": (tune, (0, -2, -4)),
    "loaded": (water.plop, (6,)),
    "ticked": (tune, (7, 10)),
    "finished": (tune, (5, 7, 8, 10, 12)),
}


class SimpleTankSound(Soundscape[SimpleTank]):
    TRIM = 5.0

    def observe(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.name in SOUNDS:
                sound, notes = SOUNDS[event.name]
                self.speaker.play(sound, *notes, volume=0.7, x=event.details.get("x", 0.5))
