"""What a download's icon starts. It runs Pondlight with a log in place of a console.

Pondlight runs as a child, so that even a crash in a graphics driver ends in a dialog. Arguments are
passed on, except that `--prepare` only compiles ahead, as the Windows installer asks.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import IO

from pondlight.core.folders import cache_folder
from pondlight.core.messages import _
from pondlight.core.prepared import is_prepared
from pondlight.core.text import plain_text

LOGS_KEPT = 10


def open_log() -> IO[bytes]:
    """Start a new log, and delete the oldest."""
    folder: Path | None
    try:
        (folder := cache_folder() / "logs").mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = None  # the system's temporary folder
    for old in sorted(folder.glob("pondlight-*.txt"))[: 1 - LOGS_KEPT] if folder else ():
        with suppress(OSError):  # Windows keeps one that is in use
            old.unlink()
    name = time.strftime("pondlight-%Y%m%d-%H%M%S-")
    return tempfile.NamedTemporaryFile(prefix=name, suffix=".txt", dir=folder, delete=False)


def run(arguments: list[str], log: IO[bytes]) -> int:
    # Another Python's settings and packages must reach neither this child nor its own.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    env |= {"PYTHONNOUSERSITE": "1", "PYTHONUNBUFFERED": "1", "PYTHONFAULTHANDLER": "1"}
    python, flags = Path(sys.executable), 0
    if sys.platform == "win32":
        # pythonw's children would have no standard streams, and some would open consoles. Under
        # python.exe they all share one console that has no window.
        python, flags = python.with_name("python.exe"), subprocess.CREATE_NO_WINDOW
    command = [str(python), "-P", "-m", "pondlight", *arguments]
    return subprocess.call(
        command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=env, creationflags=flags
    )


def explain(exit_code: int, log: Path) -> str:
    """Return the dialog's words. They repeat the log's last line if it was meant for the user."""
    written = log.read_bytes().decode(errors="replace").strip()
    if exit_code == 1 and written and "Traceback" not in written:  # not translated
        cause = plain_text(written.splitlines()[-1])
    else:
        cause = _("Pondlight met a fault and had to close. What it had saved is safe.")
    # Dialogs cut a long path short, so the name and the folder stand apart.
    where = _("The details are in the log {name}, in this folder:").format(name=log.name)
    return f"{cause}\n\n{where}\n{plain_text(str(log.parent))}"


def show_dialog(words: str) -> None:
    if sys.platform == "linux":  # where SDL's dialog needs fonts or programs that may be missing
        import tkinter
        from tkinter import messagebox

        try:
            tkinter.Tk(className="Pondlight").withdraw()
        except tkinter.TclError:  # there is no display
            print(words, file=sys.stderr)
        else:
            messagebox.showerror("Pondlight", words)
    else:
        import pygame

        pygame.display.message_box("Pondlight", words, "error")


def main(arguments: list[str]) -> int:
    with open_log() as log:
        if not is_prepared():
            run(["prepare", "--window"], log)  # if it fails, scenes compile as they open
        exit_code = 0 if arguments == ["--prepare"] else run(arguments, log)
    if exit_code:
        with suppress(Exception):  # whatever broke the program may break this too
            import_module("pondlight.app.persistence.language").use_language()
        show_dialog(explain(exit_code, Path(log.name)))
    return exit_code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
