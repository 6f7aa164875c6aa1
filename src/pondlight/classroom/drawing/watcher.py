"""Adds the scans that arrive in a folder or are dropped on a window, one at a time.

A scan is settled only when the cutter has said that it is done. After anything else it is tried
again, behind the other scans.
"""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from pondlight.classroom.drawing.arrivals import Arrival, Arrivals, was_taken
from pondlight.classroom.drawing.artist import artist
from pondlight.classroom.drawing.scan_files import settle, settled_versions, version_of
from pondlight.core import drawings
from pondlight.core.drawings.dropped import tickets
from pondlight.core.drawings.index import checksum, index_folder
from pondlight.core.errors import UserError
from pondlight.core.text import plain_text

CUTTER = [sys.executable, "-P", "-m", "pondlight.classroom.drawing.cutter"]
LOOK_SECONDS = 0.1
QUIET_SECONDS = 0.3  # for which a file must stay the same before it is read
HUNG_SECONDS = 120.0  # for one page, which takes about 2
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 300.0  # seconds before another try; it doubles each time
LOCKS = 256  # shared out among the scans


@dataclass
class Job:
    path: Path
    ticket: Path | None = None
    fresh: bool = True  # or it was waiting when the watch began
    arrived: int = 0
    version: int = 0
    due: float = 0.0
    failures: int = 0
    crashes: list[int] = field(default_factory=list)  # the page of each
    told: set[str] = field(default_factory=set)

    @property
    def rank(self) -> tuple[bool, bool, int, Path]:
        return self.failures > 0, not self.fresh, self.arrived, self.path


class Watcher:
    """The scans themselves are left as they are."""

    def __init__(self, folder: Path, say: Callable[[str], None], takes_drops: bool = False) -> None:
        self._folder, self._say = Path(os.path.realpath(folder)), say
        self._takes_drops = takes_drops
        self._jobs: dict[Path, Job] = {}
        self._settled: dict[Path, int] = {}  # those that a full disk could not note
        self._cutter: subprocess.Popen[str] | None = None
        self._stopped = threading.Event()

    def run(self) -> None:
        """Work until `stop` is called."""
        arrivals = Arrivals(self._folder, self._stopped)
        threading.Thread(target=self._index_names, daemon=True).start()
        try:
            while not self._stopped.is_set():
                self._gather(arrivals.found)
                now = time.monotonic()
                if due := [it for it in self._jobs.values() if it.due <= now]:
                    self._attempt(min(due, key=lambda it: it.rank))
                else:
                    self._stopped.wait(LOOK_SECONDS)
        finally:
            self.stop()
            arrivals.join()

    def stop(self) -> None:
        self._stopped.set()
        if cutter := self._cutter:
            cutter.kill()

    def _index_names(self) -> None:
        """Read an unindexed folder's names now, so that removing by name need not wait later."""
        with suppress(UserError):
            for _ in drawings.index_names():
                if self._stopped.wait(0.05):
                    return

    def _gather(self, found: queue.SimpleQueue[Arrival]) -> None:
        while not found.empty():
            new = found.get()
            job = self._jobs.get(new.path)
            if new.version not in (job and job.version, self._settled.get(new.path)):
                due = time.monotonic() + QUIET_SECONDS
                self._jobs[new.path] = Job(new.path, None, new.fresh, new.saved, new.version, due)
        for ticket, photo in tickets().items() if self._takes_drops else ():
            self._jobs.setdefault(ticket, Job(photo, ticket))

    def _attempt(self, job: Job) -> None:
        lock = index_folder() / "locks" / str(checksum(job.path) % LOCKS)
        try:
            with FileLock(lock, timeout=0):  # another window may be watching too
                finished = self._take_dropped(job, job.ticket) if job.ticket else self._take(job)
        except Timeout:
            job.due = time.monotonic() + FIRST_PAUSE
        except OSError as error:
            self._put_off(job, f"{self._label(job)} has to wait: {error.strerror}.")
        else:
            if finished:
                del self._jobs[job.ticket or job.path]

    def _take_dropped(self, job: Job, ticket: Path) -> bool:
        if ticket.exists() and not job.path.exists():
            self._tell(job, f"{self._label(job)} is no longer there. Drop it on the window again.")
        elif ticket.exists() and not self._cut(job):
            return False
        ticket.unlink(missing_ok=True)
        return True

    def _take(self, job: Job) -> bool:
        try:
            facts = job.path.stat()
        except FileNotFoundError:
            return True
        if job.version != (version := version_of(facts)):  # it is still being written
            job.version, job.due = version, time.monotonic() + QUIET_SECONDS
            return False
        [settled] = settled_versions([str(job.path)])
        if settled == version or not facts.st_size:
            return True
        if not was_taken(job.path):
            if not self._cut(job):
                return False
        elif job.fresh and settled is None and not job.failures:
            again = "To add it again, drop it on the window."
            self._tell(job, f"{self._label(job)} was taken before. {again}")
        if not settle({str(job.path): version}):  # if it has changed since, it is found again
            self._settled[job.path] = version
        return True

    def _cut(self, job: Job) -> bool:
        """Run the cutter, and return whether it dealt with every page."""
        request = {
            "path": str(job.path),
            "label": self._label(job),
            "name": artist(job.path),
            "name_is_guessed": True,
            "once": not job.ticket,
            "ticket": job.ticket.name if job.ticket else "",
            "last_pages": [page for page in job.crashes if job.crashes.count(page) > 1],
        }
        page, answer = 0, dict[str, Any]()
        with subprocess.Popen(
            CUTTER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as cutter:
            assert cutter.stdin and cutter.stdout
            self._cutter = cutter
            try:
                with suppress(OSError), cutter.stdin:
                    json.dump(request, cutter.stdin)
                while not self._stopped.is_set() and (line := _next_line(cutter)).endswith("\n"):
                    answer = json.loads(line) if line.startswith("{") else {}
                    page = answer.get("page", page)
                    if "news" in answer:
                        self._tell(job, answer["news"])
                    elif "done" in answer:
                        return True
            finally:
                cutter.kill()
        if "trouble" in answer:
            self._put_off(job, f"{self._label(job)} has to wait. {answer['trouble']}")
        elif not self._stopped.is_set():
            job.crashes.append(page)
            place = f", page {page}," if page else ""
            self._put_off(job, f"{self._label(job)}{place} could not be cut out.")
        return False

    def _put_off(self, job: Job, why: str) -> None:
        job.due = time.monotonic() + min(FIRST_PAUSE * 2 ** min(job.failures, 20), LONGEST_PAUSE)
        job.failures += 1
        self._tell(job, f"{why} It will be tried again.")

    def _tell(self, job: Job, words: str) -> None:
        if words not in job.told:
            job.told.add(words)
            self._say(plain_text(words))

    def _label(self, job: Job) -> str:
        return job.path.name if job.ticket else str(job.path.relative_to(self._folder))


def _next_line(cutter: "subprocess.Popen[str]") -> str:
    assert cutter.stdout
    timer = threading.Timer(HUNG_SECONDS, cutter.kill)
    timer.daemon = True
    timer.start()
    try:
        return str(cutter.stdout.readline())
    finally:
        timer.cancel()


def serve_window(folder: Path) -> None:
    """Watch for the window that started us, until it closes our standard input."""

    def stop_with_window() -> None:
        os.read(0, 1)
        watcher.stop()

    watcher = Watcher(folder, lambda words: print(words, flush=True), takes_drops=True)
    threading.Thread(target=stop_with_window, daemon=True).start()
    watcher.run()


if __name__ == "__main__":
    serve_window(Path(sys.argv[1]))
