import threading
import time
from contextlib import closing

import numpy as np
import pygame
import pytest
from helpers import start

from pondlight.audio import synth, water
from pondlight.audio.balance import Balance
from pondlight.audio.sequencer import CHUNK, Sequencer
from pondlight.audio.speaker import MUSIC_CHANNEL, Speaker
from pondlight.core.inputs import Inputs
from pondlight.core.scene import load
from pondlight.scenes.cubed.music import STYLE
from pondlight.scenes.tank import sound as tank

ONE_OFFS = water.plop, water.gulp, water.swish, water.ting, tank.hatching, tank.death, tank.shot


@pytest.fixture
def heard(tmp_path, monkeypatch):
    """Run something with a real mixer, and return what it wrote, as left and right."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path := tmp_path / "mix.raw"))

    def listen(action, volume=1.0):
        with closing(Speaker(volume)) as speaker:
            action(speaker)
            while speaker._wanted:
                time.sleep(0.01)
            enough = path.stat().st_size + synth.RATE * 2  # half a second
            while path.stat().st_size < enough:
                time.sleep(0.02)
        return np.fromfile(path, np.int16).reshape(-1, 2) / 32768

    return listen


@pytest.mark.parametrize("sound", ONE_OFFS)
def test_sounds_are_soft_and_start_and_end_without_a_click(sound):
    samples = sound(2)
    assert 0.05 < np.abs(samples).max() < 0.6
    assert abs(samples[0]) < 1e-3 and np.abs(samples[-50:]).max() < 1e-3
    power = np.abs(np.fft.rfft(samples)) ** 2
    assert power[np.fft.rfftfreq(len(samples), 1 / synth.RATE) > 5000].sum() < 0.01 * power.sum()


@pytest.mark.parametrize("sound", [water.hum, water.trickle])
def test_the_ambience_loops_without_a_seam(sound):
    samples = sound()
    assert np.abs(samples[0] - samples[-1]).max() <= np.abs(np.diff(samples, axis=0)).max()


def test_a_sound_comes_from_its_side_at_the_chosen_volume(heard):
    def plop(speaker):
        speaker.play(water.plop, 0, x=0)

    left, right = np.abs(heard(plop)).max(axis=0)
    assert left > 2 * right > 0.1
    assert np.abs(heard(plop, 0.5)).max() == pytest.approx(left / 4, rel=0.1)
    assert not heard(lambda speaker: speaker.loop(water.hum), 0).any()


@pytest.mark.parametrize(("name", "keys"), [("tank", ()), ("tank", ("s",)), ("littlefish", ())])
def test_a_click_is_heard_over_the_water(heard, name, keys):
    session = start(name)
    session.step(Inputs(keys=keys))

    def scene(speaker, clicks=()):
        speaker.set_volume(1, Balance(music=0))
        soundscape = load(session.config.scene.sound)(session.world, speaker)
        soundscape.observe(session.step(Inputs(clicks=clicks)))

    ambience = np.abs(heard(scene)).max()
    assert 0.02 < ambience < np.abs(heard(lambda speaker: scene(speaker, ((0.5, 0.5),)))).max()


def test_the_mixer_plays_the_music_as_it_was_made_and_each_kind_has_its_own_volume(heard):
    def everything(balance):
        def play(speaker):
            speaker.set_volume(1, balance)
            speaker.music(Sequencer(STYLE, 1)), speaker.play(water.plop, 0), speaker.loop(water.hum)
            while balance.music and not pygame.Channel(MUSIC_CHANNEL).get_queue():
                time.sleep(0.01)

        return heard(play)

    def sounding(samples):  # a busy computer may leave gaps
        return samples[np.abs(samples).max(axis=1) > 0.002][: CHUNK + 500]

    sequencer = Sequencer(STYLE, 1)
    made = (np.concatenate([sequencer.next_chunk() for _ in range(3)]) * 32767).astype(np.int16)
    music = sounding(everything(Balance(1, 0, 0)))
    assert len(music) > CHUNK / 2 and np.array_equal(music, sounding(made / 32768)[: len(music)])
    assert np.abs(everything(Balance(0, 1, 0))).max() == pytest.approx(
        0.7 * np.abs(water.plop(0)).max(), rel=0.05
    )
    assert 0.02 < np.abs(everything(Balance(0, 0, 1))).max() <= np.abs(water.hum()).max()
    assert not everything(Balance(0, 0, 0)).any()


def test_no_sound_device_means_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    with closing(Speaker()) as speaker:
        for sound in water.AMBIENCE:
            speaker.loop(sound)
        speaker.play(water.plop, 0)
        speaker.set_volume(0.5)
        assert not speaker.works and pygame.mixer.get_init() is None


def test_a_sound_that_is_slow_to_make_holds_nothing_up_and_is_heard(heard):
    def slow(speaker):
        made = threading.Event()
        speaker.play(lambda: made.wait() * water.plop(0))
        made.set()  # never reached if `play` waits for it

    assert np.abs(heard(slow)).max() > 0.05


def test_a_fault_in_a_sound_is_raised_in_the_window():
    with closing(Speaker()) as speaker, pytest.raises(ZeroDivisionError):
        speaker.play(lambda: 1 / 0)
        for _ in range(1000):
            time.sleep(0.01)
            speaker.raise_failure()


class Score:
    """Music that notes the threads that make it."""

    def __init__(self, make_chunk=lambda: np.zeros((CHUNK, 2))):
        self.make_chunk, self.threads, self.asked = make_chunk, [], threading.Event()

    def next_chunk(self):
        self.threads.append(threading.current_thread())
        self.asked.set()
        return self.make_chunk()


def test_one_thread_makes_the_music_of_scene_after_scene_even_after_a_fault():
    scores, made = [Score(), Score(lambda: 1 / 0), Score()], []
    with closing(Speaker()) as speaker:
        for score in scores:
            speaker.music(score)
            assert score.asked.wait(60)
            speaker.stop()
            made.append(len(score.threads))
            speaker.raise_failure()  # it went with its scene
    (thread,) = {it for score in scores for it in score.threads}
    assert [len(it.threads) for it in scores] == made and not thread.is_alive()


def test_a_fault_in_the_music_is_raised_in_the_window():
    score = Score(lambda: 1 / 0)
    with closing(Speaker()) as speaker, pytest.raises(ZeroDivisionError):
        for _ in range(1000):
            speaker.music(score)
            time.sleep(0.01)
            speaker.raise_failure()
    assert len(score.threads) == 1
