"""A camera with a switch."""

from collections.abc import Sequence

from pondlight.core.inputs import Inputs
from pondlight.inputs.source import Source, Status
from pondlight.inputs.vision.sources import LiveTracking


class Camera(Source):
    """`name` is None for the first one that works."""

    live = True

    def __init__(self, name: str | None, find: Sequence[str], on: bool) -> None:
        self._name, self._find = name, find
        self._tracking: LiveTracking | None = None
        if on:
            self.switch()

    @property
    def on(self) -> bool:
        return self._tracking is not None and not self._tracking.status.failed

    def switch(self) -> None:
        was_on = self.on
        self.close()
        if not was_on:
            self._tracking = LiveTracking(self._name, self._find)

    def look_for(self, find: Sequence[str], lanes: int = 0) -> None:
        self._find = find

    @property
    def watching(self) -> bool:
        return self.on and super().watching

    def poll(self, time: float, aspect: float) -> Inputs:
        return self._tracking.poll(time, aspect) if self._tracking else Inputs()

    @property
    def status(self) -> Status:
        return self._tracking.status if self._tracking else Status()

    def close(self) -> None:
        if self._tracking:
            self._tracking.close()
        self._tracking = None
