"""Getting the models in the background, for a live source that must not wait for them."""

import math
import threading
from pathlib import Path
from time import monotonic

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.inputs.source import Status
from pondlight.inputs.vision.models.files import fetch_models

RETRY_SECONDS = 60.0


class _Cancelled(Exception):
    pass


class ModelDownload:
    def __init__(self) -> None:
        self.folder: Path | None = None
        self.status = Status()  # has a message while they are downloading, or cannot be had
        self._cancelled, self._retry_at = False, math.inf
        self._thread: threading.Thread | None = None

    def ask(self, again: bool = False) -> None:
        """With `again`, a fetch that failed a while ago is repeated."""
        if not self._thread or (again and monotonic() > self._retry_at):
            self._retry_at = math.inf
            self._thread = threading.Thread(
                target=self._fetch, name="pondlight-models", daemon=True
            )
            self._thread.start()

    def close(self) -> None:
        self._cancelled = True
        if self._thread:
            self._thread.join(2.0)

    def _fetch(self) -> None:
        try:
            self.folder, self.status = fetch_models(self._progress), Status()
        except _Cancelled:
            self.status = Status()
        except UserError as error:
            self.status = Status(str(error), failed=True)
        except Exception as error:  # the scene plays on, and must be told why nobody is there
            self.status = Status(
                _("The tracking models could not be had ({error}).").format(error=error),
                failed=True,
            )
        if self.status.failed:
            self._retry_at = monotonic() + RETRY_SECONDS

    def _progress(self, fraction: float) -> None:
        if self._cancelled:
            raise _Cancelled
        self.status = Status(_("Fetching the tracking models…"), progress=fraction)
