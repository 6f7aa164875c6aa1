"""Drawings that wait for the teacher. Each is a file, so that a restart loses none."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pondlight.core import drawings
from pondlight.core.drawings.file import text_of
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.messages import _
from pondlight.drawing.page.pictures import MOVES

MOST_WAITING = 120


class DrawingQueue:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.waiting: dict[str, drawings.Drawing] = dict(self._stored())

    def add(self, drawing: drawings.Drawing) -> None:
        if len(self.waiting) >= MOST_WAITING:
            raise UserError(_("Too many drawings are waiting. Ask your teacher to look at them."))
        self._store(f"{time.time_ns() // 10**6}-{secrets.token_hex(2)}", drawing)

    def get(self, name: str) -> drawings.Drawing:
        if name not in self.waiting:
            raise UserError(_("That drawing has been dealt with already."))
        return self.waiting[name]

    def move(self, name: str, how: str) -> None:
        drawing = self.get(name)
        self._store(name, replace(drawing, picture=drawing.picture.transpose(MOVES[how])))

    def approve(self, name: str, artist: str, with_signature: bool) -> int:
        """Return its number among the drawings that are kept."""
        drawing = replace(self.get(name), name=drawings.clean_name(artist))
        number = drawings.keep(drawing if with_signature else replace(drawing, signature=None))
        self.discard(name)
        return number

    def discard(self, name: str) -> None:
        self.get(name)
        with writing(path := self._folder / f"{name}.json"):
            path.unlink(missing_ok=True)
        del self.waiting[name]

    def _store(self, name: str, drawing: drawings.Drawing) -> None:
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        write_text(self._folder / f"{name}.json", text_of(drawing), keep_spare=False)
        self.waiting[name] = drawing

    def _stored(self) -> Iterator[tuple[str, drawings.Drawing]]:
        for path in sorted(self._folder.glob("[0-9]*.json")):
            with suppress(UserError):
                yield path.stem, drawings.FORMAT.read(path)
