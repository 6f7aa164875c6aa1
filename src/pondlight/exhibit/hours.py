"""Opening hours, by this machine's own clock."""

import re
from collections.abc import Mapping
from datetime import datetime

from pondlight.core.errors import UserError
from pondlight.core.messages import _

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
GROUPS = ("daily", "weekdays", "weekends")
DAY = 24 * 60
TIME = r"(\d{1,2})(?:[:.](\d\d))?\s*(am|pm)?"
SPAN = re.compile(rf"{TIME}\s*(?:[-\u2013\u2014]|to)\s*{TIME}")

Spans = list[tuple[int, int]]  # minutes from midnight; the end may be on the next day


class Hours:
    """A date counts before its day of the week, and that before a group. Any other is closed."""

    def __init__(self, table: Mapping[str, object]) -> None:
        self._always = not table
        self._spans = {_day(key): _spans(key, text) for key, text in table.items()}
        if table and "daily" not in table and not any(self._spans.values()):
            raise UserError(
                _('[hours] never opens. Add the other days, as in daily = "10:00-17:00".')
            )

    def is_open(self, now: datetime) -> bool:
        minute, today = now.hour * 60 + now.minute, now.toordinal()
        return self._always or any(
            start <= minute + ago * DAY < end
            for ago in (0, 1)
            for start, end in self._on(datetime.fromordinal(today - ago))
        )

    def _on(self, day: datetime) -> Spans:
        keys = f"{day:%Y_%m_%d}", DAYS[day.weekday()], GROUPS[1 + (day.weekday() > 4)], "daily"
        return next((self._spans[key] for key in keys if key in self._spans), [])


def _day(key: str) -> str:
    if key in (*DAYS, *GROUPS):
        return key
    try:
        return f"{datetime.strptime(key, '%Y_%m_%d'):%Y_%m_%d}"
    except ValueError:
        hint = (
            _("Write it as 2030-12-25.")
            if key[:1].isdigit()
            else _("Choose from: {names}.").format(names=", ".join((*GROUPS, *DAYS)))
        )
        raise UserError(
            _('[hours] has no day "{key}". {hint}').format(key=key.replace("_", "-"), hint=hint)
        ) from None


def _spans(key: str, text: object) -> Spans:
    if str(text).strip().lower() == "closed":
        return []
    spans, day = [], key.replace("_", "-")
    for part in str(text).lower().split(","):
        found = SPAN.fullmatch(part.strip())
        start, end = (_minutes(*found.groups()[n : n + 3]) for n in (0, 3)) if found else (-1, -1)
        if not found or min(start, end) < 0 or start in (end, DAY):
            raise UserError(
                _(
                    'The hours of {day} must be like "10:00-17:30" or "closed", not "{text}".'
                ).format(day=day, text=text)
            )
        # Is "10-5" until five in the morning, or "1-5pm" from one in the night?
        named = bool(found[3]), bool(found[6])
        if named[0] != named[1] or (
            end < start < 13 * 60 and not any(named) and found[4][0] != "0"
        ):
            raise UserError(
                _('The hours of {day}, "{text}", are unclear. Use the 24-hour clock.').format(
                    day=day, text=text
                )
            )
        spans.append((start, end + DAY * (end < start)))
    return spans


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    """Return -1 for a time that no clock shows."""
    hours, minutes = int(hour), int(minute or 0)
    if minutes > 59 or hours * 60 + minutes > DAY or (half and not 1 <= hours <= 12):
        return -1
    return (hours % 12 + 12 * (half == "pm") if half else hours) * 60 + minutes
