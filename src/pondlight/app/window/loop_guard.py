"""Interrupts a user's own code that has gone on too long."""

import math
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.sketch.helper_files import is_users
from pondlight.sketch.user_threads import interrupt

TICK = 0.1  # seconds between looks


class Stuck(UserError):
    def __str__(self) -> str:
        return _("this has run for seconds without a break. Is it a loop that never ends?")


class LoopGuard:
    """Raises Stuck in the user's own code, so that an endless loop cannot freeze the window."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._deadline, self._patience, self._closed = math.inf, math.inf, threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        # Work, not the clock, so that a debugger's pause or a sleeping laptop does not count.
        self._deadline, self._patience = time.process_time() + seconds, seconds
        try:
            yield
        finally:
            self._deadline = self._patience = math.inf

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            # A loop that sleeps does no work. A download or a debugger waits in a library's code.
            if (frame := sys._current_frames().get(self._thread)) and is_users(frame):
                self._patience -= TICK
            del frame  # or it would keep a failed version's files open
            late = self._patience < 0 or time.process_time() > self._deadline
            if late and self._is_in_the_file():
                interrupt(self._thread, Stuck)
                self._closed.wait(0.5)

    def _is_in_the_file(self) -> bool:
        """Importing and compiling are slow once, and are left to finish."""
        frame = sys._current_frames().get(self._thread)
        while frame and not is_users(frame):
            if frame.f_globals.get("__name__", "").startswith(("numba", "importlib", "_frozen")):
                return False
            frame = frame.f_back
        return frame is not None
