"""The drawn fish that are kept: a file each, holding the cut-out and the artist's name alone."""

import base64
import hashlib
import io
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from PIL import Image

from pondlight.core.errors import UserError
from pondlight.core.files import writing
from pondlight.core.folders import data_folder
from pondlight.core.saves import Format, numbered

LONGEST_NAME, LONGEST_SIDE = 30, 768
MOST_SWIMMING = 36  # the newest; a class and its teacher
MOST_PHOTO_BYTES = 200_000_000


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


def clean_name(name: str) -> str:
    letters = unicodedata.normalize("NFC", " ".join(name.split()))
    cleaned = "".join(it for it in letters if unicodedata.category(it) not in ("Cc", "Cs"))
    if len(cleaned) > LONGEST_NAME:
        raise UserError(f"A name can have up to {LONGEST_NAME} letters. Give a shorter one.")
    return cleaned


def folder() -> Path:
    return data_folder() / "drawings"


def files() -> dict[int, Path]:
    """Return the drawings' files by number, oldest first."""
    return numbered(folder(), FORMAT.name)


def names() -> dict[int, str]:
    """Return who made each drawing, or what is wrong with its file."""
    found = {}
    for number, path in files().items():
        try:
            found[number] = FORMAT.read(path).name or "(no name)"
        except UserError as error:
            found[number] = str(error)
    return found


def find(which: str) -> int:
    """Return the number of the one drawing that has this number or artist."""
    known, asked = names(), clean_name(which).casefold()
    matches = [it for it in known if str(it) == asked]
    matches = matches or [it for it, name in known.items() if name.casefold() == asked]
    if len(matches) > 1:
        raise UserError(f"{which} made drawings {', '.join(map(str, matches))}. Give a number.")
    if not matches:
        raise UserError(f'There is no drawing "{which}". "pondlight drawing list" shows them.')
    return matches[0]


def keep(drawing: Drawing) -> int:
    """Store a drawing, and return its number."""
    png = io.BytesIO()
    Image.frombytes("RGBA", drawing.picture.size, drawing.picture.tobytes()).save(png, "PNG")
    with writing(folder()):
        folder().mkdir(parents=True, exist_ok=True)
        # A window and a command may both be adding one.
        numbers = count(max(files(), default=0) + 1)
        number = next(it for it in numbers if _claim(f"number-{it}"))
    body = {"name": drawing.name, "png": base64.b64encode(png.getvalue()).decode()}
    FORMAT.write(_file(number), body)
    return number


def remove(number: int) -> None:
    with writing(path := _file(number)):
        path.unlink(missing_ok=True)


def claim_photo(photo: bytes) -> bool:
    """Note that a photo has been dealt with. Return whether it was new."""
    with writing(folder()):
        return _claim(hashlib.sha256(photo).hexdigest())


def knows_photo(photo: bytes) -> bool:
    return (folder() / "taken" / hashlib.sha256(photo).hexdigest()).exists()


def _file(number: int) -> Path:
    return folder() / f"{FORMAT.name}-{number}.json"


def _claim(name: str) -> bool:
    (folder() / "taken").mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (folder() / "taken" / name).touch(exist_ok=False)
        return True
    return False
