"""Photos that were dropped on a window and are not yet cut out. They outlast the window."""

import json
import time
import uuid
from contextlib import suppress
from pathlib import Path

from pondlight.core.drawings.file import folder
from pondlight.core.file_writing import write_text, writing


def add_ticket(photo: Path) -> None:
    ticket = folder() / "dropped" / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}.ticket"
    with writing(ticket):
        ticket.parent.mkdir(parents=True, exist_ok=True)
    write_text(ticket, json.dumps(str(photo.absolute())), keep_spare=False)


def tickets() -> dict[Path, Path]:
    """Return each ticket, oldest first, and its photo. Whoever adds the photo deletes it."""
    found = {}
    with suppress(OSError):
        for ticket in sorted((folder() / "dropped").glob("*.ticket")):
            with suppress(OSError, ValueError, TypeError):
                found[ticket] = Path(json.loads(ticket.read_bytes()))
    return found
