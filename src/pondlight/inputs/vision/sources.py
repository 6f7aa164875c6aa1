"""Videos, pictures and cameras as sources of people. The tracking itself runs in a child."""

import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Self

from pondlight.core.errors import UserError
from pondlight.core.inputs import Inputs, Sighting
from pondlight.core.stage import to_stage
from pondlight.inputs.source import EARLY, Source, Status
from pondlight.inputs.vision import check_find, jobs, media
from pondlight.inputs.vision.child import Child
from pondlight.inputs.vision.models import Progress, fetch_models

STALE = 1.5  # seconds with no frame, after which a live source's people go away
GIVE_UP = 30.0  # seconds with no word from the child; time enough to allow camera access
TICK = 0.05  # seconds between looks at whether a live source has been closed


class FileSightings:
    """The people in every frame of a video, or in a picture. Each pass tracks the file afresh."""

    def __init__(self, path: Path, find: Sequence[str], progress: Progress | None = None) -> None:
        self._path, self._find = path, check_find(find)
        length = media.measure(path)
        self.seconds, self.frames = length.seconds, length.frames
        self._models = fetch_models(progress)
        self._children: list[Child] = []

    def __iter__(self) -> Generator[Sighting, None, None]:
        with closing(Child(jobs.track_file, self._path, self._find, self._models)) as child:
            self._children.append(child)
            while isinstance(sighting := child.receive(), Sighting):
                yield sighting

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        while self._children:
            self._children.pop().close()


class TrackedFile(Source):
    """A file tracked in step with the scene, so that a run repeats. `poll` waits for its frame."""

    def __init__(self, path: Path, find: Sequence[str], progress: Progress | None = None) -> None:
        self._file = FileSightings(path, find, progress)
        self.seconds = self._file.seconds
        self._frames = iter(self._file)
        self._shown: Sighting | None = None
        self._next: Sighting | None = None

    def poll(self, time: float, aspect: float) -> Inputs:
        due = time + EARLY
        if self.seconds is not None and due >= self.seconds:
            return Inputs()
        if self._shown and due < self._shown.time:  # the scene has started again
            self._frames.close()
            self._frames, self._shown, self._next = iter(self._file), None, None
        self._next = self._next or next(self._frames, None)
        while self._next and self._next.time <= due:
            self._shown, self._next = self._next, next(self._frames, None)
        return Inputs(people=to_stage(self._shown, aspect) if self._shown else ())

    def close(self) -> None:
        self._frames.close()


class _Closed(Exception):
    """The source was closed while its thread was at work."""


class LiveTracking(Source):
    """People as they are now: from a camera, a video that loops in real time, or a picture.

    A str is a camera's number or part of its name, and None is the first camera that works. A
    thread fetches the models, starts the child and keeps its newest Sighting, so no caller waits.
    """

    live = True

    def __init__(self, source: Path | str | None, find: Sequence[str]) -> None:
        self._source, self._find = source, check_find(find)
        if isinstance(source, Path):
            media.check_header(source)
        self._name = "video" if isinstance(source, Path) else "camera"
        self._changed = threading.Condition()
        self._status = self._starting = Status("Starting tracking…")
        self._sighting: Sighting | None = None
        self._closed = self._ended = False
        self._thread = threading.Thread(target=self._work, name="pondlight-tracking", daemon=True)
        self._thread.start()

    @property
    def status(self) -> Status:
        return self._status

    def latest(self) -> Sighting | None:
        """Return the newest frame's people, or None while no frames are coming."""
        return self._sighting

    def poll(self, time: float, aspect: float) -> Inputs:
        sighting = self.latest()
        return Inputs(people=to_stage(sighting, aspect) if sighting else ())

    def sightings(self) -> Iterator[Sighting]:
        """Wait for each newly tracked frame, until the source is closed or fails."""
        given = None
        while True:
            with self._changed:
                while not self._ended and (self._sighting is None or self._sighting is given):
                    self._changed.wait(0.5)  # Windows cannot interrupt an endless wait
                sighting, status = self._sighting, self._status
            if status.failed:
                raise UserError(status.message)
            if sighting is None or sighting is given:
                return
            given = sighting
            yield sighting

    def close(self) -> None:
        self._closed = True
        self._thread.join(3.0)
        self._show(None, self._status)

    def _show(self, sighting: Sighting | None, status: Status) -> None:
        with self._changed:
            self._sighting, self._status = None if self._closed else sighting, status
            self._changed.notify_all()

    def _work(self) -> None:
        try:
            with closing(self._start()) as child:
                self._listen(child)
        except _Closed:
            self._show(None, Status())
        except UserError as error:
            self._show(None, Status(str(error), failed=True))
        except Exception as error:  # the scene plays on, and must be told why nobody is there
            self._show(None, Status(f"Tracking could not start ({error}).", failed=True))
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _start(self) -> Child:
        source = self._source
        seconds = media.measure(source).seconds if isinstance(source, Path) else None
        models = fetch_models(self._fetching)
        self._stop_if_closed()
        self._show(None, self._starting)
        if not isinstance(source, Path):
            return Child(jobs.track_camera, source, self._find, models)
        if seconds is None:
            return Child(jobs.track_file, source, self._find, models)
        return Child(jobs.track_loop, source, seconds, self._find, models)

    def _fetching(self, fraction: float) -> None:
        self._stop_if_closed()
        self._show(None, Status("Fetching the tracking models…", progress=fraction))

    def _stop_if_closed(self) -> None:
        if self._closed:
            raise _Closed

    def _listen(self, child: Child) -> None:
        """Keep up with the child until its job is done, as only a picture's ever is."""
        silence = 0.0  # counted in ticks, so that a laptop's sleep is not a silent camera
        while silence < GIVE_UP:
            self._stop_if_closed()
            camera_on = self._status.camera_on
            if not child.ready(TICK):
                silence += TICK
                if silence > STALE and self._sighting:
                    stalled = f"The {self._name} has stopped sending pictures."
                    self._show(None, Status(stalled, camera_on=camera_on))
                continue
            silence = 0.0
            match child.receive():
                case Sighting() as sighting:
                    self._show(sighting, Status(camera_on=camera_on))
                case jobs.CameraOn(on):
                    self._show(self._sighting, replace(self._status, camera_on=on))
                case _:
                    return
        raise UserError(f"The {self._name} sends no pictures.")


def list_cameras() -> list[str]:
    """Return the cameras' names, without turning any on. A camera's number is its place here."""
    with closing(Child(jobs.name_cameras)) as child:
        names = child.receive() if child.ready(GIVE_UP) else None
    if not isinstance(names, list):
        raise UserError("The system did not answer when asked for its cameras.")
    return names
