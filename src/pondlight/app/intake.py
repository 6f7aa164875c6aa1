"""Takes in photos of drawings, dropped on the window or into a watched folder."""

import os
import queue
import re
import subprocess
import sys
import threading
import unicodedata
from contextlib import suppress
from pathlib import Path

from pondlight.core import drawings
from pondlight.core.errors import UserError

PHOTO_ENDINGS = (
    ".jpg",
    ".jpeg",
    ".png",
    ".heic",
    ".heif",
    ".avif",
    ".webp",
    ".tif",
    ".tiff",
    ".bmp",
    ".pdf",  # as scanners save; it is refused, with what to do
)
LOOK_SECONDS = 0.5
# What cameras, scanners and downloads call a file, in place of a child's name.
UNNAMED = r"(?i)\b(img|image|photo|picture|scan|scanned|screenshot|untitled|unknown|download)\b"


def pondlight(*arguments: object) -> subprocess.CompletedProcess[str]:
    """Run one of our commands apart, which keeps OpenCV out of the window's process."""
    return subprocess.run(
        [sys.executable, "-P", "-m", "pondlight", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8:replace"},
    )


def artist(photo: Path) -> str:
    """Return the name in "Zoë.jpg", and none for "IMG_2041.jpg"."""
    name = unicodedata.normalize("NFC", photo.stem).replace("_", " ")
    name = re.sub(r"( \d| ?\(\d+\))$", "", name)  # a second file of that name
    nameless = re.search(rf"{UNNAMED}|\d|^FullSizeRender", name)
    return "" if nameless or len(name) > drawings.LONGEST_NAME else name


class Intake:
    """Works in a thread, one photo at a time. The photos themselves are left as they are."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._dropped: queue.SimpleQueue[Path] = queue.SimpleQueue()
        self.news: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._glimpsed: set[tuple[Path, int, int]] = set()
        self._handled: set[tuple[Path, int, int]] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._work, daemon=True).start()

    def drop(self, photo: Path) -> None:
        self.news.put(f"Cutting out {photo.name}…")
        self._dropped.put(photo)

    def close(self) -> None:
        self._closed.set()

    def _work(self) -> None:
        self._settled()
        self._at_first = {path for path, *_ in self._glimpsed}
        while not self._closed.is_set():
            try:
                self._add(self._dropped.get(timeout=LOOK_SECONDS))
            except queue.Empty:
                for photo in self._settled():
                    self._take(photo)

    def _settled(self) -> list[Path]:
        """Return the new photos that have not changed since the last look."""
        now = set()
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.suffix.lower() in PHOTO_ENDINGS and not path.name.startswith("."):
                    with suppress(OSError):
                        if path.is_file() and (facts := path.stat()).st_size:
                            now.add((path, facts.st_size, facts.st_mtime_ns))
        settled, self._glimpsed = (now & self._glimpsed) - self._handled, now
        self._handled = (self._handled & now) | settled
        return sorted(path for path, *_ in settled)

    def _take(self, photo: Path) -> None:
        try:
            with photo.open("rb") as file:
                content = file.read(drawings.MOST_PHOTO_BYTES)
        except OSError:  # Windows locks a file while it is copied
            self._handled = {it for it in self._handled if it[0] != photo}
            return
        if drawings.knows_photo(content):
            if photo not in self._at_first:
                self.news.put(
                    f"{photo.name} was taken before. To add it again, drop it on the window."
                )
        elif not self._closed.is_set():
            self._add(photo, "--once")
            with suppress(UserError):
                drawings.claim_photo(content)  # one that was refused is not refused at every start

    def _add(self, photo: Path, *options: str) -> None:
        done = pondlight("drawing", "add", f"--name={artist(photo)}", *options, "--", photo)
        if said := (done.stderr if done.returncode else done.stdout).strip():
            self.news.put(said.splitlines()[-1])
