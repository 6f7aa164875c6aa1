"""Deletes visitors' drawings and scans once they are older than the show's file allows."""

import logging
import threading
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from pondlight.core import drawings
from pondlight.core.drawings import visitors, waiting
from pondlight.core.errors import UserError
from pondlight.core.file_writing import writing
from pondlight.core.messages import _
from pondlight.drawing.arrivals import taken_digest
from pondlight.drawing.scan_files import scans_in
from pondlight.exhibit.desk.settings import DeskSettings

LOOK_SECONDS, RETRY_SECONDS = 1.0, 60.0


class Retention:
    """Works in a thread, once a day. It first waits `delay` seconds."""

    def __init__(self, settings: DeskSettings, log: logging.Logger, delay: float) -> None:
        self._settings, self._log = settings, log
        self._stopped, self.fault = threading.Event(), ""
        self._thread = threading.Thread(target=self._run, args=(delay,), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopped.set()

    def _run(self, pause: float) -> None:
        done_on = None
        while not self._stopped.wait(pause):
            pause, today = LOOK_SECONDS, datetime.today().date()
            try:
                if today != done_on:
                    self._delete_expired(today)
                done_on, self.fault = today, ""
            except UserError as error:
                words = _("Old drawings could not be deleted. {why}")
                pause, self.fault = RETRY_SECONDS, words.format(why=error)

    def _delete_expired(self, today: date) -> None:
        settings = self._settings
        if settings.keep_days:
            oldest = today - timedelta(settings.keep_days)
            if count := self._until_stopped(expire_drawings(oldest)):
                self._log.info(_("Old drawings deleted: {count}").format(count=count))
        if settings.scanner and settings.keep_scans_days:
            oldest = today - timedelta(settings.keep_scans_days)
            if count := self._until_stopped(expire_scans(settings.scanner, oldest)):
                self._log.info(_("Old scans deleted: {count}").format(count=count))

    def _until_stopped(self, deleting: Iterator[None]) -> int:
        count = 0
        for _one in deleting:
            count += 1
            if self._stopped.is_set():
                break
        return count


def expire_drawings(oldest_kept: date) -> Iterator[None]:
    """Yield after deleting each. Those that a family, a class or a command added all stay."""
    for name in waiting.names():
        if visitors.arrival_day(name) < oldest_kept:
            waiting.discard(name)
            yield
    for day in visitors.days_before(oldest_kept):
        with writing(day):
            for mark in list(day.iterdir()):
                if mark.name.isdecimal() and drawings.path_of(int(mark.name)).exists():
                    drawings.remove(int(mark.name))
                    yield
                mark.unlink()
            day.rmdir()


def expire_scans(folder: Path, oldest_kept: date) -> Iterator[None]:
    """Yield after deleting each. Only a file that has given a fish is deleted."""
    limit = datetime.combine(oldest_kept, datetime.min.time()).timestamp()
    for name, facts in scans_in(str(folder)):
        taken = None
        with suppress(OSError):  # a scanner's own clock may be years behind, so ctime counts too
            taken = max(facts.st_mtime, facts.st_ctime) < limit and taken_digest(Path(name))
        if taken:
            with writing(Path(name)):
                Path(name).unlink(missing_ok=True)
            yield
