"""What every source of input has in common."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Literal

from pondlight.core.actions import join
from pondlight.core.errors import UserError, nearest
from pondlight.core.files import typed_path
from pondlight.core.inputs import Inputs
from pondlight.core.messages import _
from pondlight.inputs.voice import SOUND_ENDINGS

SourceKind = Literal["bot", "mouse", "microphone", "osc", "phones", "sound_file", "camera_or_file"]

EARLY = 0.001  # seconds; files round their timestamps to this, so a frame may be due that soon
IDS_PER_SOURCE = 1_000_000
WORDS = ("camera", "kinect", "microphone", "phones", "bot", "mouse")
# not translated: mountings are stored under these names, as they are under a webcam's
KINECT, OVERHEAD_KINECT = KINECTS = "Kinect 1 (upright)", "Kinect 1 (overhead)"


@dataclass(frozen=True, slots=True)
class Status:
    """What the screen should say about a source."""

    message: str = ""  # one or two plain sentences; empty while all is well
    progress: float | None = None  # 0 to 1 during a download
    camera_on: bool = False
    failed: bool = False  # it could not start as asked, and `message` says why; it keeps trying
    starting: bool = False  # nothing is wrong, but no frame has come yet
    no_camera: bool = False  # the fault is that no camera is plugged in
    microphone_on: bool = False

    @property
    def is_fault(self) -> bool:
        """Whether something is wrong, and not merely starting or downloading."""
        return bool(self.message) and not self.starting and self.progress is None


class Source:
    """Something that is asked for its Inputs once a step."""

    live = False  # it runs by the wall clock, so a run with no screen must take real time
    seconds: float | None = None  # its length, if it has one
    documents: Sequence[str] = ()  # texts of the scene's file that it brings, in place of the file

    def poll(self, time: float, aspect: float) -> Inputs:
        """Return the input for the step that starts at `time`, on a stage of this aspect."""
        raise NotImplementedError

    def glance(self, time: float, aspect: float) -> Inputs:
        """Return a live source's input for a menu. Changes of setting wait for the next `poll`."""
        return self.poll(time, aspect)

    @property
    def status(self) -> Status:
        return Status()

    @property
    def devices(self) -> Sequence["Source"]:
        """The sources that it is made of, such as a group's cameras."""
        return [self]

    @property
    def statuses(self) -> Sequence[Status]:
        """One for each of its devices."""
        return [self.status]

    @property
    def watching(self) -> bool:
        """Whether people could be playing through it with their bodies now."""
        return self.live and not self.status.message

    def take_notice(self) -> str:
        """Return something that the user should be told once, if there is anything new."""
        return ""

    def look_for(self, find: Sequence[str], lanes: int = 0) -> None:
        """Track what another scene needs, if it is the kind of source that tracks."""

    def rewind(self) -> None:
        """Start again from time 0, if it is the kind of source that can."""

    def close(self) -> None:
        """Release whatever it holds. Safe to call twice."""


def source_kind(name: str) -> SourceKind:
    """Tell from its name alone what a user has given as an input."""
    word = name.lower()
    for kind in "bot", "mouse", "microphone":
        if word == kind:
            return kind
    if word.startswith("osc:"):
        return "osc"
    if word.partition(":")[0] == "phones":
        return "phones"
    return "sound_file" if word.endswith(SOUND_ENDINGS) else "camera_or_file"


def osc_address(name: str) -> str:
    return name.partition(":")[2]


def camera_or_file(name: str, folder: Path = Path()) -> Path | str | None:
    """Return a file, a camera's name, which may be one of KINECTS, or None for the first camera."""
    kind, colon, camera = name.partition(":")
    if kind.lower() == "camera":
        return camera.strip() if colon and camera.strip() else None
    if kind.strip().lower() == "kinect":
        if (mounting := camera.strip().lower()) not in ("", "overhead"):
            raise UserError(
                _('There is no source "{name}". Give kinect, or kinect:overhead.').format(name=name)
            )
        return OVERHEAD_KINECT if mounting else KINECT
    if re.fullmatch(r"kinect[ _-]?v?2", name.lower()):
        raise UserError(
            _("A Kinect 2 needs the program KinectV2-OSC. Start it, and give osc:12345.")
        )
    path = folder / typed_path(name)
    if not path.suffix and not os.path.lexists(path):
        meant = "camera" if "cam" in name.lower() else nearest(name, WORDS, likeness=0.7)
        meant = "microphone" if name.lower() in ("mic", "voice") else meant
        meant = f"osc:{name}" if name.isdecimal() and int(name) > 1023 else meant
        hint = (
            _('Did you mean "{meant}"?').format(meant=meant)
            if meant
            else _("Give a file, or camera.")
        )
        raise UserError(
            _('There is no file or source "{name}". {hint}').format(name=name, hint=hint)
        )
    return path


def merge(parts: Sequence[Inputs]) -> Inputs:
    """Combine the Inputs of several sources, keeping their people's ids apart."""
    if len(parts) == 1:
        return parts[0]
    seats = max((len(part.seats) for part in parts), default=0)
    return Inputs(
        people=tuple(
            replace(person, id=person.id + source * IDS_PER_SOURCE)
            for source, part in enumerate(parts)
            for person in part.people
        ),
        seats=tuple(reduce(join, (part.seat(n) for part in parts)) for n in range(seats)),
        changes={name: value for part in parts for name, value in part.changes.items()},
        aspect=next((part.aspect for part in parts if part.aspect), None),
        keys=tuple(key for part in parts for key in part.keys),
        clicks=tuple(click for part in parts for click in part.clicks),
        held=frozenset(key for part in parts for key in part.held),
        pointer=next((part.pointer for part in parts if part.pointer), None),
        sticks={pad: push for part in parts for pad, push in part.sticks.items()},
        wheel=sum(part.wheel for part in parts),
        poses={name: pose for part in parts for name, pose in part.poses.items()},
        document=next((part.document for part in parts if part.document), None),
        heard=tuple(phrase for part in parts for phrase in part.heard),
        silhouettes=tuple(
            replace(shape, id=shape.id + source * IDS_PER_SOURCE)
            for source, part in enumerate(parts)
            for shape in part.silhouettes
        ),
    )
