"""The process that the supervisor watches: its arguments are SHOW, COPY and PLACE.

It writes a line of JSON on standard output twice a second, logs on standard error, and ends when
standard input does.
"""

import json
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import pygame

from pondlight.app.player import MOST_FRAMES_A_SECOND
from pondlight.core.errors import UserError
from pondlight.core.settings import Settings
from pondlight.exhibit.exhibit import Exhibit, Place
from pondlight.exhibit.programme import Programme, read_programme
from pondlight.exhibit.projector import Projector
from pondlight.gfx import context
from pondlight.inputs.camera import Camera
from pondlight.inputs.osc.source import OscInput
from pondlight.inputs.source import Source, camera_or_file
from pondlight.inputs.vision.sources import LiveTracking

BEAT_SECONDS = 0.5
DARK_FRAMES_A_SECOND = 10
LONGEST_FRAME = 1.0  # seconds; a scene's loading is not counted against its time


@contextmanager
def staged(
    programme: Programme, place: Place, loading: Callable[[int], None] = lambda act: None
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
        pace.tick(DARK_FRAMES_A_SECOND if exhibit.kiosk.dark else MOST_FRAMES_A_SECOND)


def _open(name: str, programme: Programme) -> Source:
    if name.lower().startswith("osc:"):
        return OscInput(name[len("osc:") :], Settings())
    source = camera_or_file(name, programme.path.parent)
    return LiveTracking(source, ()) if isinstance(source, Path) else Camera(source, (), on=False)


def _tell(**news: Any) -> None:
    print(json.dumps(news), flush=True)


def main() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("pondlight").setLevel(logging.INFO)
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C is for the supervisor, which then tells us
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    stop, beat = threading.Event(), 0.0

    def wait_for_supervisor() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    threading.Thread(target=wait_for_supervisor, daemon=True).start()

    def loading(act: int) -> None:
        nonlocal beat
        beat = 0.0
        _tell(loading=act)

    try:
        programme = read_programme(Path(sys.argv[1]), Path(sys.argv[2]))
        place = Place.model_validate_json(sys.argv[3])
        with staged(programme, place, loading) as exhibit:
            for _ in frames(exhibit):
                if stop.is_set():
                    return
                if time.perf_counter() - beat > BEAT_SECONDS:
                    beat = time.perf_counter()
                    _tell(status=exhibit.status(), place=exhibit.place.model_dump())
            _tell(ended=True)
    except UserError as error:
        _tell(refusal=str(error))


if __name__ == "__main__":
    main()
