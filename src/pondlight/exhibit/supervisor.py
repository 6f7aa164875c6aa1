"""Keeps a show running: it restarts one that fails or freezes, and keeps its log and status."""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any

from pondlight.app.persistence.language import use_language
from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.exhibit import watchdog
from pondlight.exhibit.log_file import LogFile, open_log
from pondlight.exhibit.messages import Edit, GoTo, Order, ServiceState
from pondlight.exhibit.programme import Programme
from pondlight.exhibit.services import Services
from pondlight.exhibit.show_file import ShowFile
from pondlight.exhibit.status_file import StatusFile

SHOW = "pondlight.exhibit.worker:run_show"

# All in seconds.
HEALTHY = 60.0  # a show that ran this long is restarted at once
WAITS = (0, 1, 2, 4, 8, 16, 30)  # before each restart in a row
TICK, STATUS_EVERY = 0.1, 1.0

IDLE = {"frame_rate": 0, "camera": "off", "faults": []}


class Supervisor:
    def __init__(self, programme: Programme) -> None:
        use_language(programme.settings.language)
        self._programme, self.stopping = programme, threading.Event()
        self._show_file, self._status_file = ShowFile(programme), _status_file(programme)
        self._log_file = LogFile(programme.folder)
        self._log, self._watchdog = open_log(self._log_file), watchdog.Watchdog()
        self._place: dict[str, Any] = {"act": 0}
        self._status: dict[str, Any] = {"state": "starting", "scene": None, **IDLE}
        self._restarts, self._last_failure = 0, ""
        self._opened: set[int] = set()  # the acts that have drawn a frame
        self._reached: int | None = None  # the last act that the running show began to open
        self._failed_on: int | None = None  # the act of the last failure
        self._reported, self._logged_faults = 0.0, list[str]()
        self._orders: queue.SimpleQueue[Order] = queue.SimpleQueue()  # from any thread
        self._outbox: queue.SimpleQueue[Order | None] | None = None  # while there is a show
        self._services, self._told = (
            Services(programme, self._log, self._orders.put),
            ServiceState(),
        )
        self._own_faults: list[str] = []

    def run(self) -> None:
        in_a_row = 0
        self._log.info(_("The status is in {path}").format(path=self._programme.status))
        self._report()
        try:
            while not self.stopping.is_set():
                started = time.monotonic()
                if not (failure := self._watch_one()):
                    break
                in_a_row = 0 if time.monotonic() - started > HEALTHY else in_a_row
                self._skip_if_failing(self._reached, again=bool(in_a_row))
                wait = WAITS[min(in_a_row, len(WAITS) - 1)]
                in_a_row, self._restarts = in_a_row + 1, self._restarts + 1
                self._last_failure = failure
                self._log.warning(
                    _("{failure} Starting it again in {wait} s.").format(failure=failure, wait=wait)
                )
                self._stand_by("restarting")
                until = time.monotonic() + wait
                while time.monotonic() < until and not self.stopping.wait(TICK):
                    self._tend()
        finally:
            self._log.info(_("The show has ended."))
            self._stand_by("stopped")
            self._services.close()

    def _skip_if_failing(self, act: int | None, again: bool) -> None:
        """Pass over a scene that fails twice running, so that it cannot stop the whole show."""
        if again and act == self._failed_on and act is not None and act < len(self._programme.acts):
            self._place["act"] = (act + 1) % len(self._programme.acts)
            name = self._programme.acts[act].scene.name
            self._log.warning(
                _("The show failed twice running in {name}, so it moves on.").format(name=name)
            )
        self._failed_on = act

    def _undo_skip(self) -> None:
        """Go back to the scene that failed, since the cause was a lost display."""
        if self._failed_on is not None:
            self._orders.put(GoTo({"act": self._failed_on}))
            self._failed_on = None
            self._last_failure = _("The display was lost.")
            self._log.info(_("The display was lost, so the show will go on with the same scene."))

    def _watch_one(self) -> str:
        """Run the show until it ends. Return what went wrong, if anything."""
        programme, self._reached = self._programme, None
        arguments = programme.path, programme.text, self._place
        try:
            show = ChildProcess(SHOW, *arguments, saves_on_close=True, quiet=False)
        except OSError as error:
            return _("The show could not be started: {reason}.").format(reason=error.strerror)
        with closing(show), self._sending_to(show):
            try:
                return self._listen(show)
            except UserError as refusal:
                return str(refusal)
            except ChildCrashed as crash:
                for line in crash.trace.splitlines():
                    self._log.info(line)
                if crash.cause:
                    return _("The show crashed ({cause}).").format(cause=crash.cause)
                return _("The show crashed, with exit code {exit_code}.").format(
                    exit_code=crash.exit_code
                )

    @contextmanager
    def _sending_to(self, show: ChildProcess) -> Iterator[None]:
        """A thread does the sending, since a frozen show's pipe fills up."""

        def send(outbox: queue.SimpleQueue[Order | None]) -> None:
            while order := outbox.get():
                show.send(order)

        self._outbox, self._told = queue.SimpleQueue(), ServiceState()
        threading.Thread(target=send, args=(self._outbox,), daemon=True).start()
        try:
            yield
        finally:
            self._outbox.put(None)
            self._outbox = None
            self._services.hear({"pairing": False})

    def _listen(self, show: ChildProcess) -> str:
        watch, before, playing = self._watchdog, time.monotonic(), 0.0
        watch.expect(watchdog.LOADING if self._opened else watchdog.FIRST_LOADING)
        while not self.stopping.is_set():
            message, now = show.receive() if show.ready(TICK) else {}, time.monotonic()
            frozen, before = watch.is_frozen_after(now - before), now
            self._services.hear(message or {})
            match message:
                case {"log": str(line)} if not frozen:
                    self._log.info(line)
                case {"pulse": True} if not watch.is_stalled:
                    watch.hear_pulse()
                case {"status": dict(status), "place": dict(place)}:
                    if status["state"] != self._status["state"]:
                        self._reported = 0.0
                    self._status, self._place, playing = status, place, playing or now
                    self._opened.add(place["act"])
                    watch.hear_frame()
                    if now - playing > 10 * HEALTHY:
                        watch.allow_usual()
                case {"loading": int(act)}:
                    self._place["act"] = self._reached = act
                    watch.expect(
                        watchdog.LOADING if act in self._opened else watchdog.FIRST_LOADING
                    )
                    if not playing and self._status["state"] == "waiting":
                        self._stand_by("starting")
                case {"waiting": str(why)}:
                    self._status |= IDLE | {"state": "waiting", "faults": [why]}
                    watch.expect(watchdog.LOADING)
                    self._undo_skip()
                case {"ended": True}:
                    break
                case None:
                    return _("The show was told to stop.")
                case _ if frozen:
                    show.kill()
                    watch.allow_longer()
                    return _("The show froze.")
            self._tend()
        return ""

    def _tend(self) -> None:
        """Pass orders on, and about once a second look at the show's file and report."""
        while not self._orders.empty():
            if isinstance(order := self._orders.get(), GoTo):
                self._place |= order.changes  # for the next show, if this one never hears it
            if self._outbox:
                self._outbox.put(order)
        if time.monotonic() - self._reported > STATUS_EVERY:
            self._show_file.look(self._apply)
            self._report()
        if self._told != (state := self._services.state(self._own_faults)):
            self._told = state
            self._orders.put(state)
        self._services.show(self._whole_status())

    def _apply(self, edited: Programme) -> None:
        old = self._programme
        use_language(edited.settings.language)
        if edited.status != old.status:
            self._status_file = _status_file(edited)
        self._programme, self._opened, self._failed_on, self._reached = edited, set(), None, None
        self._place["act"] = min(self._place["act"], len(edited.acts) - 1)
        self._services.change(edited)
        self._orders.put(Edit(edited.text))
        if edited.settings.volume != old.settings.volume:
            self._orders.put(GoTo({"volume": edited.settings.volume}))
        self._log.info(_("The show's file was edited, and the show now follows it."))

    def _stand_by(self, state: str) -> None:
        self._status |= IDLE | {"state": state}
        self._report()

    def _report(self) -> None:
        """Write the status, and log each fault as it comes and as it goes."""
        self._reported = time.monotonic()
        self._log_file.flush()
        self._services.tend()
        own = self._show_file.fault, *self._services.faults(), self._log_file.fault
        self._own_faults = list(filter(None, own))
        status, logged = self._whole_status(), self._logged_faults
        now = list(filter(None, [*status["faults"], self._status_file.fault]))
        drawing = self._status["state"] not in ("starting", "waiting", "restarting", "stopped")
        for fault in dict.fromkeys(logged + now):
            if fault not in logged:
                self._log.warning(fault)
                logged.append(fault)
            elif fault not in now and drawing:
                self._log.info(_("No longer so: {fault}").format(fault=fault))
                logged.remove(fault)
        updated = datetime.today().astimezone().isoformat(timespec="seconds")
        self._status_file.write(status | {"updated": updated})
        self._services.show(status)

    def _whole_status(self) -> dict[str, Any]:
        volume = self._place.get("volume", self._programme.settings.volume)
        return self._status | {
            "faults": [*self._status["faults"], *self._own_faults],
            "playlist_entry": self._place["act"] + 1,
            "volume": volume,
            "blackout": self._place.get("blackout", False),
            "restarts": self._restarts,
            "last_failure": self._last_failure or None,
        }


def _status_file(programme: Programme) -> StatusFile:
    return StatusFile(programme.status, programme.status.parent == programme.folder)
