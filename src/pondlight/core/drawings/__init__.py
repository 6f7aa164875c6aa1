"""The drawn fish that are kept, in the data folder's `drawings`.

Each is a `file` of its own, and those files are the truth. The `index` finds them without listing
the folder, and follows any change that is made to it by hand. The `store` adds and removes them.
"""

from pondlight.core.drawings.file import (
    FORMAT,
    LONGEST_NAME,
    LONGEST_SIDE,
    Drawing,
    clean_name,
    folder,
    path_of,
)
from pondlight.core.drawings.store import (
    MOST_SWIMMING,
    Piece,
    find,
    finish_scan,
    has_piece,
    index_names,
    is_taken,
    keep,
    names,
    newest,
    note_piece,
    remove,
)

__all__ = [
    "FORMAT",
    "LONGEST_NAME",
    "LONGEST_SIDE",
    "MOST_SWIMMING",
    "Drawing",
    "Piece",
    "clean_name",
    "find",
    "finish_scan",
    "folder",
    "has_piece",
    "index_names",
    "is_taken",
    "keep",
    "names",
    "newest",
    "note_piece",
    "path_of",
    "remove",
]
