"""Runs a session with no window: as fast as it can, or in real time if a source is live."""

import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import nullcontext

from pondlight.app.film import Pixels
from pondlight.app.session import Session
from pondlight.app.stop_signals import stopping_by
from pondlight.core.errors import UserError
from pondlight.core.events import Event
from pondlight.core.scene import load
from pondlight.core.world import STEPS_PER_SECOND
from pondlight.inputs.source import Source

Progress = Callable[[float], None]
RESULT_SECONDS = 4.0  # of a film, after the game has ended


def run(
    session: Session, seconds: float, progress: Progress, linger: float = 0.0
) -> Iterator[list[Event]]:
    """Yield each step's events, until the time is up or the game has been over for `linger`."""
    config, over = session.config, 0
    replayed = (config.seconds or 0) if config.stage else 0  # a --record may go on to a rematch
    live = [source for source in config.sources if source.live]
    while _starting(live):
        time.sleep(0.05)
    stopped = threading.Event()
    with (
        stopping_by(stopped.set) if live else nullcontext(),  # live input cannot be had again
        config.holding_exit(),
    ):
        started, steps = time.monotonic(), round(seconds * STEPS_PER_SECOND)
        for step in range(steps):
            if stopped.is_set() or config.exit:
                break
            if live:
                _starting(live)
                time.sleep(max(started + step / STEPS_PER_SECOND - time.monotonic(), 0))
            yield session.step()
            progress((step + 1) / steps)
            over = over + 1 if session.world.finished else 0
            if over > linger * STEPS_PER_SECOND and round(session.time, 5) >= replayed:
                break
    if session.parting_events is not None:
        yield session.parting_events
    session.finish()


def frames(
    session: Session,
    seconds: float,
    size: tuple[int, int],
    rate: int,
    progress: Progress,
    start: float = 0,
) -> Generator[Pixels, None, None]:
    """Yield `rate` pictures a second from `start`, or with a rate of 0 the last. Needs GL."""
    from pondlight.gfx.gpu import Gpu
    from pondlight.gfx.view import Painter
    from pondlight.ui.canvas import Canvas

    scene = session.config.scene
    with Gpu() as gpu, Painter(scene, session.world) as painter:
        target, canvas, drawn = gpu.layer(size), Canvas(gpu), False
        overlay = load(scene.overlay)(session.world) if scene.overlay else None

        def picture() -> Pixels:
            with session.config.holding_exit():
                painter.draw(target)
                if overlay:
                    canvas.begin(target)
                    overlay.draw(canvas, session.inputs.pointer)
            return target.read()

        for step, events in enumerate(run(session, seconds, progress, RESULT_SECONDS), 1):
            painter.observe(events)
            if rate and step % (STEPS_PER_SECOND // rate) == 0 and session.time > start:
                yield picture()
                drawn = True
        if not drawn:
            yield picture()


def _starting(sources: Sequence[Source]) -> bool:
    """Return whether a source is still starting. One that has failed ends the run."""
    statuses = [source.status for source in sources]
    for status in statuses:
        if status.failed:
            raise UserError(status.message)
    return any(status.message for status in statuses)
