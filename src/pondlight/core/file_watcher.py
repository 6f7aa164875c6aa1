"""Notices when files are saved, through the system's own notifications."""

import atexit
import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SETTLE_MS = 40  # of quiet before a change is reported, since editors empty a file as they save it
LONGEST_BURST_MS, TIMEOUT_MS = 400, 200


def changes(
    folder: Path, stop: threading.Event, recursive: bool = False
) -> Iterator[dict[Path, bool]]:
    """Yield the paths that changed and whether each is new, or none if a moment passes quietly.

    It raises OSError or RuntimeError if the folder cannot be watched. A network folder may report
    nothing, and watchfiles' own polling would list all of a huge one several times a second.
    """
    import watchfiles

    for changed in watchfiles.watch(
        folder,
        watch_filter=None,
        debounce=LONGEST_BURST_MS,
        step=SETTLE_MS,
        stop_event=stop,
        rust_timeout=TIMEOUT_MS,
        yield_on_timeout=True,
        force_polling=False,
        ignore_permission_denied=True,
        recursive=recursive,
        raise_interrupt=False,
    ):
        added = {name for change, name in changed if change is watchfiles.Change.added}
        yield {Path(name): name in added for _, name in changed}


class FileWatcher:
    """Watches one file, which an editor may replace, or take away for a moment."""

    def __init__(self, path: Path) -> None:
        self.path, self._stamp = path, _stamp(path)
        self._changed, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        atexit.register(self.close)  # Python cannot shut down while the thread is in Rust

    def changed(self) -> bool:
        """Return whether it has been saved, made or removed since this last said so."""
        if changed := self._changed.is_set():
            self._changed.clear()
        return changed

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        atexit.unregister(self.close)

    def _watch(self) -> None:
        while not self._stop.is_set():
            real = Path(os.path.realpath(self.path))
            with suppress(OSError, RuntimeError):  # the folder has gone, or cannot be watched
                for changed in changes(real.parent, self._stop):
                    self._look(notified=real in changed)
            self._stop.wait(TIMEOUT_MS / 1000)
            self._look(notified=False)

    def _look(self, notified: bool) -> None:
        """A network folder sends no notifications, so the file's own date and size count too."""
        before, self._stamp = self._stamp, _stamp(self.path)
        if notified or self._stamp != before:
            self._changed.set()


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
