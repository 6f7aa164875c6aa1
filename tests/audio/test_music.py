import subprocess
import sys
from importlib import import_module
from itertools import islice

import numpy as np
import pytest
from helpers import environment, start

from pondlight.audio.composer import BARS, Composer
from pondlight.audio.sequencer import Sequencer
from pondlight.audio.speaker import Speaker
from pondlight.audio.style import Mood
from pondlight.core.inputs import Inputs
from pondlight.core.scene import load
from pondlight.scenes import SCENES

STYLES = {
    name: import_module(f"pondlight.scenes.{name.replace('-', '_')}.music").STYLE for name in SCENES
}


@pytest.mark.parametrize("mood", [Mood(0), Mood(0, dark=True), Mood(1)])
@pytest.mark.parametrize("name", STYLES)
def test_no_four_bars_come_twice_in_five_minutes(name, mood):
    style = STYLES[name]
    composer, count = Composer(style, seed=1), round(300 * (1 + style.haste) / style.step)
    composer.mood = mood
    steps = [
        tuple((it.part.instrument, it.degree) for it in notes if it.part.role != "drum")
        for notes in islice(composer, count)
    ]
    length = BARS * style.steps
    stretches = [tuple(steps[at : at + length]) for at in range(0, count - length, style.steps)]
    assert len(set(stretches)) == len(stretches) > 50


def test_no_two_scenes_share_an_instrument_and_every_bar_is_as_long_as_its_styles():
    bands = [{part.instrument for part in style.parts} for style in STYLES.values()]
    assert len(set().union(*bands)) == sum(map(len, bands))
    for style in STYLES.values():
        assert {len(it) for part in style.parts for it in part.patterns} == {style.steps}


@pytest.mark.parametrize("name", STYLES)
def test_each_note_starts_and_ends_without_a_click_and_energy_brings_more_of_them(name):
    def notes(energy):
        composer = Composer(style, seed=2)
        composer.mood = Mood(energy)
        return sum(map(len, islice(composer, 32 * style.steps)))

    style = STYLES[name]
    for part in style.parts:
        samples = part.instrument(261.63 * 2**part.octave, 2 * style.step)
        assert max(abs(samples[0]), abs(samples[-1])) < 0.02 * np.abs(samples).max()
    assert notes(1) > 1.15 * notes(0)


class Ear(Speaker):
    """Notes how lively the music is asked to be."""

    def open(self):
        self.works, self.energies = False, []

    def music(self, sequencer: Sequencer, volume=1):
        self.energies.append(sequencer.composer.mood.energy)


@pytest.mark.parametrize(
    "name, playing",
    [
        ("tank", lambda step: Inputs(clicks=((step % 7 / 7, 0.3),) * (step % 30 == 0))),
        ("littlefish", lambda step: Inputs(clicks=((step % 7 / 7, 0.5),) * (step % 30 == 0))),
        ("koi", lambda step: Inputs(held=frozenset("d"))),
    ],
)
def test_an_aquariums_music_livens_when_someone_plays(name, playing):
    session, ear = start(name), Ear()
    soundscape = load(session.config.scene.sound)(session.world, ear)
    for step in range(360):
        soundscape.observe(session.step(playing(step) if step >= 180 else Inputs()))
    assert max(ear.energies[180:]) > max(ear.energies[:180]) + 0.3


def test_the_music_stops_before_pygame_does_even_if_nothing_closed_it():
    code = """
import threading, pygame
from pondlight.audio.sequencer import Sequencer
from pondlight.audio.speaker import Speaker
from pondlight.scenes.koi.music import STYLE
speaker = Speaker()
playing = lambda: any(it.name == "music" for it in threading.enumerate())
speaker.music(Sequencer(STYLE, seed=1))
assert playing()
pygame.quit()
assert not playing()
"""
    subprocess.run([sys.executable, "-c", code], env=environment(), check=True)
