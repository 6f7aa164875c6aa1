"""Finds the scans in a folder that have not been dealt with, however full the folder is.

The system reports a new file at once. Sweeps of the whole folder find the rest: those that came
while nothing was watching, and those on a network drive, which reports nothing.
"""

import hashlib
import os
import queue
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import watchfiles

from pondlight.classroom.drawing.scan_files import (
    MOST_BYTES,
    is_scan,
    scans_in,
    settle,
    settled_versions,
    version_of,
)
from pondlight.core import drawings

SWEEP_SECONDS = 1.0  # between sweeps, at least
REST = 50  # times as long as a sweep took, so that sweeping takes 2% of a core at most
BATCH = 500


@dataclass(frozen=True)
class Arrival:
    path: Path
    version: int
    changed: int  # nanoseconds
    fresh: bool  # or it was waiting when the watch began


def was_taken(path: Path) -> bool:
    if path.stat().st_size > MOST_BYTES:
        return False
    with path.open("rb") as file:
        return drawings.is_taken(hashlib.file_digest(file, "sha256").hexdigest())


class Arrivals:
    """Puts them into `found`, from threads. One file may be put there more than once."""

    def __init__(self, folder: Path, stopped: threading.Event) -> None:
        self.found: queue.SimpleQueue[Arrival] = queue.SimpleQueue()
        self._folder, self._stopped = folder, stopped
        self._listening = threading.Event()
        self._threads = [threading.Thread(target=it) for it in (self._listen, self._sweep)]
        for thread in self._threads:
            thread.start()

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def _listen(self) -> None:
        while not self._stopped.is_set():
            # The folder may be missing, or the system out of watches. Sweeps work regardless.
            with suppress(OSError, RuntimeError):
                for changes in watchfiles.watch(
                    self._folder,
                    watch_filter=None,
                    debounce=200,
                    stop_event=self._stopped,
                    rust_timeout=100,
                    yield_on_timeout=True,
                    force_polling=False,
                    ignore_permission_denied=True,
                ):
                    self._listening.set()
                    for change, name in changes:
                        self._notice(Path(name), change is watchfiles.Change.added)
                    if not self._folder.is_dir():
                        break
            self._listening.set()
            self._stopped.wait(SWEEP_SECONDS)

    def _notice(self, path: Path, added: bool) -> None:
        with suppress(OSError, ValueError):
            # A folder that is moved in is reported alone, without the files in it.
            inside = scans_in(str(path)) if added and path.is_dir() else [(str(path), path.stat())]
            for name, facts in inside:
                if is_scan(Path(name).relative_to(self._folder)) and Path(name).is_file():
                    self._put(name, facts, fresh=True)

    def _sweep(self) -> None:
        self._listening.wait()  # or a file could arrive between the sweep and the first report
        fresh = False
        while not self._stopped.is_set():
            started = time.monotonic()
            unsettled = self._unsettled()
            took = time.monotonic() - started
            self._sift(unsettled, fresh)
            fresh = True
            self._stopped.wait(max(SWEEP_SECONDS, REST * took))

    def _unsettled(self) -> list[tuple[str, os.stat_result]]:
        scans, found = scans_in(str(self._folder)), []
        while not self._stopped.is_set() and (batch := dict(islice(scans, BATCH))):
            for (name, facts), settled in zip(batch.items(), settled_versions(batch), strict=True):
                if facts.st_size and settled != version_of(facts):
                    found.append((name, facts))
        return found

    def _sift(self, unsettled: list[tuple[str, os.stat_result]], fresh: bool) -> None:
        """Settle old files that were taken under another name or before there was an index."""
        unsettled.sort(key=lambda it: max(it[1].st_mtime_ns, it[1].st_ctime_ns), reverse=True)
        taken = {}
        for name, facts in unsettled:  # the newest first, as the likeliest to be new
            if self._stopped.is_set():
                break
            with suppress(OSError):
                if not fresh and was_taken(Path(name)):
                    taken[name] = version_of(facts)
            if name not in taken:
                self._put(name, facts, fresh)
            if len(taken) == BATCH:
                settle(taken)
                taken = {}
        if taken:
            settle(taken)

    def _put(self, name: str, facts: os.stat_result, fresh: bool) -> None:
        self.found.put(Arrival(Path(name), version_of(facts), facts.st_mtime_ns, fresh))
