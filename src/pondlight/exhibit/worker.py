"""The process that the supervisor watches.

It reads its orders as a line of JSON on standard input, and ends when that closes. It writes
lines of JSON on standard output, and logs on standard error.
"""

import json
import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import pygame

from pondlight.core.errors import UserError
from pondlight.core.settings import Settings
from pondlight.exhibit.exhibit import Exhibit, ResumePoint
from pondlight.exhibit.placement import Visibility
from pondlight.exhibit.programme import Programme, parse_programme
from pondlight.exhibit.projector import Projector
from pondlight.gfx import context
from pondlight.inputs.camera import Camera
from pondlight.inputs.osc.source import OscInput
from pondlight.inputs.source import Source, camera_or_file
from pondlight.inputs.vision.sources import LiveTracking

BEAT_SECONDS = 0.5
DISPLAY_SECONDS = 1.0  # between looks for a display
DARK_FRAMES_A_SECOND = 10
LONGEST_FRAME = 1.0  # seconds; a scene's loading is not counted against its time

NO_DISPLAY = "There is no display to open a window on."
HIDDEN = "The window is minimised or on no display."


@contextmanager
def staged(
    programme: Programme, place: ResumePoint, loading: Callable[[int], None] = lambda act: None
) -> Iterator[Exhibit]:
    os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = "0"
    with ExitStack() as stack:
        sources = [
            stack.enter_context(closing(_open(name, programme)))
            for name in programme.inputs
            if name.lower() != "mouse"
        ]
        window = stack.enter_context(context.window("Pondlight", None))
        pygame.display.set_allow_screensaver(False)
        projector = stack.enter_context(closing(Projector(window, programme.house)))
        yield stack.enter_context(closing(Exhibit(programme, projector, sources, place, loading)))


def frames(exhibit: Exhibit) -> Iterator[None]:
    """Yield after each frame, until the staff end the show."""
    pace, last = pygame.Clock(), time.perf_counter()
    while exhibit.kiosk.running:
        now = time.perf_counter()
        exhibit.frame(min(now - last, LONGEST_FRAME), datetime.now())
        last = now
        yield
        pace.tick(
            DARK_FRAMES_A_SECOND if exhibit.kiosk.dark else exhibit.kiosk.MOST_FRAMES_A_SECOND
        )


def _open(name: str, programme: Programme) -> Source:
    """Return a source that keeps trying, however it fails."""
    if name.lower().startswith("osc:"):
        return OscInput(name[len("osc:") :], Settings(), waits_out=UserError)
    source = camera_or_file(name, programme.path.parent)
    if isinstance(source, Path):
        return LiveTracking(source, (), waits_for_file=True)
    return Camera(source, (), on=False)


class SupervisorLink:
    """It moves the two pipes aside, where a scene's `print` and our own children miss them."""

    def __init__(self) -> None:
        self._in, self._out = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb", 0)
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._turn, self.stop = threading.Lock(), threading.Event()
        self.orders = json.loads(self._in.readline())
        for job in self._wait_for_end, self._pulse:
            threading.Thread(target=job, daemon=True).start()

    def tell(self, **news: Any) -> None:
        with self._turn, suppress(OSError):  # with the supervisor gone, `stop` is set
            self._out.write(f"{json.dumps(news)}\n".encode())

    def _wait_for_end(self) -> None:
        self._in.read(1)
        self.stop.set()

    def _pulse(self) -> None:
        """Show that the process lives, however long a frame takes."""
        while not self.stop.wait(BEAT_SECONDS):
            self.tell(pulse=True)


def _perform(link: SupervisorLink) -> None:
    beat = 0.0

    def loading(act: int) -> None:
        nonlocal beat
        beat = 0.0
        link.tell(loading=act)

    programme = parse_programme(link.orders["text"], Path(link.orders["path"]))
    while not context.start_display():
        link.tell(waiting=NO_DISPLAY)
        if link.stop.wait(DISPLAY_SECONDS):
            return
    with staged(programme, ResumePoint(**link.orders["place"]), loading) as exhibit:
        visibility = Visibility(exhibit.projector.window)
        for _ in frames(exhibit):
            if link.stop.is_set():
                return
            if time.perf_counter() - beat > BEAT_SECONDS:
                beat, status = time.perf_counter(), exhibit.status()
                if not visibility.check(beat):
                    status |= {"state": "hidden", "faults": [HIDDEN, *status["faults"]]}
                link.tell(status=status, place=exhibit.place.model_dump())
        link.tell(ended=True)


def main() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("pondlight").setLevel(logging.INFO)
    link = SupervisorLink()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the supervisor, which tells us
    signal.signal(signal.SIGTERM, lambda *_: link.stop.set())
    try:
        _perform(link)
    except UserError as error:
        link.tell(refusal=str(error))


if __name__ == "__main__":
    main()
