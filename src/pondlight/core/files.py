"""Reading users' files, with a plain message when that fails."""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.toml import parse_toml

MAX_TEXT = 1_000_000  # letters in a file that a person types


def typed_path(text: str | Path) -> Path:
    """Read a file's name. A shell leaves the ~ of --save=~/x for us."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on a name like ~draft)


def file_sha256(path: Path) -> str | None:
    """The file's checksum, or None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into a plain message."""
    try:
        yield
    except FileNotFoundError:
        raise UserError(
            _("There is no file {path}. Check its name and folder.").format(path=path)
        ) from None
    except OSError as error:
        raise UserError(
            _("Cannot read {path}: {reason}.").format(path=path, reason=error.strerror)
        ) from None
    except UnicodeDecodeError:
        raise UserError(
            _("{path} is not UTF-8 text. Save it again as UTF-8.").format(path=path)
        ) from None


def read_text(path: Path) -> str:
    with reading(path), path.open(encoding="utf-8-sig") as file:
        text = file.read(MAX_TEXT + 1)
    if len(text) > MAX_TEXT:
        raise UserError(
            _("{path} is over 1 MB, too large for a file of this kind.").format(path=path)
        )
    return text


def lower_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return a TOML table with its keys as we spell them, such as "A-Length" as "a_length"."""
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if (ours := re.sub(r"[-\s]", "_", key.strip().lower())) in lowered:
            raise UserError(
                _('"{key}" is also spelt another way. Spell each one "{ours}".').format(
                    key=key, ours=ours
                )
            )
        lowered[ours] = value
    return lowered


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)
