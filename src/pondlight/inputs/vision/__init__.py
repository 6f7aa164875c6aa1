"""Finding faces and hands in cameras, videos and pictures.

    media, cameras ──► frames ──► Tracker ──► Sighting ──► sources ──► Inputs
    └────────────── in a child process ──────────────┘

`Tracker` runs the neural `networks` on regions of a frame, `following` each of the `parts` from
frame to frame, and `people` decides whose they are. Sightings leave the child; pictures never do.

Importing this package loads neither OpenCV nor LiteRT, and nor do `models` and `sources`.
"""

from collections.abc import Iterable

from pondlight.core.errors import UserError, suggestion

FINDABLE = ("faces", "hands")
WORKING_SIDE = 1280  # pixels; a larger frame is reduced to this before anything else is done


def check_find(find: Iterable[str]) -> tuple[str, ...]:
    """Return the things to look for, refusing any that cannot be tracked."""
    names = (find,) if isinstance(find, str) else tuple(find)
    for name in names:
        if name not in FINDABLE:
            raise UserError(f'Pondlight cannot find "{name}". {suggestion(name, FINDABLE)}')
    return names
