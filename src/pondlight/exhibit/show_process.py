"""The supervisor's end of a running show."""

import json
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any

from pondlight.exhibit import guard


class ShowProcess:
    """`orders` are sent to the show, and `log` takes each line of its standard error."""

    def __init__(self, orders: Mapping[str, Any], log: Callable[[str], object]) -> None:
        pipe, self._news = subprocess.PIPE, queue.SimpleQueue[str]()
        self._show = show = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "pondlight.exhibit.worker"],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        try:
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", guard.__file__, str(show.pid)],
                stdin=pipe,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError:
            show.kill()
            show.communicate()
            raise
        assert show.stdout and show.stderr
        self._reader = _follow(show.stdout, self._news.put)
        self._logger = _follow(show.stderr, log)
        # In a thread, since a show that hangs as it starts would leave a long one unread.
        self._sender = threading.Thread(target=self._send, args=(json.dumps(orders),), daemon=True)
        self._sender.start()

    def receive(self, wait: float) -> object:
        """Return the show's next message, or None if there is none in time."""
        try:
            return json.loads(self._news.get(timeout=wait))
        except (queue.Empty, ValueError):
            return None

    @property
    def exit_code(self) -> int | None:
        """None until it has ended and its last message has been received."""
        if self._show.poll() is None:
            return None
        self._reader.join(0.1)
        return self._show.returncode if self._news.empty() else None

    def kill(self) -> None:
        self._show.kill()

    def close(self) -> None:
        """Ask the show to end. The guard sees to it that it does, with its children."""
        assert self._guard.stdin and self._show.stdin
        self._guard.stdin.close()
        self._sender.join()
        with suppress(OSError):
            self._show.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._show.wait(guard.PARTING + guard.TIDYING)
        self._show.kill()
        self._show.wait()
        self._guard.wait()
        self._logger.join(1.0)

    def _send(self, line: str) -> None:
        with suppress(OSError):
            print(line, file=self._show.stdin, flush=True)


def _follow(pipe: IO[str], take: Callable[[str], object]) -> threading.Thread:
    def read() -> None:
        with pipe:
            for line in pipe:
                take(line.rstrip())

    thread = threading.Thread(target=read, daemon=True)
    thread.start()
    return thread
