"""One drawing's file, which holds the cut-out and the artist's name alone."""

import base64
import io
import json
import os
import re
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from pondlight.core.errors import UserError
from pondlight.core.folders import data_folder
from pondlight.core.messages import _
from pondlight.core.saves import Format
from pondlight.core.text import plain_text

LONGEST_NAME, LONGEST_SIDE = 30, 768
FILE_NAME = re.compile(r"drawing-([1-9][0-9]{0,14})\.json")
OPENING = re.compile(rb'\{"format": "pondlight-drawing", "version": 1, "name": (".*?"), "png": "')


@dataclass(frozen=True)
class Drawing:
    name: str
    picture: Image.Image  # RGBA, facing right


def _parse(body: dict[str, Any]) -> Drawing:
    name, png = body.get("name"), body.get("png")
    if not isinstance(name, str) or not isinstance(png, str):
        raise ValueError("it has no name or no picture")
    try:
        picture = Image.open(io.BytesIO(base64.b64decode(png)), formats=["PNG"])
        if max(picture.size) > LONGEST_SIDE:
            raise ValueError("its picture is too large")
        return Drawing(clean_name(name), picture.convert("RGBA"))
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError("its picture cannot be read") from None


FORMAT = Format("drawing", 1, _parse)


def text_of(drawing: Drawing) -> str:
    png = io.BytesIO()  # made from the pixels, so that no metadata comes along
    Image.frombytes("RGBA", drawing.picture.size, drawing.picture.tobytes()).save(png, "PNG")
    body = {"name": drawing.name, "png": base64.b64encode(png.getvalue()).decode()}
    return json.dumps(FORMAT.document(body)) + "\n"


def read_name(path: Path) -> str:
    """Return the artist's name. Only the two ends are read of a file that looks as we wrote it."""
    with suppress(OSError, ValueError, UserError), path.open("rb") as file:
        opening = OPENING.match(file.read(512))
        file.seek(-4, os.SEEK_END)
        if opening and file.read().rstrip().endswith(b'"}'):
            return clean_name(json.loads(opening[1]))
    return FORMAT.read(path).name


def clean_name(name: str) -> str:
    letters = unicodedata.normalize("NFC", " ".join(name.split()))
    # not translated
    letters = "".join(it for it in letters if unicodedata.category(it) not in ("Cc", "Cs"))
    cleaned = plain_text(letters)
    if len(cleaned) > LONGEST_NAME:
        too_long = _("A name can have up to {most} letters. Give a shorter one.")
        raise UserError(too_long.format(most=LONGEST_NAME))
    return cleaned


def folded(text: str) -> str:
    """Return it in lower case, without accents or other marks."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(it for it in letters if not unicodedata.category(it).startswith("M"))
    return unicodedata.normalize("NFC", bare)


def added_at(number: int) -> str:
    """Return when a drawing's file was written, as in "2026-01-05 10:31"."""
    with suppress(OSError, OverflowError):
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(path_of(number).stat().st_mtime))
    return ""


def folder() -> Path:
    return data_folder() / "drawings"


def path_of(number: int) -> Path:
    return folder() / f"drawing-{number}.json"
