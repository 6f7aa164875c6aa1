"""A show's record of its visitors by the hour, and of the free disk by the day."""

import io
import math
import threading
import time
from datetime import date, datetime
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, NonNegativeInt

from pondlight.core.errors import UserError
from pondlight.core.file_writing import put_table
from pondlight.core.messages import _
from pondlight.core.saves import AutosaveStore, Format

STORE_SECONDS, DAYS_OF_DISK = 10.0, 15


def _checked_hour(hour: str) -> str:
    return f"{datetime.strptime(hour, '%Y-%m-%d %H'):%Y-%m-%d %H}"


Hour = Annotated[str, AfterValidator(_checked_hour)]


class Usage(BaseModel):
    visitors: dict[Hour, NonNegativeInt] = {}  # for each hour in which the show was open
    free_bytes: dict[date, NonNegativeInt] = {}  # as each of the last few days began


FORMAT = Format("usage", 1, Usage.model_validate)


class UsageLog:
    """What cannot be stored yet, as on a full disk, waits in memory. Any thread may read it."""

    def __init__(self, folder: Path) -> None:
        self._autosave, self._lock = AutosaveStore(folder, FORMAT), threading.Lock()
        self._usage = self._autosave.load() or Usage()
        self.problems, self.fault = self._autosave.problems, ""
        self._changed, self._stored_at = False, time.monotonic()

    def count(self, now: datetime, visitors: int) -> None:
        hour, counts = f"{now:%Y-%m-%d %H}", self._usage.visitors
        with self._lock:
            if hour not in counts:
                self._stored_at = -math.inf
            self._changed |= bool(visitors) or hour not in counts
            counts[hour] = counts.get(hour, 0) + visitors

    def note_free(self, today: date, free: int) -> dict[date, int]:
        """Return the last few days' figures, oldest first."""
        if today not in (known := self._usage.free_bytes):
            earlier = sorted(it for it in known.items() if it[0] < today)
            self._usage.free_bytes = dict([*earlier, (today, free)][-DAYS_OF_DISK:])
            self._changed = True
        return self._usage.free_bytes

    def on(self, day: date) -> dict[int, int]:
        """Return the visitors in each hour that was open."""
        counts = self._usage.visitors
        return {it: counts[key] for it in range(24) if (key := f"{day} {it:02}") in counts}

    def as_csv(self) -> str:
        with self._lock:
            rows = sorted(self._usage.visitors.items())
        table = [(date.fromisoformat(hour[:10]), int(hour[11:]), count) for hour, count in rows]
        put_table(text := io.StringIO(), [(_("Date"), _("Hour"), _("Visitors")), *table])
        return text.getvalue()

    def store(self, at_once: bool = False) -> None:
        if self._changed and (at_once or time.monotonic() - self._stored_at > STORE_SECONDS):
            self._stored_at = time.monotonic()
            try:
                self._autosave.store(self._usage.model_dump(mode="json"))
                self._changed, self.fault = False, ""
            except UserError:  # its own words name a new file each time
                self.fault = _("The count of visitors cannot be stored, and waits in memory.")
