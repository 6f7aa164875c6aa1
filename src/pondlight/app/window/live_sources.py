"""A window's live tracking: the camera, which can be turned on and off, and any looping videos."""

from collections.abc import Sequence
from dataclasses import replace

from pondlight.core.inputs import Inputs, Point
from pondlight.inputs.camera import Camera
from pondlight.inputs.source import Source, Status, merge
from pondlight.inputs.vision.sources import LiveTracking

MOUSE_REST_SECONDS = 2.0


class LiveSources:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._live = [source for source in sources if source.live]
        self.cameras = [source for source in sources if isinstance(source, Camera)]

    @property
    def camera_on(self) -> bool:
        return any(camera.on for camera in self.cameras)

    @property
    def statuses(self) -> list[Status]:
        return [source.status for source in self._live]

    @property
    def watching(self) -> bool:
        """Whether people could be playing with their bodies now."""
        return any(source.watching for source in self._live)

    def switch_cameras(self) -> None:
        was_on = self.camera_on
        for camera in self.cameras:
            if camera.on == was_on:
                camera.switch()

    def hand(self, time: float, aspect: float) -> tuple[Point | None, bool]:
        """Return the hand that works a menu, and whether it has just tapped a touch table.

        With no tap, it is the highest hand. People in a looping video cannot work a menu.
        """
        present = (source for source in self._live if not isinstance(source, LiveTracking))
        seen = merge([source.glance(time, aspect) for source in present])
        if seen.clicks:
            return seen.clicks[-1], True
        hands = [(hand.x, hand.y) for person in seen.people for hand in person.hands]
        return min(hands, key=lambda hand: hand[1], default=None), False

    def without_parked_mouse(self, inputs: Inputs, mouse_rest: float) -> Inputs:
        """Drop the pointer of a mouse that lies still over the window while a camera is in use."""
        parked = mouse_rest > MOUSE_REST_SECONDS and not inputs.held and self.watching
        return replace(inputs, pointer=None) if parked else inputs
