"""What to tell someone who is setting a camera up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pondlight.core.inputs import Person
from pondlight.core.messages import N_, _, ngettext
from pondlight.inputs.source import Status
from pondlight.inputs.vision.worker.jobs import TrackedFrame

DARK = 50  # of 255; the brightest tenth of a picture that hands are lost in begins under this
# As shares of the picture's width.
NEAR_MOUTH, FAR_MOUTH, NEAR_SHOULDERS = 0.16, 0.018, 0.45
TRUSTED = 0.5


class Advice(NamedTuple):
    heading: str
    detail: str
    well: bool = False


NO_CAMERA = N_("Plug it in, and allow camera access in the system's settings.")
NOBODY = N_("Stand in view, in good light. For a camera overhead or far off, choose Silhouettes.")
LEARNING = N_("Step out of view so that the empty room can be learnt, then walk back in.")


def camera_off() -> Advice:
    privacy = _("Its picture shows only here, and is never stored or sent.")
    return Advice(_("The camera is off"), privacy)


def advise(status: Status, seen: TrackedFrame | None, find: Sequence[str]) -> Advice:
    """`find` is what the camera is looking for."""
    if seen is None:
        if status.no_camera:
            return Advice(_("No camera was found"), _(NO_CAMERA))
        if status.starting or not status.message:
            return Advice(_("Starting the camera…"), _("If the system asks, allow camera access."))
        return Advice(_("No picture"), status.message)
    if status.message:
        return Advice(_("Outlines only"), status.message)
    people, outlines = seen.sighting.people, len(seen.sighting.silhouettes)
    if tuple(find) == ("silhouettes",):
        if not outlines:
            return Advice(_("Nothing stands out"), _(LEARNING))
        words = ngettext("One outline is seen.", "{count} outlines are seen.", outlines)
        return _well(words.format(count=outlines))
    if seen.picture is not None and np.percentile(seen.picture[::8, ::8, :3], 90) < DARK:
        return Advice(
            _("It is too dark"), _("Turn on a light in front of you, or choose Silhouettes.")
        )
    if not people:
        return Advice(_("Face the camera"), _(NOBODY))
    if any(map(_too_near, people)):
        return Advice(_("Step back"), _("Leave room in the picture for your hands."))
    mouths = [person.mouth.width for person in people if person.mouth]
    if "faces" in find and not mouths:
        return Advice(_("Face the camera"), _("No face is seen yet."))
    if mouths and max(mouths) < FAR_MOUTH:
        return Advice(_("Come closer"), _("From so far off, your mouth is hard to read."))
    words = ngettext("One person is seen.", "{count} people are seen.", len(people))
    return _well(words.format(count=len(people)))


def _well(detail: str) -> Advice:
    return Advice(_("All set"), detail, well=True)


def _too_near(person: Person) -> bool:
    if person.mouth and person.mouth.width > NEAR_MOUTH:
        return True
    left, right = person.joints.get("left_shoulder"), person.joints.get("right_shoulder")
    if not (left and right) or min(left[2], right[2]) < TRUSTED:
        return False
    return abs(left[0] - right[0]) > NEAR_SHOULDERS
