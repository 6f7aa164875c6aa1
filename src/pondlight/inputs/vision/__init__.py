"""Finding people in cameras, videos and pictures.

    capture ──► frames ──► Tracker ──► Sighting ──► TrackingThread, sources ──► Inputs
    └───────── in a child process ──────────┘

`capture` reads frames, and `models` fetches and runs the neural networks. In `tracking`, `Tracker`
follows faces, hands and bodies from frame to frame, decides who is who, and smooths them.
`depth` adds what a Kinect's depth tells. `worker` runs all of that in a child process. Only
positions leave the child, except that a picture does while the set-up screen shows it.

Importing this package loads neither OpenCV nor LiteRT, and nor do `models` and `sources`.
"""

from collections.abc import Iterable

from pondlight.core.errors import UserError, suggestion
from pondlight.core.messages import _

FINDABLE = ("faces", "hands", "bodies", "silhouettes")
MOST_PEOPLE, MOST_LANES = 12, 4
WORKING_SIDE = 1280  # pixels; a larger frame is reduced to this before anything else is done


def check_find(find: Iterable[str]) -> tuple[str, ...]:
    """Return the things to look for, refusing any that cannot be tracked."""
    names = (find,) if isinstance(find, str) else tuple(find)
    for name in names:
        if name not in FINDABLE:
            raise UserError(
                _('Pondlight cannot find "{name}". {hint}').format(
                    name=name, hint=suggestion(name, FINDABLE)
                )
            )
    return names


def check_lanes(lanes: int) -> int:
    if not 0 <= lanes <= MOST_LANES:
        raise UserError(
            _("There can be 1 to {most} lanes, or 0 for none, but not {lanes}.").format(
                most=MOST_LANES, lanes=lanes
            )
        )
    return lanes


def needs_models(find: Iterable[str]) -> bool:
    return any(name != "silhouettes" for name in find)
