"""The file that says how a show is doing."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.files import reading
from pondlight.core.messages import _
from pondlight.core.saves import Format

STATUS = Format("status", 1, dict)


class StatusFile:
    def __init__(self, path: Path, in_own_folder: bool) -> None:
        """A file of the user's own is refused, and never written over."""
        self._path, self._in_own_folder, self._ours = path, in_own_folder, in_own_folder
        self.fault = ""  # why the last one was not written whole
        with suppress(OSError):  # it is looked at again before each write
            self._check_ours()

    def write(self, body: Mapping[str, Any]) -> None:
        text = json.dumps(STATUS.document(body), indent=1) + "\n"
        try:
            with reading(self._path):
                self._check_ours()
            if self._in_own_folder:
                with writing(self._path):
                    self._path.parent.mkdir(parents=True, exist_ok=True)
            write_text(self._path, text, keep_spare=False)
            self.fault = ""
        except UserError as error:
            self.fault = str(error)
            if self._ours:
                self._overwrite(text.encode())

    def _check_ours(self) -> None:
        if not self._ours and self._path.is_file():
            with self._path.open("rb") as file:
                start = file.read(4096).strip(b"\0 \r\n")  # a power cut can leave it blank or cut
            if start and b'"pondlight-status"' not in start:
                raise UserError(
                    _("{path} is not a saved status, and was left as it is.").format(
                        path=self._path
                    )
                )
            self._ours = True
        elif self._path.parent.is_dir():
            self._ours = True

    def _overwrite(self, content: bytes) -> None:
        """Write in place, which works on a full disk, so that no stale status is left there."""
        with suppress(OSError), self._path.open("rb+", buffering=0) as file:
            file.write(content.ljust(self._path.stat().st_size))
