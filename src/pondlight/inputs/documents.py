"""Reads the file that a world is made from, and reads it again when it is edited."""

from collections.abc import Callable
from pathlib import Path

from pondlight.core.errors import UserError
from pondlight.core.files import read_text
from pondlight.core.inputs import Inputs
from pondlight.core.scene import Document
from pondlight.core.settings import Settings

LOOK_STEPS = 20  # between looks at the file


def read_document(kind: Document, path: Path) -> str:
    text = read_text(path)
    kind.check(text, path)
    return text


class DocumentWatcher:
    """A bad edit is told, and the world goes on with what it has."""

    def __init__(self, kind: Document, tell: Callable[[str], None]) -> None:
        self._kind, self._tell = kind, tell
        self._settings: Settings | None = None
        self._steps = 0
        self._seen: object = None

    def poll(self, settings: Settings) -> Inputs:
        self._steps += 1
        if settings is self._settings and self._steps % LOOK_STEPS:
            return Inputs()
        self._settings = settings
        path = None
        try:
            path = self._kind.path(settings)
            if self._is_news((path, path and _stamp(path))) and path:
                return Inputs(document=read_document(self._kind, path))
        except UserError as error:
            if path or self._is_news(str(error)):
                self._tell(str(error))
        return Inputs()

    def _is_news(self, seen: object) -> bool:
        before, self._seen = self._seen, seen
        return seen != before


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:  # reading it will say why
        return None
    return status.st_mtime_ns, status.st_size
