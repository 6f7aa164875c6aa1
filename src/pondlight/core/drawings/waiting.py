"""Visitors' drawings that wait for an exhibit's staff. Each is a file that no tank reads.

Approving one is a single rename, so a kill neither loses nor doubles it.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from filelock import Timeout

from pondlight.core.drawings.file import FORMAT, Drawing, clean_name, folder, text_of
from pondlight.core.drawings.index import Index, change, consult
from pondlight.core.drawings.store import Route, give_number, keep
from pondlight.core.drawings.visitors import WAITING_NAME, arrival_day, waiting_folder
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.locks import FolderLock, taking_turns
from pondlight.core.messages import _


def names() -> list[str]:
    """Return what each waiting drawing is known by, oldest first."""
    with suppress(OSError), os.scandir(waiting_folder()) as entries:
        return sorted(found[1] for it in entries if (found := WAITING_NAME.fullmatch(it.name)))
    return []


def has(name: str) -> bool:
    return (
        bool(WAITING_NAME.fullmatch(file := f"{name}.json")) and (waiting_folder() / file).exists()
    )


def hold(drawing: Drawing) -> None:
    keep(drawing, "waiting")


def read(name: str) -> Drawing:
    return FORMAT.read(_path(name))


def edit(name: str, how: Callable[[Drawing], Drawing]) -> None:
    def rewrite(_index: Index) -> None:
        if (new := how(old := read(name))) != old:
            write_text(_path(name), text_of(new), keep_spare=False)

    change(rewrite)


def rename(name: str, artist: str) -> None:
    """Any handwritten name goes, so that clearing one name cannot uncover another."""
    artist = clean_name(artist)
    edit(name, lambda it: replace(it, name=artist, signature=None))


def approve(name: str) -> int:
    """Let it swim, and return its number."""
    return change(lambda index: give_number(index, _path(name), arrival_day(name)))


def discard(name: str) -> None:
    def delete(path: Path, _index: Index) -> None:
        with writing(path):
            path.unlink(missing_ok=True)

    consult(partial(delete, _path(name)))


def require_approval() -> FolderLock | None:
    """While this is held, `unattended_route` says to wait. Return None if it is held already."""
    with taking_turns(folder()), suppress(Timeout):
        return FolderLock(folder(), "-approval")
    return None


def unattended_route() -> Route:
    """Say where a watcher's drawing goes. Beside an exhibit, it must not pass the staff by."""
    with taking_turns(folder()), suppress(Timeout):
        FolderLock(folder(), "-approval").release()
        return "tank"
    return "waiting"


def _path(name: str) -> Path:
    if not has(name):
        raise UserError(_("That drawing has been dealt with already."))
    return waiting_folder() / f"{name}.json"
