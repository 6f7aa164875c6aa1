"""An exhibit's log. What cannot be written yet, as on a full disk, waits in memory."""

import logging
from collections import deque
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from pondlight.core.messages import _
from pondlight.core.text import plain_text

LOG_BYTES, OLD_LOGS = 1_000_000, 4
MOST_WAITING = 2000  # lines


class LogFile(logging.Handler):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._path = folder / "exhibit.log"
        self._waiting: deque[bytes] = deque(maxlen=MOST_WAITING)
        self.fault = ""  # why lines are waiting

    def emit(self, record: logging.LogRecord) -> None:
        self._waiting.append(f"{self.format(record)}\n".encode())
        self.flush()

    def flush(self) -> None:
        self.acquire()
        try:
            while self._waiting:
                self._write_one()
            self.fault = ""
        except OSError as error:
            self.fault = _("Cannot write {path}: {reason}.").format(
                path=self._path, reason=error.strerror
            )
        finally:
            self.release()

    def _write_one(self) -> None:
        line = self._waiting[0]
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if self._path.exists() and self._path.stat().st_size + len(line) > LOG_BYTES:
            self._rotate()
        with self._path.open("ab", buffering=0) as file:
            self._waiting[0] = line[file.write(line) :]
        if not self._waiting[0]:
            self._waiting.popleft()

    def _rotate(self) -> None:
        older = [self._path.with_suffix(f".log.{number}") for number in range(OLD_LOGS, 0, -1)]
        for target, source in pairwise([*older, self._path]):
            with suppress(OSError):  # there is none yet, or a viewer on Windows holds it
                source.replace(target)


class _PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return plain_text(super().format(record))


def open_log(file: LogFile) -> logging.Logger:
    """Return a log that goes to this file and to standard error."""
    log = logging.Logger("exhibit")
    for handler in file, logging.StreamHandler():
        handler.setFormatter(_PlainFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    return log
