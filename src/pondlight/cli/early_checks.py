"""Refuses a mistyped option before a user's file runs, since its first lines may write files."""

from contextvars import ContextVar
from pathlib import Path

from pondlight.app.persistence.save_policy import saves_of
from pondlight.cli.options import Request
from pondlight.cli.phones import phones_address
from pondlight.core.file_writing import check_writable
from pondlight.core.files import reading
from pondlight.core.scene import Scene
from pondlight.inputs.osc.output import OscOutput
from pondlight.inputs.osc.source import check_address
from pondlight.inputs.source import camera_or_file, osc_address, source_kind
from pondlight.inputs.vision import check_find
from pondlight.sketch.scene_file import plain_settings
from pondlight.sketch.users_file import UsersFile

only_checking = ContextVar("only_checking", default=False)  # `play` then raises Checked


class Checked(Exception):
    """The options passed, and nothing was played."""


def tracks_in(find: str) -> tuple[str, ...]:
    return check_find(find.lower().replace(",", " ").split())


def check_before_running(request: Request) -> None:
    file = UsersFile(Path(request.scene))
    if request.find is not None:
        tracks_in(request.find)
    for name in request.inputs or ():
        _check_source(name)
    if request.record:
        check_writable(request.record)
    if request.osc_out:
        OscOutput(request.osc_out).close()
    if not file.is_sketch:
        return
    if request.load or request.save:
        saves_of(Scene(file.path.stem, "", ""))
    if (request.changes or request.settings_file) and (settings := plain_settings(file)):
        request.applied_to(settings())


def _check_source(name: str) -> None:
    match source_kind(name):
        case "osc":
            check_address(osc_address(name))
        case "phones":
            phones_address(name)
        case "sound_file" | "camera_or_file" if isinstance(path := camera_or_file(name), Path):
            with reading(path):
                path.stat()
