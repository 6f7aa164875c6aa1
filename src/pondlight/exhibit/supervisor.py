"""Keeps a show running: it restarts one that fails or freezes, and keeps its log and status."""

import threading
import time
from contextlib import closing
from datetime import datetime
from typing import Any

from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.exhibit import watchdog
from pondlight.exhibit.log_file import LogFile, open_log
from pondlight.exhibit.programme import Programme
from pondlight.exhibit.status_file import StatusFile

SHOW = "pondlight.exhibit.worker:run_show"

# All in seconds.
HEALTHY = 60.0  # a show that ran this long is restarted at once
WAITS = (0, 1, 2, 4, 8, 16, 30)  # before each restart in a row
TICK, STATUS_EVERY = 0.1, 1.0

IDLE = {"frame_rate": 0, "camera": "off", "faults": []}


class Supervisor:
    def __init__(self, programme: Programme) -> None:
        self._programme, self.stopping = programme, threading.Event()
        self._status_file = StatusFile(
            programme.status, programme.status.parent == programme.folder
        )
        self._log_file = LogFile(programme.folder)
        self._log, self._watchdog = open_log(self._log_file), watchdog.Watchdog()
        self._place: dict[str, Any] = {"act": 0}
        self._status: dict[str, Any] = {"state": "starting", "scene": None, **IDLE}
        self._restarts, self._last_failure = 0, ""
        self._opened: set[int] = set()  # the acts that have drawn a frame
        self._reached: int | None = None  # the last act that the running show began to open
        self._failed_on: int | None = None  # the act of the last failure
        self._reported, self._logged_faults = 0.0, list[str]()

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
                for _second in range(wait):
                    self.stopping.wait(1)
                    self._report()
        finally:
            self._stand_by("stopped")

    def _skip_if_failing(self, act: int | None, again: bool) -> None:
        """Pass over a scene that fails twice running, so that it cannot stop the whole show."""
        if again and act is not None and act == self._failed_on:
            self._place["act"] = (act + 1) % len(self._programme.acts)
            name = self._programme.acts[act].scene.name
            self._log.warning(
                _("The show failed twice running in {name}, so it moves on.").format(name=name)
            )
        self._failed_on = act

    def _undo_skip(self, show: ChildProcess) -> None:
        """Go back to the scene that failed, since the cause was a lost display."""
        if self._failed_on is not None:
            self._place["act"], self._failed_on = self._failed_on, None
            self._last_failure = _("The display was lost.")
            self._log.info(_("The display was lost, so the show will go on with the same scene."))
            show.send(self._place)

    def _watch_one(self) -> str:
        """Run the show until it ends. Return what went wrong, if anything."""
        programme, self._reached = self._programme, None
        arguments = programme.path, programme.text, self._place
        try:
            show = ChildProcess(SHOW, *arguments, saves_on_close=True, quiet=False)
        except OSError as error:
            return _("The show could not be started: {reason}.").format(reason=error.strerror)
        with closing(show):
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

    def _listen(self, show: ChildProcess) -> str:
        watch, before, playing = self._watchdog, time.monotonic(), 0.0
        watch.expect(watchdog.LOADING if self._opened else watchdog.FIRST_LOADING)
        while not self.stopping.is_set():
            message, now = show.receive() if show.ready(TICK) else {}, time.monotonic()
            frozen, before = watch.is_frozen_after(now - before), now
            match message:
                case {"log": str(line)} if not frozen:
                    self._log.info(line)
                case {"pulse": True} if not watch.is_stalled:
                    watch.hear_pulse()
                case {"status": dict(status), "place": dict(place)}:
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
                    self._undo_skip(show)
                case {"ended": True}:
                    break
                case None:
                    return _("The show was told to stop.")
                case _ if frozen:
                    show.kill()
                    watch.allow_longer()
                    return _("The show froze.")
            if now - self._reported > STATUS_EVERY:
                self._report()
        return ""

    def _stand_by(self, state: str) -> None:
        self._status |= IDLE | {"state": state}
        self._report()

    def _report(self) -> None:
        """Write the status, and log each fault as it comes and as it goes."""
        self._reported = time.monotonic()
        self._log_file.flush()
        faults = list(filter(None, [*self._status["faults"], self._log_file.fault]))
        now, logged = list(filter(None, [*faults, self._status_file.fault])), self._logged_faults
        drawing = self._status["state"] not in ("starting", "waiting", "restarting", "stopped")
        for fault in dict.fromkeys(logged + now):
            if fault not in logged:
                self._log.warning(fault)
                logged.append(fault)
            elif fault not in now and drawing:
                self._log.info(_("No longer so: {fault}").format(fault=fault))
                logged.remove(fault)
        self._status_file.write(
            self._status
            | {
                "faults": faults,
                "playlist_entry": self._place["act"] + 1,
                "restarts": self._restarts,
                "last_failure": self._last_failure or None,
                "updated": datetime.now().astimezone().isoformat(timespec="seconds"),
            }
        )
