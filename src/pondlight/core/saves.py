"""Save files: JSON with a format and a version. Each is written whole, and never over a bad one."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.files import reading
from pondlight.core.locks import taking_turns
from pondlight.core.messages import _

MAX_BYTES = 100_000_000
COPIES_KEPT = 2

T = TypeVar("T")


@dataclass(frozen=True)
class Format(Generic[T]):
    name: str  # as in "tank": the file says "pondlight-tank"
    version: int
    parse: Callable[[dict[str, Any]], T]  # raises ValueError or UserError on a damaged body
    upgrades: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = ()  # from version 1, 2, ...

    def read(self, path: Path) -> T:
        with reading(path), path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if not content.strip():
            raise UserError(_("{path} is empty, and was left as it is.").format(path=path))
        if len(content) > MAX_BYTES:
            raise UserError(
                _("{path} is over {most} MB, too large to be a save.").format(
                    path=path, most=MAX_BYTES // 10**6
                )
            )
        try:
            document = json.loads(content)
        except (ValueError, RecursionError):
            if content.lstrip().startswith(b"{"):
                raise UserError(
                    _("{path} is cut off or damaged, and was left as it is.").format(path=path)
                ) from None
            document = None
        return self.open(document, path)

    def open(self, document: object, path: Path) -> T:
        """Check and parse what was read from `path`."""
        if not isinstance(document, dict) or document.get("format") != f"pondlight-{self.name}":
            raise UserError(
                _("{path} is not a saved {kind}, and was left as it is.").format(
                    path=path, kind=_(self.name)
                )
            )
        version = document.get("version")
        body = {name: part for name, part in document.items() if name not in ("format", "version")}
        if isinstance(version, int) and version > self.version:
            raise UserError(
                _("{path} was saved by a newer Pondlight. Update Pondlight to open it.").format(
                    path=path
                )
            )
        try:
            if not isinstance(version, int) or version < 1:
                raise ValueError(_("it has no version"))
            for upgrade in self.upgrades[version - 1 :]:
                body = upgrade(body)
            return self.parse(body)
        except (ValueError, UserError) as error:
            why = str(error).rstrip(".")
            if isinstance(error, ValidationError):
                first = error.errors()[0]
                why = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
            raise UserError(
                _("{path} is damaged ({why}), and was left as it is.").format(path=path, why=why)
            ) from None

    def document(self, body: Mapping[str, Any]) -> dict[str, Any]:
        return {"format": f"pondlight-{self.name}", "version": self.version, **body}

    def write(self, path: Path, body: Mapping[str, Any], keep_spare: bool = True) -> None:
        write_text(path, json.dumps(self.document(body), allow_nan=False) + "\n", keep_spare)

    def write_next(self, folder: Path, body: Mapping[str, Any]) -> Path:
        """Write the next numbered file in a folder, and return it."""
        with taking_turns(folder):
            path = folder / f"{self.name}-{max(numbered(folder, self.name), default=0) + 1}.json"
            with writing(path):
                folder.mkdir(parents=True, exist_ok=True)
                next(folder.iterdir(), None)  # unlisted, a number might already be taken
            self.write(path, body)
        return path


class AutosaveStore(Generic[T]):
    """Automatic saves, as numbered copies in a folder. The newest good one counts.

    Only good copies are ever cleared away, so a damaged or newer file stays where it is.
    """

    def __init__(self, folder: Path, kind: Format[T]) -> None:
        self._folder, self._kind = folder, kind
        self._good: list[Path] = []  # oldest first
        self.problems: list[str] = []  # about the files that `load` had to pass over

    def load(self) -> T | None:
        newest = None
        self._good, self.problems = [], []
        for path in reversed(numbered(self._folder, self._kind.name).values()):
            try:
                kept = self._kind.read(path)
            except UserError as error:
                if not self._good:
                    self.problems.append(str(error))
                continue
            newest = newest if self._good else kept
            self._good.insert(0, path)
        return newest

    def store(self, body: Mapping[str, Any]) -> None:
        self._good.append(self._kind.write_next(self._folder, body))
        while len(self._good) > COPIES_KEPT:
            with suppress(OSError):
                self._good.pop(0).unlink()


def numbered(folder: Path, name: str) -> dict[int, Path]:
    """Return the files `name`-N.json in order of N. A folder that cannot be read has none."""
    try:
        paths = list(folder.iterdir())
    except OSError:  # storing in it will fail too, and say why
        return {}
    found = ((re.fullmatch(rf"{re.escape(name)}-(\d+)\.json", path.name), path) for path in paths)
    return dict(sorted((int(match[1]), path) for match, path in found if match))
