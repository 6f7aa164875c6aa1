"""Adds the scans that arrive in a folder or are dropped on a window, one at a time.

A scan is settled only when the cutter has said that it is done. After anything else it is tried
again, behind the other scans.
"""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from pondlight.classroom.drawing.arrivals import Arrival, Arrivals, was_taken
from pondlight.classroom.drawing.artist import artist
from pondlight.classroom.drawing.scan_files import settle, settled_versions, version_of
from pondlight.core import child_process, drawings
from pondlight.core.child_process import ChildCrashed, ChildProcess, Link
from pondlight.core.drawings.dropped import tickets
from pondlight.core.drawings.index import checksum, index_folder
from pondlight.core.errors import UserError
from pondlight.core.text import plain_text

CUTTER: child_process.Job = "pondlight.classroom.drawing.cutter:cut"
LOOK_SECONDS = 0.1
QUIET_SECONDS = 0.3  # for which a file must stay the same before it is read
HUNG_SECONDS = 120.0  # for one page, which takes about 2
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 300.0  # seconds before another try; it doubles each time
LOCKS = 256  # shared out among the scans


@dataclass
class PendingScan:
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


class ScanWatcher:
    """The scans themselves are left as they are."""

    def __init__(self, folder: Path, say: Callable[[str], None], takes_drops: bool = False) -> None:
        self._folder, self._say = Path(os.path.realpath(folder)), say
        self._takes_drops = takes_drops
        self._pending: dict[Path, PendingScan] = {}
        self._settled: dict[Path, int] = {}  # those that a full disk could not note
        self._cutter: ChildProcess | None = None
        self._stopped = threading.Event()

    def run(self) -> None:
        """Work until `stop` is called."""
        arrivals = Arrivals(self._folder, self._stopped)
        threading.Thread(target=self._index_names, daemon=True).start()
        try:
            while not self._stopped.is_set():
                self._gather(arrivals.found)
                now = time.monotonic()
                if due := [it for it in self._pending.values() if it.due <= now]:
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
            scan = self._pending.get(new.path)
            if new.version not in (scan and scan.version, self._settled.get(new.path)):
                due = time.monotonic() + QUIET_SECONDS
                self._pending[new.path] = PendingScan(
                    new.path, None, new.fresh, new.saved, new.version, due
                )
        for ticket, photo in tickets().items() if self._takes_drops else ():
            self._pending.setdefault(ticket, PendingScan(photo, ticket))

    def _attempt(self, scan: PendingScan) -> None:
        lock = index_folder() / "locks" / str(checksum(scan.path) % LOCKS)
        try:
            with FileLock(lock, timeout=0):  # another window may be watching too
                finished = (
                    self._take_dropped(scan, scan.ticket) if scan.ticket else self._take(scan)
                )
        except Timeout:
            scan.due = time.monotonic() + FIRST_PAUSE
        except OSError as error:
            self._put_off(scan, f"{self._label(scan)} has to wait: {error.strerror}.")
        else:
            if finished:
                del self._pending[scan.ticket or scan.path]

    def _take_dropped(self, scan: PendingScan, ticket: Path) -> bool:
        if ticket.exists() and not scan.path.exists():
            self._tell(
                scan, f"{self._label(scan)} is no longer there. Drop it on the window again."
            )
        elif ticket.exists() and not self._cut(scan):
            return False
        ticket.unlink(missing_ok=True)
        return True

    def _take(self, scan: PendingScan) -> bool:
        try:
            facts = scan.path.stat()
        except FileNotFoundError:
            return True
        if scan.version != (version := version_of(facts)):  # it is still being written
            scan.version, scan.due = version, time.monotonic() + QUIET_SECONDS
            return False
        [settled] = settled_versions([str(scan.path)])
        if settled == version or not facts.st_size:
            return True
        if not was_taken(scan.path):
            if not self._cut(scan):
                return False
        elif scan.fresh and settled is None and not scan.failures:
            again = "To add it again, drop it on the window."
            self._tell(scan, f"{self._label(scan)} was taken before. {again}")
        if not settle({str(scan.path): version}):  # if it has changed since, it is found again
            self._settled[scan.path] = version
        return True

    def _cut(self, scan: PendingScan) -> bool:
        """Run the cutter, and return whether it dealt with every page."""
        request = {
            "path": scan.path,
            "label": self._label(scan),
            "name": artist(scan.path),
            "name_is_guessed": True,
            "once": not scan.ticket,
            "ticket": scan.ticket.name if scan.ticket else "",
            "last_pages": [page for page in scan.crashes if scan.crashes.count(page) > 1],
        }
        page = 0
        with closing(ChildProcess(CUTTER, request)) as cutter, suppress(ChildCrashed):
            self._cutter = cutter
            try:
                while not self._stopped.is_set() and cutter.ready(HUNG_SECONDS):
                    match cutter.receive():
                        case int(page):
                            pass
                        case str(news):
                            self._tell(scan, news)
                        case None:
                            return True
            except UserError as trouble:
                self._put_off(scan, f"{self._label(scan)} has to wait. {trouble}")
                return False
        if not self._stopped.is_set():
            scan.crashes.append(page)
            place = f", page {page}," if page else ""
            self._put_off(scan, f"{self._label(scan)}{place} could not be cut out.")
        return False

    def _put_off(self, scan: PendingScan, why: str) -> None:
        scan.due = time.monotonic() + min(FIRST_PAUSE * 2 ** min(scan.failures, 20), LONGEST_PAUSE)
        scan.failures += 1
        self._tell(scan, f"{why} It will be tried again.")

    def _tell(self, scan: PendingScan, words: str) -> None:
        if words not in scan.told:
            scan.told.add(words)
            self._say(plain_text(words))

    def _label(self, scan: PendingScan) -> str:
        return scan.path.name if scan.ticket else str(scan.path.relative_to(self._folder))


def serve_window(link: Link, folder: Path) -> None:
    """Watch for a window, in its child process, and send it the news."""
    ScanWatcher(folder, link.send, takes_drops=True).run()
