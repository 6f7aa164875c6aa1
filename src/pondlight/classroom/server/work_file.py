"""A pupil's file for one lesson, with its earlier versions."""

import zlib
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from pondlight.classroom.sandbox.mistake import MOST_BYTES, decode
from pondlight.classroom.simple.errors import PupilError
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.files import reading
from pondlight.core.messages import _

VERSIONS = ".versions"  # hidden, so that marking takes the same file as the page
STAMP = "%Y-%m-%d %H.%M.%S"
MOST_VERSIONS, KEEP_EVERY = 100, timedelta(minutes=1)
BIG_CUT = 25  # letters; losing more than this at once is worth a version of its own


class WorkFile:
    """Its methods wait for the disk."""

    def __init__(self, path: Path) -> None:
        self.path, self._versions = path, path.parent / VERSIONS / path.stem
        self._written: str | None = None

    def read(self) -> str:
        with reading(self.path), self.path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        try:
            return decode(content)
        except PupilError as error:
            raise UserError(f"{self.path.name}: {error}") from None

    def save(self, text: str, based_on: Collection[int]) -> bool:
        """Return False, and keep the text as a version, if the file has changed in another place.

        `based_on` has the checksums of the texts that the typist has had in front of them.
        """
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if len(text.encode()) > MOST_BYTES:
            words = _("This is over {most} kB, which is too long to save. Undo your last change.")
            raise UserError(words.format(most=MOST_BYTES // 1000))
        old = self.read() if self.path.exists() else None
        if old is not None and old != text:
            if checksum(old) not in based_on:
                self._keep(text)
                return False
            if old != self._written or _lost(old, text) > BIG_CUT or self._is_due():
                self._keep(old)
        if old != text:
            with writing(self.path):
                self.path.parent.mkdir(exist_ok=True)
            write_text(self.path, text, keep_spare=False)
        self._written = text
        return True

    def versions(self) -> dict[datetime, Path]:
        """Oldest first."""
        found = {}
        for path in sorted(self._versions.glob("*.py")):
            with suppress(ValueError):
                found[datetime.strptime(path.stem, STAMP)] = path
        return found

    def _is_due(self) -> bool:
        return abs(datetime.now() - max(self.versions(), default=datetime.min)) > KEEP_EVERY

    def _keep(self, text: str) -> None:
        versions, when = self.versions(), datetime.now().replace(microsecond=0)
        with suppress(UserError):
            if versions and WorkFile(versions[max(versions)]).read() == text:
                return
        while when in versions:
            when += timedelta(seconds=1)
        with writing(self._versions):
            self._versions.mkdir(parents=True, exist_ok=True)
        write_text(self._versions / f"{when:{STAMP}}.py", text, keep_spare=False)
        if len(times := list(versions)) >= MOST_VERSIONS:
            # The one to go is the closest to its neighbours, and never among the newest ten.
            middle = min(range(1, len(times) - 10), key=lambda at: times[at + 1] - times[at - 1])
            with suppress(OSError):
                versions[times[middle]].unlink()


def checksum(text: str) -> int:
    """As saving.js works it out."""
    return zlib.crc32(text.encode())


def _lost(old: str, new: str) -> int:
    """Return how many letters of the old text lie in the stretch that has changed."""
    shortest = min(len(old), len(new))
    start = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    end = next((at for at in range(shortest - start) if old[~at] != new[~at]), shortest - start)
    return len(old) - start - end
