"""Plays sounds, or with no sound device does nothing.

Making a sound can take many frames' time, so a thread does it, and the first play is that late.
"""

import ctypes
import threading
import weakref
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from pondlight.audio.balance import Balance
from pondlight.audio.music_player import MusicPlayer
from pondlight.audio.sequencer import Sequencer
from pondlight.audio.synth import RATE, Samples
from pondlight.core.suppress_stderr import suppress_stderr

CHANNELS, MUSIC_CHANNEL = 25, 0
MOST_ALIKE = 2  # copies of one sound at once; more would only be louder

Sound = Callable[..., Samples]
Cue = tuple[Sound, *tuple[float, ...]]  # a sound and its arguments
Key = tuple[Sound, tuple[Hashable, ...]]

# Long loops that several scenes share, such as the water's. These are kept from scene to scene.
KEPT: set[Sound] = set()


class Speaker:
    def __init__(self, volume: float = 1.0) -> None:
        self._volume, self._balance = volume, Balance()
        self._music: MusicPlayer | None = None
        self.trim = 1.0  # scales the sounds that are made from now on, as far as each has room
        self._sounds: dict[Key, pygame.Sound] = {}
        self._loops: dict[Key, pygame.Channel] = {}
        self._levels: dict[int, tuple[float, float, str]] = {}  # each channel's ears and kind
        self._wanted: dict[Key, Callable[[pygame.Sound], None]] = {}  # what to do once it is made
        self._maker, self._lock = ThreadPoolExecutor(2, "sound"), threading.RLock()
        self._failure: Exception | None = None
        self.open()
        # An error may end pygame with no `close`, and the music's thread would then crash Python.
        stop = weakref.WeakMethod(self._close_music)
        pygame.register_quit(lambda: (method := stop()) and method())

    def open(self) -> None:
        """Look for the sound device, also again after there was none."""
        try:
            with suppress_stderr():
                pygame.mixer.init(RATE, -16, 2, 1024, allowedchanges=0)
            pygame.mixer.set_num_channels(CHANNELS)
            self.works = True
        except pygame.error:
            self.works = False
            # SDL would unload ALSA, and lose 100 kB of its settings at each look. So keep it
            # loaded, and have it forget them, since a card may be plugged in by the next.
            with suppress(OSError):
                ctypes.CDLL("libasound.so.2").snd_config_update_free_global()

    def set_volume(self, volume: float, balance: Balance | None = None) -> None:
        """Set the level of everything, from 0 to 1, also of what is playing."""
        self._volume, self._balance = volume, balance or self._balance
        with self._lock:
            for channel, levels in self._levels.items():
                self._level(pygame.Channel(channel), *levels)

    def play(self, sound: Sound, *arguments: Hashable, volume: float = 1, x: float = 0.5) -> None:
        """Play `sound(*arguments)` once, from `x` across the stage."""
        if self.works and self._volume:
            self._when_made((sound, arguments), partial(self._play, volume, x))

    def loop(self, sound: Sound, *arguments: Hashable, volume: float = 1) -> None:
        """Keep `sound(*arguments)` going. Call it again to change its volume."""
        if self.works:
            self._when_made(key := (sound, arguments), partial(self._loop, key, volume))

    def music(self, sequencer: Sequencer, volume: float = 1) -> None:
        """Keep the scene's music going. Call it again to change its volume."""
        if self.works:
            with self._lock:
                self._level(channel := pygame.Channel(MUSIC_CHANNEL), volume, volume, "music")
            self._music = self._music or MusicPlayer(channel)
            if self._music.is_idle and self._volume * self._balance.music:
                self._music.play(
                    lambda: pygame.Sound(_for_the_mixer(self.trim * sequencer.next_chunk()))
                )

    def raise_failure(self) -> None:
        """Raise what a sound's function raised, as one in a user's own scene may."""
        failure, self._failure = self._failure or (self._music and self._music.failure), None
        if failure:
            raise failure

    def stop(self) -> None:
        """Fall silent, and forget the sounds that were made."""
        if self._music:
            self._music.stop()
        with self._lock:
            if self.works:
                pygame.mixer.stop()
            self._sounds, self._loops, self._levels, self._wanted = {}, {}, {}, {}
            self._failure = None

    def close(self) -> None:
        self._close_music()
        self.stop()
        self._maker.shutdown(cancel_futures=True)
        pygame.mixer.quit()

    def _close_music(self) -> None:
        if self._music:
            self._music.close()
        self._music = None

    def _play(self, volume: float, x: float, made: pygame.Sound) -> None:
        if made.get_num_channels() < MOST_ALIKE and (channel := _free_channel()):
            pan = 0.6 * (min(max(x, 0), 1) - 0.5)
            self._level(channel, volume * (0.7 - pan), volume * (0.7 + pan), "effects")
            channel.queue(made)  # `play` would start it at full volume

    def _loop(self, key: Key, volume: float, made: pygame.Sound) -> None:
        if key not in self._loops:
            taken = {it.id for it in self._loops.values()} | {MUSIC_CHANNEL}
            spare = max({*range(CHANNELS)} - taken, default=CHANNELS - 1)
            self._loops[key] = _free_channel() or pygame.Channel(spare)
            self._loops[key].play(made, loops=-1)
        self._level(self._loops[key], volume, volume, "ambience")

    def _level(self, channel: pygame.Channel, left: float, right: float, kind: str) -> None:
        self._levels[channel.id] = left, right, kind
        gain = (self._volume * getattr(self._balance, kind)) ** 2  # nearer to how loudness is heard
        channel.set_volume(min(left * gain, 1), min(right * gain, 1))

    def samples(self, key: Key) -> Samples:
        return _trimmed(key, self.trim)

    def _when_made(self, key: Key, use: Callable[[pygame.Sound], None]) -> None:
        with self._lock:
            if key in self._sounds:
                use(self._sounds[key])
                return
            if key not in self._wanted:
                self._maker.submit(self._make, key, self._wanted)
            self._wanted[key] = use

    def _make(self, key: Key, wanted: object) -> None:
        """`wanted` is replaced when the scene ends, and its sounds are then dropped."""
        try:
            made = pygame.Sound((_kept_data if key[0] in KEPT else _data)(key, self.trim))
            with self._lock:
                if wanted is self._wanted:
                    self._sounds[key] = made
                    self._wanted.pop(key)(self._sounds[key])
        except Exception as error:
            if wanted is self._wanted:
                self._failure = error


def _free_channel() -> pygame.Channel | None:
    others = (pygame.Channel(it) for it in range(CHANNELS) if it != MUSIC_CHANNEL)
    return next((it for it in others if not it.get_busy()), None)


def _trimmed(key: Key, trim: float) -> Samples:
    samples = key[0](*key[1])
    return samples * min(trim, 1 / max(float(np.abs(samples).max()), 1e-6))


def _data(key: Key, trim: float) -> bytes:
    return _for_the_mixer(_trimmed(key, trim))


def _for_the_mixer(samples: NDArray[np.floating[Any]]) -> bytes:
    stereo = samples if samples.ndim == 2 else np.column_stack([samples, samples])
    return np.asarray(stereo.clip(-1, 1) * 32767, np.int16).tobytes()


_kept_data = lru_cache(maxsize=8)(_data)  # about 4 MB each
