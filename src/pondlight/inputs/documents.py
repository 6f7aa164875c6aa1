"""Reads the file that a world is made from, and reads it again when it is edited."""

from collections.abc import Callable
from pathlib import Path

from pondlight.core.errors import UserError
from pondlight.core.file_watcher import FileWatcher
from pondlight.core.files import read_text
from pondlight.core.inputs import Inputs
from pondlight.core.scene import Document
from pondlight.core.settings import Settings


def read_document(kind: Document, path: Path) -> str:
    text = read_text(path)
    kind.check(text, path)
    return text


class DocumentWatcher:
    """A bad edit is reported, and the world goes on with the text that it has."""

    def __init__(self, kind: Document, report: Callable[[str], None]) -> None:
        self._kind, self._report = kind, report
        self._settings: Settings | None = None
        self._file: FileWatcher | None = None
        self._fault = ""

    def poll(self, settings: Settings) -> Inputs:
        chosen = settings is not self._settings and self._follow(settings)
        if self._file and (self._file.changed() or chosen):
            try:
                return Inputs(document=read_document(self._kind, self._file.path))
            except UserError as error:
                self._report(str(error))
        return Inputs()

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _follow(self, settings: Settings) -> bool:
        """Watch the file that these settings choose. Return whether it is another one."""
        self._settings, reported, self._fault = settings, self._fault, ""
        try:
            path = self._kind.path(settings)
        except UserError as error:
            path, self._fault = None, str(error)
            if self._fault != reported:
                self._report(self._fault)
        if path == (self._file and self._file.path):
            return False
        self.close()
        self._file = FileWatcher(path) if path else None
        return True
