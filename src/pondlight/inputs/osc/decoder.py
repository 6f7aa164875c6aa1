"""Sorting messages out by address, and keeping what they have said."""

import itertools
from collections import deque
from collections.abc import Mapping

from pondlight.core.errors import UserError
from pondlight.core.inputs import Corners, Inputs, SettingValue, Sighting
from pondlight.core.settings import Settings
from pondlight.core.stage import placing, to_stage
from pondlight.inputs.osc import kinect
from pondlight.inputs.osc.face import Face
from pondlight.inputs.osc.packets import Message, unpack
from pondlight.inputs.osc.touch import Touches
from pondlight.inputs.source import IDS_PER_SOURCE

SET = "/pondlight/set/"
SHOW = "/pondlight/show/"
MOST_CUES = 32  # that wait to be taken
SENSORS = ("face", "kinect", "touch")  # each has its own view, and its own corners
FACE_ROOTS = {"found", "pose", "gesture", "raw"}
BODY_ROOTS = {"bodies", "joint", "new_user", "new_skel", "lost_user", "user", "orient"}


class Decoder:
    """It has no socket and no clock: `now` is any count of seconds that never goes back."""

    def __init__(self, settings: Settings, picture: tuple[int, int] = (640, 480)) -> None:
        self.skipped = 0  # packets and messages that could not be used
        self.cues: deque[Message] = deque(maxlen=MOST_CUES)  # for an exhibit
        self.corners: Mapping[str, Corners | None] = {}  # where the stage lies for each sensor
        self.views = dict.fromkeys(SENSORS, Sighting(0.0, kinect.ASPECT))  # as of the last look
        self._picture = picture
        ids = (number % (IDS_PER_SOURCE - 1) + 1 for number in itertools.count())
        self._face, self._touches = Face(picture, ids), Touches(ids)
        self._skeletons = kinect.Skeletons(ids)
        self.check_against(settings)

    def check_against(self, settings: Settings) -> None:
        """Take a new scene's settings. Changes that were meant for the last one are dropped."""
        self.settings, self._declared = settings, settings.declarations()
        self._changes: dict[str, SettingValue] = {}

    def hear(self, packet: bytes, host: str, now: float) -> None:
        for message in unpack(packet):
            try:
                if message is None:
                    raise ValueError("malformed")
                self._route(message, host, now)
            except (ValueError, UserError):
                self.skipped += 1

    def look(self, now: float, aspect: float) -> Inputs:
        """Return who is there, and the touches that have landed since the last look."""
        width, height = self._picture
        seen = {
            "face": (width / height, self._face.people(now)),
            "kinect": (kinect.ASPECT, self._skeletons.people(now)),
            "touch": (aspect, self._touches.people(now)),  # with no corners, it is the stage
        }
        self.views = {
            sensor: Sighting(now, shape, tuple(people), corners=self.corners.get(sensor))
            for sensor, (shape, people) in seen.items()
        }
        people = tuple(one for view in self.views.values() for one in to_stage(view, aspect))
        landings, self._touches.landings = self._touches.landings, []
        clicks = (placing(self.views["touch"], aspect)(*place) for place in landings)
        return Inputs(people, clicks=tuple(at for at in clicks if 0 <= min(at) <= max(at) <= 1))

    def take_changes(self) -> dict[str, SettingValue]:
        changes, self._changes = self._changes, {}
        return changes

    def _route(self, message: Message, host: str, now: float) -> None:
        """Addresses of other programs are no fault, and are passed over."""
        root = message.address.split("/", 2)[1]
        if root in BODY_ROOTS:
            self._skeletons.hear(message, host, now)
        elif root in FACE_ROOTS:
            self._face.hear(message, now)
        elif root in ("tuio", "tuio2"):
            self._touches.hear(message, host, now)
        elif message.address.startswith(SET):
            self._set(message)
        elif message.address.startswith(SHOW):
            self.cues.append(Message(message.address.removeprefix(SHOW), message.values))

    def _set(self, message: Message) -> None:
        name = message.address.removeprefix(SET).lower().replace("-", "_")
        (value,) = message.values
        if name not in self._declared:
            raise ValueError("there is no such setting")
        if isinstance(value, float):
            # A fader sends 32-bit floats: its 0.1 is a little over, and its counts have fractions.
            counted = type(self._declared[name].default) is int
            value = round(value) if counted else float(f"{value:.7g}")
        self._changes[name] = getattr(self.settings.changed({name: value}), name)
