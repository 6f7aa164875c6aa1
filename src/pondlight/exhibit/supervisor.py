"""Keeps a show running: it restarts one that crashes or freezes, and keeps its log and status."""

import json
import logging
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import IO, Any

from pondlight.core.errors import UserError
from pondlight.core.files import read_text, write_text, writing
from pondlight.core.saves import Format
from pondlight.exhibit.programme import Programme

# All in seconds.
FROZEN = 5.0  # with no word from the show
LOADING = 20.0  # the same, while it starts or opens a scene that it has opened before
FIRST_LOADING = 120.0  # a scene's first opening may have to compile
PARTING = 10.0  # for a show that is asked to stop
HEALTHY = 60.0  # a show that ran this long is restarted at once
WAITS = (0, 1, 2, 4, 8, 16, 30)  # before each restart in a row
TICK, STATUS_EVERY = 0.1, 1.0

LOG_BYTES, OLD_LOGS = 1_000_000, 4
STATUS = Format("status", 1, dict)


def open_log(folder: Path) -> logging.Logger:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(folder / "exhibit.log", "a", LOG_BYTES, OLD_LOGS, "utf-8")
    log = logging.Logger("exhibit")
    for handler in file, logging.StreamHandler():
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    return log


class Supervisor:
    def __init__(self, programme: Programme) -> None:
        self._programme, self._log = programme, open_log(programme.folder)
        self.stopping = threading.Event()
        self._place: dict[str, Any] = {"act": 0}
        self._status: dict[str, Any] = {"scene": None, "frame_rate": 0, "camera": "off"}
        self._restarts, self._last_failure = 0, ""
        self._opened: set[int] = set()  # the acts that have drawn a frame
        self._written, self._unwritable = 0.0, ""
        write_text(programme.copy, read_text(programme.path))
        own = programme.status.parent != programme.folder and programme.status.is_file()
        if own and programme.status.stat().st_size:
            STATUS.read(programme.status)  # a file of the user's own is never written over
        write_text(programme.status, self._document("starting"))

    def run(self) -> None:
        in_a_row, failed_on = 0, None
        self._log.info(f"The status is in {self._programme.status}")
        try:
            while not self.stopping.is_set():
                started = time.monotonic()
                if not (failure := self._watch_one()):
                    break
                in_a_row = 0 if time.monotonic() - started > HEALTHY else in_a_row
                act = self._place["act"]
                if in_a_row and act == failed_on:  # one bad scene must not take the show with it
                    self._place["act"] = (act + 1) % len(self._programme.acts)
                wait, failed_on = WAITS[min(in_a_row, len(WAITS) - 1)], act
                in_a_row, self._restarts, self._last_failure = (
                    in_a_row + 1,
                    self._restarts + 1,
                    failure,
                )
                self._log.warning(f"{failure} Starting it again in {wait} s.")
                self._report("restarting")
                self.stopping.wait(wait)
        finally:
            self._report("stopped")

    def _watch_one(self) -> str:
        """Run the show until it ends. Return what went wrong, if anything."""
        command = [sys.executable, "-P", "-X", "utf8", "-m", "pondlight.exhibit.performer"]
        command += [str(self._programme.path), str(self._programme.copy), json.dumps(self._place)]
        pipe, news = subprocess.PIPE, queue.SimpleQueue[str]()
        show = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace"
        )
        assert show.stdin and show.stdout and show.stderr
        reader = _follow(show.stdout, news.put)
        _follow(show.stderr, lambda line: self._log.info(line.rstrip()))
        try:
            return self._listen(show, news, reader)
        finally:
            show.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                show.wait(PARTING)
            show.kill()
            show.wait()

    def _listen(
        self, show: subprocess.Popen[str], news: queue.SimpleQueue[str], reader: threading.Thread
    ) -> str:
        # Silence is counted in ticks, so that a machine's sleep is not a frozen show.
        silence, patience = 0.0, LOADING if self._opened else FIRST_LOADING
        while not self.stopping.is_set():
            try:
                message = json.loads(news.get(timeout=TICK))
            except ValueError:  # a scene of the user's own may print
                continue
            except queue.Empty:
                silence += TICK
                if show.poll() is not None:
                    reader.join(TICK)
                    if news.empty():
                        return f"The show crashed, with exit code {show.returncode}."
                elif silence > patience:
                    show.kill()
                    return "The show froze."
                continue
            silence = 0.0
            match message:
                case {"status": status, "place": place}:
                    self._status, self._place, patience = status, place, FROZEN
                    self._opened.add(place["act"])
                    if time.monotonic() - self._written > STATUS_EVERY:
                        self._report(status["state"])
                case {"loading": act}:
                    self._place["act"] = act
                    patience = LOADING if act in self._opened else FIRST_LOADING
                case {"refusal": why} if not self._opened:
                    raise UserError(why)
                case {"refusal": why}:
                    return str(why)
                case {"ended": True}:
                    break
        return ""

    def _document(self, state: str) -> str:
        idle = {"frame_rate": 0, "camera": "off"} if state != self._status.get("state") else {}
        body = (
            self._status
            | idle
            | {
                "state": state,
                "playlist_entry": self._place["act"] + 1,
                "restarts": self._restarts,
                "last_failure": self._last_failure or None,
                "updated": datetime.now().astimezone().isoformat(timespec="seconds"),
            }
        )
        return json.dumps(STATUS.document(body), indent=1) + "\n"

    def _report(self, state: str) -> None:
        """A full disk is logged once, and does not stop the show."""
        self._written, before, self._unwritable = time.monotonic(), self._unwritable, ""
        try:
            write_text(self._programme.status, self._document(state))
        except UserError as error:
            self._unwritable = str(error)
            if self._unwritable != before:
                self._log.warning(self._unwritable)


def _follow(pipe: IO[str], take: Callable[[str], object]) -> threading.Thread:
    def read() -> None:
        with pipe:
            for line in pipe:
                take(line)

    thread = threading.Thread(target=read, daemon=True)
    thread.start()
    return thread
