"""What every source of input has in common."""

from dataclasses import dataclass

from pondlight.core.inputs import Inputs


@dataclass(frozen=True, slots=True)
class Status:
    """What the screen should say about a source."""

    message: str = ""  # one or two plain sentences; empty while all is well
    progress: float | None = None  # 0 to 1 during a download
    camera_on: bool = False
    failed: bool = False  # it has given up, and `message` says why


class Source:
    """Something that is asked for its Inputs once a step."""

    live = False  # it runs by the wall clock, so a run with no screen must take real time
    seconds: float | None = None  # its length, if it has one

    def poll(self, time: float, aspect: float) -> Inputs:
        """Return the input for the step that starts at `time`, on a stage of this aspect."""
        raise NotImplementedError

    @property
    def status(self) -> Status:
        return Status()

    def close(self) -> None:
        """Release whatever it holds. Safe to call twice."""
