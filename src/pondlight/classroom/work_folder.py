"""Finds somewhere else for a pupil's work when their own folder cannot be written to."""

import getpass
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from pondlight.core.errors import UserError
from pondlight.core.file_writing import check_writable
from pondlight.core.folders import data_folder
from pondlight.core.messages import _


def can_hold_work(folder: Path) -> bool:
    """Whether the folder can be written to, or could be made. This leaves nothing behind."""
    try:
        nearest = next(it for it in (folder.absolute(), *folder.absolute().parents) if it.exists())
        check_writable(nearest / "trial")
    except (OSError, UserError):
        return False
    return True


def spare_folder() -> Path | None:
    """Return a folder that works, trying those that last before the temporary one."""
    user = ""
    with suppress(KeyError, OSError):
        user = re.sub(r"\W", "", getpass.getuser())
    candidates = [Path.home() / "Pondlight", data_folder() / "lessons"]
    with suppress(OSError):
        candidates.append(Path.cwd() / "Pondlight")
    with suppress(OSError):
        candidates.append(Path(tempfile.gettempdir(), f"Pondlight-{user}"))
    return next(filter(can_hold_work, candidates), None)


def warning(folder: Path) -> str:
    temporary = folder.is_relative_to(tempfile.gettempdir())
    return _("The computer may empty that folder, so copy your work out afterwards.") * temporary
