"""The phones that may use the staff's page.

The code that pairs one is shown on the public wall. So it works once, and only while it shows.
"""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from pondlight.core.drawings import clean_name
from pondlight.core.errors import UserError
from pondlight.core.file_writing import writing
from pondlight.core.messages import _
from pondlight.core.saves import Format
from pondlight.web.server import hashed, is_same_secret

LETTERS, CODE_LENGTH = "ACDEFHJKMNPRTUVWXY", 8  # none looks like another


class StaffPhone(BaseModel):
    number: int
    paired: str  # as in "2030-01-07 10:31"
    owner: str = ""


FORMAT = Format("staff-phone", 1, StaffPhone.model_validate)


class Pairing:
    """Each phone has a file, named by its key's hash, so that a full disk can still unpair it."""

    def __init__(self, folder: Path, log: Callable[[str], None] = lambda line: None) -> None:
        self._folder, self._log, self._lock = folder, log, threading.Lock()
        self._phones: dict[str, StaffPhone] = {}
        self._stored: dict[str, StaffPhone] = {}
        self.code = self.fault = ""
        self.store()

    @property
    def phones(self) -> tuple[tuple[int, str, str], ...]:
        with self._lock:
            return tuple(sorted((it.number, it.paired, it.owner) for it in self._phones.values()))

    def offer(self, wanted: bool) -> None:
        self.code = "".join(secrets.choice(LETTERS) for _letter in range(CODE_LENGTH * wanted))

    def pair(self, code: str) -> str | None:
        """Return the phone's own key, if the code is right."""
        with self._lock:
            if not is_same_secret("".join(filter(str.isalpha, code)).upper(), self.code):
                return None
            self.code, key = "", secrets.token_urlsafe(24)
            number = max((it.number for it in self._phones.values()), default=0) + 1
            paired = f"{datetime.today():%Y-%m-%d %H:%M}"
            self._phones[hashed(key)] = StaffPhone(number=number, paired=paired)
        self._log(_("Staff phone {number} was paired.").format(number=number))
        self.store()
        return key

    def number_of(self, key: str) -> int | None:
        phone = self._phones.get(hashed(key))
        return phone.number if phone else None

    def name(self, number: int, owner: str) -> None:
        with self._lock:
            for name, phone in self._phones.items():
                if phone.number == number:
                    self._phones[name] = phone.model_copy(update={"owner": clean_name(owner)})
        self.store()

    def unpair(self, number: int) -> None:
        with self._lock:
            self._phones = {name: it for name, it in self._phones.items() if it.number != number}
        self._log(_("Staff phone {number} was unpaired.").format(number=number))
        self.store()

    def store(self) -> None:
        """Write what has changed, and read what another show has. Call it from time to time."""
        with self._lock:
            try:
                for name in self._stored.keys() - self._phones.keys():
                    with writing(path := self._folder / f"{name}.json"):
                        path.unlink(missing_ok=True)
                    del self._stored[name]
                for name, phone in self._phones.items():
                    if phone != self._stored.get(name):
                        with writing(self._folder):
                            self._folder.mkdir(parents=True, exist_ok=True)
                        FORMAT.write(self._folder / f"{name}.json", phone.model_dump(), False)
                        self._stored[name] = phone
            except UserError:
                self.fault = _("The list of the staff's phones cannot be stored yet.")
            else:
                self._stored = self._read()
                self._phones, self.fault = dict(self._stored), ""

    def _read(self) -> dict[str, StaffPhone]:
        phones = {}
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                with suppress(UserError):
                    phones[path.stem] = FORMAT.read(path)
        return phones
