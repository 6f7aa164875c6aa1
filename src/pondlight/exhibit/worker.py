"""The child process that runs the show. It tells the supervisor how it is doing."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from pondlight.app.stop_signals import stopping_by
from pondlight.app.window.pacing import paced_frames
from pondlight.core.child_process import Link
from pondlight.core.errors import UserError
from pondlight.core.messages import N_, _
from pondlight.exhibit.equipment.equipment import open_equipment
from pondlight.exhibit.exhibit import Exhibit, ResumePoint
from pondlight.exhibit.messages import Edit, GoTo, Order, ServiceState
from pondlight.exhibit.programme import Programme, parse_programme
from pondlight.exhibit.staff_menu import open_staff_menu
from pondlight.gfx import context

BEAT_SECONDS = 0.5
DISPLAY_SECONDS = 1.0  # between looks for a display
DARK_RATE = 8  # frames a second while the screen is black

NO_DISPLAY = N_("There is no display to open a window on.")
HIDDEN = N_("The window is minimised or on no display.")


@contextmanager
def open_exhibit(
    programme: Programme, place: ResumePoint, loading: Callable[[int], None] = lambda act: None
) -> Iterator[Exhibit]:
    with (
        open_equipment(programme.equipment, programme.folder) as equipment,
        closing(Exhibit(programme, equipment, place, open_staff_menu, loading)) as exhibit,
    ):
        yield exhibit


def frames(exhibit: Exhibit) -> Iterator[None]:
    """Yield after each frame, until the staff end the show."""
    kiosk = exhibit.kiosk
    for elapsed in paced_frames(lambda: DARK_RATE if kiosk.dark else kiosk.wanted_rate()):
        if not kiosk.running:
            return
        exhibit.frame(elapsed, datetime.today())
        yield


class _SupervisorLog(logging.Handler):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link

    def emit(self, record: logging.LogRecord) -> None:
        self._link.send({"log": self.format(record)})


def _send_pulses(link: Link) -> None:
    """Show that the process lives, however long a frame takes."""
    while not link.closed.wait(BEAT_SECONDS):
        link.send({"pulse": True})


def run_show(link: Link, path: Path, text: str, place: dict[str, Any]) -> None:
    """`text` is the show's file as it was last checked, since it may be half edited by now."""
    logging.basicConfig(format="%(message)s", handlers=[_SupervisorLog(link)])
    logging.captureWarnings(True)
    logging.getLogger("pondlight").setLevel(logging.INFO)
    threading.Thread(target=_send_pulses, args=(link,), daemon=True).start()
    with stopping_by(link.closed.set):
        _run_until_closed(link, parse_programme(text, path, to_play=True), place)


def _run_until_closed(link: Link, programme: Programme, place: dict[str, Any]) -> None:
    show = _Show(link, programme, ResumePoint(**place))
    while _wait_for_a_display(link) and show.play_until_new_equipment():
        pass


def _wait_for_a_display(link: Link) -> bool:
    while not context.start_display():
        link.send({"waiting": _(NO_DISPLAY)})
        if link.closed.wait(DISPLAY_SECONDS):
            return False
    return True


class _Show:
    def __init__(self, link: Link, programme: Programme, place: ResumePoint) -> None:
        self._link, self._programme, self._place = link, programme, place
        self._services, self._beat, self._state = ServiceState(), 0.0, ""

    def play_until_new_equipment(self) -> bool:
        """Return whether an edit has changed the equipment, which must then be opened afresh."""
        early = self._link.waiting()
        for order in early:  # such as to go back to a scene that was wrongly passed over
            if isinstance(order, GoTo):
                self._place = self._place.model_copy(update=order.changes)
        orders = [self._services, *(it for it in early if not isinstance(it, GoTo))]
        with open_exhibit(self._programme, self._place, self._loading) as exhibit:
            for _frame in frames(exhibit):
                if self._link.closed.is_set():
                    break
                for order in [*orders, *self._link.waiting()]:
                    self._obey(exhibit, order)
                orders = []
                # An open menu may hold corners that are not kept yet.
                if self._programme.equipment != exhibit.equipment.settings and exhibit.kiosk.locked:
                    self._place, self._services = exhibit.place, exhibit.services
                    self._loading(self._place.act)
                    return True
                if exhibit.state != self._state or time.perf_counter() > self._beat + BEAT_SECONDS:
                    self._beat, self._state = time.perf_counter(), exhibit.state
                    for message in reports(exhibit):
                        self._link.send(message)
            exhibit.equipment.announce_the_end()
        if not self._link.closed.is_set():
            self._link.send({"ended": True})
        return False

    def _obey(self, exhibit: Exhibit, order: Order) -> None:
        self._beat = 0.0  # so that the staff see it done
        if not isinstance(order, Edit):
            exhibit.obey(order)
            return
        try:
            self._programme = parse_programme(order.text, self._programme.path, to_play=True)
        except UserError as error:  # a file that it names has changed since it was checked
            logging.getLogger(__name__).warning(str(error))
        else:
            exhibit.change(self._programme)

    def _loading(self, act: int) -> None:
        self._beat = 0.0
        self._link.send({"loading": act})


def reports(exhibit: Exhibit) -> Iterator[dict[str, Any]]:
    """Yield all that the supervisor has yet to hear."""
    status = exhibit.status()
    if not exhibit.equipment.is_visible(time.perf_counter()):
        status |= {"state": "hidden", "faults": [_(HIDDEN), *status["faults"]]}
    yield {
        "status": status,
        "place": exhibit.place.model_dump(),
        "visitors": exhibit.visitors.take(),
    }
    while exhibit.requests:
        yield exhibit.requests.pop(0)
    if jpeg := exhibit.picture.jpeg:
        exhibit.picture.jpeg = None
        yield {"picture": jpeg}
