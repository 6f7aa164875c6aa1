"""Keeps one of the mixer's channels fed with music, from a thread of its own.

The one thread serves scene after scene. glibc would give each new thread another heap, and keep
about 10 MB in each.
"""

import threading
from collections.abc import Callable

import pygame

LOOK_SECONDS = 0.03


class MusicPlayer:
    def __init__(self, channel: pygame.Channel) -> None:
        self.failure: Exception | None = None
        self._channel, self._closed = channel, False
        self._next_sound: Callable[[], pygame.Sound] | None = None
        self._turn = threading.Condition()  # held while a stretch is made
        self._thread = threading.Thread(target=self._feed, name="music", daemon=True)
        self._thread.start()

    @property
    def is_idle(self) -> bool:
        return not (self._next_sound or self.failure)

    def play(self, next_sound: Callable[[], pygame.Sound]) -> None:
        """`next_sound` makes the next short stretch. The mixer joins each to the last."""
        with self._turn:
            self._next_sound = next_sound
            self._turn.notify()

    def stop(self) -> None:
        """Queue nothing more once this returns."""
        self._next_sound = None  # first, or a thread that has fallen behind would never let go
        with self._turn:
            self.failure = None
            self._turn.notify()

    def close(self) -> None:
        self._closed = True
        self.stop()
        self._thread.join()

    def _feed(self) -> None:
        with self._turn:
            while not self._closed:
                self._turn.wait(self._top_up())

    def _top_up(self) -> float | None:
        """Return the seconds until the next look, or None if there is nothing to look for."""
        try:
            while next_sound := self._next_sound:
                if self._channel.get_queue():
                    return LOOK_SECONDS
                self._channel.queue(next_sound())  # `play` would reset its volume
        except Exception as error:
            self.failure, self._next_sound = error, None
        return None
