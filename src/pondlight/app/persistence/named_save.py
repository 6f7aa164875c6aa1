"""The file that `--save` names."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pondlight.core.errors import UserError
from pondlight.core.file_writing import (
    KeptElsewhere,
    changed_notice,
    check_writable,
    spare_paths,
    stamp_of,
)
from pondlight.core.scene import Saves
from pondlight.core.world import World


class NamedSave:
    """If the file cannot be written, or another window has saved to it, a spare name is used."""

    def __init__(self, saves: Saves, path: Path) -> None:
        check_writable(path)
        if path.exists():
            saves.format.read(path)  # a damaged, foreign or newer file is never written over
        self._saves, self._path, self._stamp = saves, path, stamp_of(path)
        self._moved: KeptElsewhere | None = None

    def write(self, world: World[Any]) -> None:
        body = self._saves.save(world)
        try:
            if stamp_of(self._path) not in (self._stamp, None):
                raise UserError(changed_notice(self._path))
            self._saves.format.write(self._path, body)
        except KeptElsewhere as moved:
            self._moved = moved
        except UserError as error:
            self._moved = KeptElsewhere(str(error), self._write_spare(body, error))
        self._path = self._moved.path if self._moved else self._path
        self._stamp = stamp_of(self._path)
        if self._moved:
            raise UserError(str(self._moved))

    def _write_spare(self, body: dict[str, Any], cause: UserError) -> Path:
        for spare in spare_paths(self._path):
            with suppress(UserError):
                self._saves.format.write(spare, body)
                return spare
        raise cause
