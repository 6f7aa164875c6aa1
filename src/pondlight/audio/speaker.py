"""Plays sounds, or with no sound device does nothing."""

from collections.abc import Callable, Hashable

import numpy as np
import pygame

from pondlight.audio.synth import RATE, Samples
from pondlight.core.suppress_stderr import suppress_stderr

CHANNELS = 24
MOST_ALIKE = 2  # copies of one sound at once; more would only be louder

Sound = Callable[..., Samples]
Cue = tuple[Sound, *tuple[float, ...]]  # a sound and its arguments
Key = tuple[Sound, tuple[Hashable, ...]]


class Speaker:
    def __init__(self, volume: float = 1.0) -> None:
        self._volume = volume
        self.trim = 1.0  # scales the sounds that are made from now on, as far as each has room
        self._sounds: dict[Key, pygame.Sound] = {}
        self._loops: dict[Key, pygame.Channel] = {}
        self._levels: dict[int, tuple[float, float]] = {}  # left and right, by channel
        self.open()

    def open(self) -> None:
        """Look for the sound device, also again after there was none."""
        try:
            with suppress_stderr():
                pygame.mixer.init(RATE, -16, 2, 1024, allowedchanges=0)
            pygame.mixer.set_num_channels(CHANNELS)
            self.works = True
        except pygame.error:
            self.works = False

    def set_volume(self, volume: float) -> None:
        """Set the level of everything, from 0 to 1, also of what is playing."""
        self._volume = volume
        for channel, levels in self._levels.items():
            self._level(pygame.Channel(channel), *levels)

    def play(self, sound: Sound, *arguments: Hashable, volume: float = 1, x: float = 0.5) -> None:
        """Play `sound(*arguments)` once, from `x` across the stage."""
        if self.works and self._volume:
            made = self._made((sound, arguments))
            if made.get_num_channels() < MOST_ALIKE and (channel := pygame.mixer.find_channel()):
                pan = 0.6 * (min(max(x, 0), 1) - 0.5)
                self._level(channel, volume * (0.7 - pan), volume * (0.7 + pan))
                channel.queue(made)  # `play` would start it at full volume

    def loop(self, sound: Sound, *arguments: Hashable, volume: float = 1) -> None:
        """Keep `sound(*arguments)` going. Call it again to change its volume."""
        key = sound, arguments
        if self.works and key not in self._loops:
            self._loops[key] = pygame.mixer.find_channel(force=True)
            self._loops[key].play(self._made(key), loops=-1)
        if self.works:
            self._level(self._loops[key], volume, volume)

    def stop(self) -> None:
        """Fall silent, and forget the sounds that were made."""
        if self.works:
            pygame.mixer.stop()
        self._sounds, self._loops, self._levels = {}, {}, {}

    def close(self) -> None:
        self.stop()
        pygame.mixer.quit()

    def _level(self, channel: pygame.Channel, left: float, right: float) -> None:
        self._levels[channel.id] = left, right
        gain = self._volume**2  # nearer to how loudness is heard
        channel.set_volume(min(left * gain, 1), min(right * gain, 1))

    def samples(self, key: Key) -> Samples:
        samples = key[0](*key[1])
        return samples * min(self.trim, 1 / max(float(np.abs(samples).max()), 1e-6))

    def _made(self, key: Key) -> pygame.Sound:
        if key not in self._sounds:
            samples = self.samples(key)
            stereo = samples if samples.ndim == 2 else np.column_stack([samples, samples])
            self._sounds[key] = pygame.Sound(
                (stereo.clip(-1, 1) * 32767).astype(np.int16).tobytes()
            )
        return self._sounds[key]
