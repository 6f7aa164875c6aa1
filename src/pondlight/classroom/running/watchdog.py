"""Ends the child when a turn of the pupil's code takes too long, and says where it was."""

import faulthandler
import math
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

PATIENCE = 0.7  # seconds of work, so that a busy computer is not the pupil's mistake
WAITING = 4.0  # times that by the clock, for code that waits and does no work
HELD = 1.3  # seconds for which one huge sum may keep this watch from running
TICK = 0.05


class Watchdog:
    """It works from outside the pupil's code, so that `except:` does not get round it."""

    def __init__(self, answers: TextIO) -> None:
        self._answers, self._turn = answers, threading.Lock()
        self._work_ends = self._wait_ends = math.inf
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self, turns: float = 1) -> Iterator[None]:
        with self._turn:
            self._work_ends = time.process_time() + turns * PATIENCE
            self._wait_ends = time.monotonic() + turns * PATIENCE * WAITING
            self._arm()
        try:
            yield
        finally:
            with self._turn:
                self._work_ends = self._wait_ends = math.inf
                faulthandler.cancel_dump_traceback_later()

    def _arm(self) -> None:
        """This one is in C, so it runs even then. It can misread a stack that is moving."""
        faulthandler.dump_traceback_later(HELD, exit=True, file=self._answers)

    def _watch(self) -> None:
        while not threading.Event().wait(TICK):
            if time.process_time() > self._work_ends or time.monotonic() > self._wait_ends:
                print("Timeout", file=self._answers, flush=True)
                faulthandler.dump_traceback(self._answers)
                os._exit(1)
            with self._turn:
                if self._work_ends < math.inf:
                    self._arm()
