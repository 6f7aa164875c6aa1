"""Follows edits to a running show's file. A bad edit is named, and the last good one runs on."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text
from pondlight.core.files import file_sha256, read_text
from pondlight.core.messages import _
from pondlight.exhibit.programme import Programme, parse_programme, read_programme, show_folder

LAST_GOOD = "before-the-bad-edit.json"


def read_for_starting(path: Path) -> Programme:
    """A mistake stops the start, unless the show was already running on in spite of it.

    Otherwise a slip in the afternoon would leave the wall dark after the night's restart.
    """
    try:
        return read_programme(path)
    except UserError:
        with suppress(OSError, ValueError, KeyError, TypeError, UserError):
            kept = json.loads((show_folder(path) / LAST_GOOD).read_bytes())
            if kept["bad"] == file_sha256(path):
                return parse_programme(kept["good"], path)
        raise


class ShowFile:
    def __init__(self, programme: Programme) -> None:
        self.programme, self.fault = programme, ""
        self._seen = self._judged = None if self._differs() else file_sha256(programme.path)

    def look(self, apply: Callable[[Programme], None]) -> None:
        """Call it about once a second. `apply` may still refuse an edit, with a UserError."""
        path = self.programme.path
        before, self._seen = self._seen, file_sha256(path) or ""
        if self._seen != before:  # an editor may be half way through saving
            return
        if self._seen != self._judged:
            self._judged = self._seen
            try:
                if (edited := read_programme(path)).text != self.programme.text:
                    apply(edited)
                    self.programme = edited
                self.fault = ""
            except UserError as error:
                words = _("The show's file has a mistake, so it runs on as it was. {mistake}")
                self.fault = words.format(mistake=error)
            self._remember()

    def _differs(self) -> bool:
        with suppress(UserError):
            return read_text(self.programme.path) != self.programme.text
        return True

    def _remember(self) -> None:
        path = self.programme.folder / LAST_GOOD
        with suppress(OSError, UserError):
            if self.fault:
                kept = {"bad": self._judged or None, "good": self.programme.text}
                write_text(path, json.dumps(kept), keep_spare=False)
            else:
                path.unlink(missing_ok=True)
