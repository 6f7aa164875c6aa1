"""Runs a pupil's experiment into a new numbered folder, and finds the finished ones."""

import shutil
import threading
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError
from pondlight.core.file_writing import writing
from pondlight.core.messages import _
from pondlight.lab.experiment import Experiment
from pondlight.lab.results import RECORD, REPORT

JOBS = "pondlight.lab.pupil.jobs"
PREFIX = "Experiment "  # not translated: it must be found in any language
PATIENCE = 180.0  # seconds with no word from the child, which may have to compile the rules


def finished(parent: Path) -> dict[int, Path]:
    """Return the finished experiments in a folder by their numbers, the newest first."""
    found = {it.name.removeprefix(PREFIX): it for it in parent.glob(f"{PREFIX}*")}
    numbered = ((int(number), it) for number, it in found.items() if number.isdecimal())
    whole = ((n, it) for n, it in numbered if (it / REPORT).exists() and (it / RECORD).exists())
    return dict(sorted(whole, reverse=True))


class BackgroundRun:
    """It starts at once. One that fails or is stopped leaves no folder behind."""

    def __init__(self, parent: Path, experiment: Experiment, politely: bool = False) -> None:
        self.share, self.problem = 0.0, ""
        with writing(parent):
            parent.mkdir(parents=True, exist_ok=True)
            for self.number in count(max(finished(parent), default=0) + 1):
                self.folder = parent / f"{PREFIX}{self.number}"
                with suppress(FileExistsError):
                    self.folder.mkdir()
                    break
        self._child = ChildProcess(f"{JOBS}:run_experiment", self.folder, experiment, politely)
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    @property
    def ended(self) -> bool:
        return not self._thread.is_alive()

    def stop(self) -> None:
        if not self.ended:
            self._child.kill()
        self._thread.join()

    def _follow(self) -> None:
        with closing(self._child) as child:
            try:
                while child.ready(PATIENCE):
                    if (share := child.receive()) is None:
                        return
                    self.share = share
            except UserError as error:
                self.problem = str(error)
            except ChildCrashed:
                pass
        self.problem = self.problem or _("The experiment stopped before it was done. Try again.")
        if not (self.folder / REPORT).exists():
            shutil.rmtree(self.folder, ignore_errors=True)
