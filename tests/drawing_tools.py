"""Makes scans whose fish can be told apart by colour, and reads back what was stored."""

import base64
import hashlib
import io
import json
import os
import queue
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from pondlight.drawing import sheet

COLOURS = {
    "red": (255, 0, 0),
    "green": (0, 128, 0),
    "blue": (0, 0, 255),
    "yellow": (255, 255, 0),
    "magenta": (255, 0, 255),
    "cyan": (0, 255, 255),
}


def painted(background="white", mode="RGB", colour="magenta"):
    """A fish that faces right, with a blue fin on its back."""
    picture = Image.new(mode, (400, 300), background)
    pen = ImageDraw.Draw(picture)
    pen.polygon([(200, 110), (220, 60), (270, 110)], "blue")
    pen.polygon([(170, 150), (80, 100), (80, 200)], colour)
    pen.ellipse((150, 100, 330, 200), colour)
    return picture


@cache
def _blank_sheet():
    return np.asarray(sheet.printed(4).convert("RGB"))


def filled_sheet(colour=None):
    page = _blank_sheet().copy()
    if colour:
        page[(sheet.silhouette(4) > 0) & (page[..., 0] > 128)] = COLOURS.get(colour, colour)
    return Image.fromarray(page)


def save_pages(path, pages, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    pages[0].save(path, save_all=True, append_images=pages[1:], **options)
    return path


def colour_of(fish):
    pixels = np.asarray(fish.convert("RGBA"))
    solid = pixels[(pixels[..., 3] == 255) & (np.ptp(pixels[..., :3], axis=2) > 60), :3]
    usual = np.median(solid, axis=0)
    return min(COLOURS, key=lambda name: np.linalg.norm(usual - COLOURS[name]))


def drawings_folder():
    return Path(os.environ["PONDLIGHT_HOME"], "data/drawings")


def stored_pictures():
    """Each drawing's name and picture in order, as docs/reference/formats.md describes them."""
    paths = sorted(drawings_folder().glob("drawing-*.json"), key=lambda it: int(it.stem[8:]))
    bodies = (json.loads(path.read_text()) for path in paths)
    return [(it["name"], Image.open(io.BytesIO(base64.b64decode(it["png"])))) for it in bodies]


def stored_colours():
    return [colour_of(picture) for _, picture in stored_pictures()]


def released_folder(count, photos=(), side=8):
    """Fill the data folder as the first release did, with no index."""
    (taken := drawings_folder() / "taken").mkdir(parents=True)
    Image.new("RGBA", (side, side), "orange").save(png := io.BytesIO(), "PNG")
    picture = base64.b64encode(png.getvalue()).decode()
    for number in range(1, count + 1):
        body = {"format": "pondlight-drawing", "version": 1, "name": f"Child {number}"}
        text = json.dumps(body | {"png": picture}) + "\n"
        (drawings_folder() / f"drawing-{number}.json").write_text(text)
        (taken / f"number-{number}").touch()
    for photo in photos:
        (taken / hashlib.sha256(photo.read_bytes()).hexdigest()).touch()


@contextmanager
def watching(folder, **options):
    """Run a watcher in a thread, and yield a function that returns its next line."""
    from pondlight.drawing.watcher import ScanWatcher

    news = queue.SimpleQueue()
    watcher = ScanWatcher(folder, news.put, **options)
    (thread := threading.Thread(target=watcher.run)).start()
    try:
        yield lambda seconds=90: news.get(timeout=seconds)
    finally:
        watcher.stop()
        thread.join()


def cut_after(program, link, request):
    """The real cutter's job, after some Python that makes trouble for it."""
    from pondlight.drawing.cutter import cut

    exec(program, {})
    cut(link, request)
