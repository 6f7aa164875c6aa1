"""Following faces or hands from frame to frame.

Reading landmarks where a part last was is cheap and precise. Searching is dear, so it is done only
while there is room for another part, in one window of the picture at a time.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from pondlight.inputs.vision.networks import Pixels, Region
from pondlight.inputs.vision.parts import Landmarks

Part = TypeVar("Part", bound=Landmarks)
Found = TypeVar("Found", bound=Landmarks, covariant=True)

MOST = 4  # parts of one kind
SEARCH_EVERY = 0.16  # seconds between searches while something is tracked
IDLE_EVERY = 0.06  # and while nothing is; searching every frame would keep a core busy all day
KNOWN = 0.15  # a detection this near a track, in sides of its region, is that track
SAME = 0.35  # two tracks this near each other, in sizes of the larger, are on one part
RETURN = 1.5  # a part found this near a lost one, in its sizes, is that one again
NEARBY = 4.0  # the window in which a lost part is sought, in sides of its region


class Finder(Protocol[Found]):
    def search(self, rgb: Pixels, window: Region) -> list[Region]: ...

    def read(self, rgb: Pixels, region: Region) -> Found | None: ...


@dataclass(slots=True, eq=False)
class Track(Generic[Part]):
    id: int
    part: Part  # as last seen
    seen: float  # when that was
    lost: bool = False


class Follower(Generic[Part]):
    def __init__(self, finder: Finder[Part], memory: float) -> None:
        """A lost part may come back under its own id for `memory` seconds."""
        self.tracks: list[Track[Part]] = []
        self._finder, self._memory = finder, memory
        self._ids: Iterator[int] = itertools.count(1)
        self._searched: float | None = None
        self._sweeps, self._retries = itertools.count(), itertools.count()

    def forget(self) -> None:
        self.tracks, self._searched = [], None

    def follow(self, rgb: Pixels, time: float, windows: Sequence[Region]) -> None:
        """Bring the tracks up to this frame. New parts are sought in the `windows`, in turn."""
        for track in self._live():
            part = self._read(rgb, track.part.region, before=track)
            track.lost = part is None
            if part is not None:
                track.part, track.seen = part, time
        self.tracks = [track for track in self.tracks if time - track.seen <= self._memory]
        for window in self._due(time, windows):
            if len(self._live()) < MOST:
                self._search(rgb, time, window)

    def _live(self) -> list[Track[Part]]:
        return [track for track in self.tracks if not track.lost]

    def _due(self, time: float, windows: Sequence[Region]) -> Sequence[Region]:
        """Choose where to search in this frame."""
        if self._searched is None:  # the first frame may be the only one
            self._searched = time
            return list(dict.fromkeys(windows))
        if time - self._searched >= (SEARCH_EVERY if self.tracks else IDLE_EVERY):
            self._searched = time
            return [windows[next(self._sweeps) % len(windows)]]
        if lost := [track.part.region for track in self.tracks if track.lost]:
            last = lost[next(self._retries) % len(lost)]
            return [Region(last.x, last.y, NEARBY * last.side)]
        return []

    def _search(self, rgb: Pixels, time: float, window: Region) -> None:
        for region in self._finder.search(rgb, window)[: 2 * MOST]:
            taken = [track.part.region for track in self._live()]
            if len(taken) >= MOST:
                return
            if any(math.hypot(region.x - r.x, region.y - r.y) < KNOWN * r.side for r in taken):
                continue
            # A detector's region is rough: the second reading is the one to trust.
            rough = self._read(rgb, region)
            part = self._read(rgb, rough.region) if rough else None
            if part is not None:
                self._admit(part, time)

    def _read(self, rgb: Pixels, region: Region, before: Track[Part] | None = None) -> Part | None:
        """Read the part in a region, unless it is off the picture or an older track has it."""
        part = self._finder.read(rgb, region)
        if part is None:
            return None
        height, width = rgb.shape[:2]
        if not (0 <= part.centre[0] <= width and 0 <= part.centre[1] <= height):
            return None
        for other in itertools.takewhile(lambda track: track is not before, self._live()):
            if math.dist(part.centre, other.part.centre) < SAME * max(part.size, other.part.size):
                return None
        return part

    def _admit(self, part: Part, time: float) -> None:
        def distance(track: Track[Part]) -> float:
            return math.dist(track.part.centre, part.centre) / max(part.size, track.part.size)

        nearest = min((track for track in self.tracks if track.lost), key=distance, default=None)
        if nearest and distance(nearest) < RETURN:
            nearest.part, nearest.seen, nearest.lost = part, time, False
        else:
            self.tracks.append(Track(next(self._ids), part, time))
