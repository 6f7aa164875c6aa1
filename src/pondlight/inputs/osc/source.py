"""Listening for OSC. Each step reads what has arrived since the last."""

import math
import re
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from pondlight.core.errors import UserError
from pondlight.core.inputs import Corners, Inputs, Sighting
from pondlight.core.messages import _
from pondlight.core.settings import Settings
from pondlight.inputs.osc.address import host_and_port
from pondlight.inputs.osc.decoder import Decoder
from pondlight.inputs.osc.packets import Message
from pondlight.inputs.osc.port import ListeningPort
from pondlight.inputs.source import Source, Status

LARGEST_PACKET = 65_536
BYTES_A_SECOND = 600_000  # nearly twice what six Kinect bodies need; past it, the oldest are lost
LEAST_COST = 32  # bytes that even an empty packet counts for
MOST_READS = 2048  # more than the system's buffer holds, so one step empties it
IN_USE_SECONDS = 10.0  # how long after the last person a sensor still counts as the way to play


class OscInput(Source):
    """`address` is [HOST:]PORT, then @WxH if FaceOSC's picture is not 640x480.

    A failure to listen that is a `waits_out` goes into the status, and is tried again.
    """

    live = True

    def __init__(
        self, address: str, settings: Settings, waits_out: type[UserError] | None = None
    ) -> None:
        address, size = check_address(address)
        self._decoder = Decoder(settings, size) if size else Decoder(settings)
        self._port = ListeningPort(address, waits_out)
        self._allowance, self._read_at = float(LARGEST_PACKET), monotonic()
        self._seen_at = -math.inf

    @property
    def settings(self) -> Settings:
        """What changes of setting are checked against."""
        return self._decoder.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._decoder.check_against(settings)

    @property
    def skipped(self) -> int:
        """How many packets and messages were malformed, unusable, or lost to a flood."""
        return self._decoder.skipped

    @property
    def cues(self) -> deque[Message]:
        """What has been sent to /pondlight/show/, oldest first, for an exhibit to take."""
        return self._decoder.cues

    def view(self, sensor: str) -> Sighting:
        """Return the people as one of the decoder's SENSORS sees them."""
        return self._decoder.views[sensor]

    def set_corners(self, corners: Mapping[str, Corners | None]) -> None:
        """Say where the stage lies in each sensor's view."""
        self._decoder.corners = corners

    @property
    def status(self) -> Status:
        return Status(fault := self._port.fault, failed=bool(fault))

    @property
    def watching(self) -> bool:
        return monotonic() - self._seen_at < IN_USE_SECONDS

    def poll(self, time: float, aspect: float) -> Inputs:
        return replace(self.glance(time, aspect), changes=self._decoder.take_changes())

    def glance(self, time: float, aspect: float) -> Inputs:
        now = monotonic()
        for packet, host in self._arrivals(now):
            self._decoder.hear(packet, host, now)
        inputs = self._decoder.look(now, aspect)
        if inputs.people:
            self._seen_at = now
        return inputs

    def close(self) -> None:
        self._port.close()

    def _arrivals(self, now: float) -> deque[tuple[bytes, str]]:
        """Empty the socket, and return the newest packets that there is time to decode."""
        earned, self._read_at = (now - self._read_at) * BYTES_A_SECOND, now
        self._allowance = min(self._allowance + earned, LARGEST_PACKET)
        packets: deque[tuple[bytes, str]] = deque()
        if not (listener := self._port.socket):
            return packets
        with suppress(OSError):  # there is nothing more to read
            for _read in range(MOST_READS):
                packet, sender = listener.recvfrom(LARGEST_PACKET)
                packets.append((packet, sender[0]))
                self._allowance -= max(len(packet), LEAST_COST)
                while self._allowance < 0 and packets:
                    self._allowance += max(len(packets.popleft()[0]), LEAST_COST)
                    self._decoder.skipped += 1
        return packets


def check_address(text: str) -> tuple[str, tuple[int, int] | None]:
    """Return the address to listen on, and the size of FaceOSC's picture if it is given."""
    address, sized, size = text.partition("@")
    picture = _picture_size(size) if sized else None
    host_and_port(address)
    return address, picture


def _picture_size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([1-9][0-9]{1,4}) *x *([1-9][0-9]{1,4})", text.strip().lower())
    if not size:
        raise UserError(
            _('"{text}" is not the size of a picture. Write it as in osc:8338@1280x720.').format(
                text=text
            )
        )
    return int(size[1]), int(size[2])
