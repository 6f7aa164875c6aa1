"""WASI has no time zones, so without this a pupil's clock would tell the time in Greenwich."""

import datetime
import time
from typing import Any, Self


def set_offset(seconds: float) -> None:
    """`seconds` is how far local time is ahead of UTC."""
    strftime, asctime = time.strftime, time.asctime

    def localtime(when: float | None = None) -> time.struct_time:
        return time.gmtime((time.time() if when is None else when) + seconds)

    class LocalDatetime(datetime.datetime):
        @classmethod
        def now(cls, tz: Any = None) -> Self:
            return cls.fromtimestamp(time.time() + (0 if tz else seconds), tz)

        @classmethod
        def today(cls) -> Self:
            return cls.now()

    class LocalDate(datetime.date):
        @classmethod
        def today(cls) -> Self:
            return cls(*localtime()[:3])

    vars(datetime).update(datetime=LocalDatetime, date=LocalDate)
    vars(time).update(
        localtime=localtime,
        strftime=lambda form, when=None: strftime(form, when or localtime()),
        asctime=lambda when=None: asctime(when or localtime()),
        ctime=lambda when=None: asctime(localtime(when)),
    )
