"""Models that are published inside a wheel, which is downloaded and unzipped but never installed.

pip does the download, so the user's own index, proxy and certificate settings apply.
"""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pondlight.core.errors import UserError
from pondlight.core.file_writing import atomic_path
from pondlight.core.files import file_sha256
from pondlight.core.messages import _

Progress = Callable[[float], None]

PATIENCE = 20.0  # seconds with no byte received; pip alone waits minutes on a silent network
TICK = 0.1  # seconds between reports of progress


class Member(NamedTuple):
    """A file that is kept from the wheel."""

    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class Refusals(NamedTuple):
    """What to tell the user, each marked with `N_`."""

    unwritable: str  # with {folder} and {reason}
    unreachable: str
    altered: str


class ModelWheel(NamedTuple):
    request: Sequence[str]  # pip's words for one build, which every machine asks for
    sha256: str
    members: Sequence[Member]
    refusals: Refusals

    def is_in(self, folder: Path) -> bool:
        """Say whether every file is there at its right size. `fetch` also checks the hashes."""
        try:
            return all((folder / it.name).stat().st_size == it.size for it in self.members)
        except OSError:
            return False

    def fetch(self, folder: Path, progress: Progress | None = None) -> None:
        """Download any files that are missing or damaged.

        `progress` gets 0 to 1, several times a second, and only if there is a download. An
        exception raised from it cancels the download.
        """
        wanted = [it for it in self.members if file_sha256(folder / it.name) != it.sha256]
        if not wanted:
            return
        report = progress or (lambda fraction: None)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()  # refuse a read-only folder first
            with (
                tempfile.TemporaryDirectory(
                    prefix="pondlight-", ignore_cleanup_errors=True
                ) as work,
                zipfile.ZipFile(self._download(Path(work), report)) as wheel,
            ):
                for member in wanted:
                    with atomic_path(folder / member.name) as draft:
                        draft.write_bytes(wheel.read(member.path))
        except OSError as error:
            words = _(self.refusals.unwritable)
            raise UserError(words.format(folder=folder, reason=error.strerror)) from None
        report(1.0)

    def _download(self, work: Path, report: Progress) -> Path:
        """Download the wheel into `work` and check it."""
        command = [sys.executable, "-P", "-m", "pip", "download", "--no-deps", "--retries", "1"]
        command += ["--only-binary", ":all:", "--python-version", "3.11", "--progress-bar", "raw"]
        command += ["--no-input", "--no-cache-dir", "--disable-pip-version-check"]
        command += ["--dest", str(work), *self.request]
        # pip's own drafts go into `work` too, so that stopping it leaves nothing behind.
        settings = {**os.environ, "TMPDIR": str(work), "PIP_QUIET": "0"}
        log = work / "pip.log"
        with log.open("wb") as output:
            pip = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=settings
            )
        try:
            _watch(pip, log, report)
        finally:
            pip.kill()
            pip.wait()
        wheel = next(work.glob("*.whl"), None)
        if wheel is None:
            raise UserError(_(self.refusals.unreachable))
        if file_sha256(wheel) != self.sha256:
            raise UserError(_(self.refusals.altered))
        return wheel


def _watch(pip: subprocess.Popen[bytes], log: Path, report: Progress) -> None:
    """Report pip's progress until it ends or stalls."""
    received, fraction, idle = 0, 0.0, 0.0
    while idle < PATIENCE:
        report(fraction)
        try:
            pip.wait(TICK)
            return
        except subprocess.TimeoutExpired:
            idle += TICK
        for done, total in re.findall(rb"Progress (\d+) of (\d+)\s", log.read_bytes())[-1:]:
            if int(done) != received:
                received, idle = int(done), 0.0
                fraction = min(received / int(total), 0.99) if int(total) else 0.0
