"""Finding people in cameras, videos and pictures.

    media, cameras ──► frames ──► Tracker ──► Sighting ──► keeper, sources ──► Inputs
    └────────────── in a child process ──────────────┘

`Tracker` runs the neural `networks` on regions of a frame, `following` the `parts` and `bodies`
from frame to frame; `lanes` keep neighbours apart. A `identities` says who is who, `people` and
`figures` steady them, and `matcher` joins them up. `silhouettes` needs no network. Sightings leave
the child; a picture does only while the set-up screen shows it.

Importing this package loads neither OpenCV nor LiteRT, and nor do `models` and `sources`.
"""

from collections.abc import Iterable

from pondlight.core.errors import UserError, suggestion

FINDABLE = ("faces", "hands", "bodies", "silhouettes")
MOST_LANES = 4
WORKING_SIDE = 1280  # pixels; a larger frame is reduced to this before anything else is done


def check_find(find: Iterable[str]) -> tuple[str, ...]:
    """Return the things to look for, refusing any that cannot be tracked."""
    names = (find,) if isinstance(find, str) else tuple(find)
    for name in names:
        if name not in FINDABLE:
            raise UserError(f'Pondlight cannot find "{name}". {suggestion(name, FINDABLE)}')
    return names


def check_lanes(lanes: int) -> int:
    if not 0 <= lanes <= MOST_LANES:
        raise UserError(f"There can be 1 to {MOST_LANES} lanes, or 0 for none, but not {lanes}.")
    return lanes


def needs_models(find: Iterable[str]) -> bool:
    return any(name != "silhouettes" for name in find)
