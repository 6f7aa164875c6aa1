"""Runs a job in a child process, where it can neither stall nor crash its parent.

Tracking, pupils' code, scans and an exhibit's show all use it. A child ignores Ctrl-C, imports
nothing from the current folder, and ends when its parent closes it or dies.
"""

import multiprocessing
import os
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from pondlight.core import process_guard
from pondlight.core.errors import UserError
from pondlight.core.messages import language, set_language

T = TypeVar("T")
Job = str | Callable[..., None]  # a "module:function" is imported only in the child

_starting = threading.Lock()


class ChildCrashed(Exception):
    """The job raised an exception that is no UserError, or its process died."""

    def __init__(self, cause: str = "", trace: str = "", exit_code: int | None = None) -> None:
        super().__init__(cause, trace, exit_code)
        self.cause, self.trace, self.exit_code = cause, trace, exit_code


class _Ending(NamedTuple):
    error: Exception | None


class ChildProcess:
    """Runs `job(link, *arguments)`. The job waits in `link.send` while the pipe is full.

    Closing kills it at once, unless it `saves_on_close`: then `link.closed` is set, and it has a
    few seconds to end. A `quiet` child's output is dropped, as C libraries write a lot of it.
    """

    def __init__(
        self, job: Job, *arguments: object, saves_on_close: bool = False, quiet: bool = True
    ) -> None:
        context = multiprocessing.get_context("spawn")
        self._in, their_out = context.Pipe(duplex=False)
        their_in, self._out = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_run,
            args=(their_in, their_out, job, arguments, saves_on_close, quiet, language()),
            daemon=True,
        )
        self._guard: subprocess.Popen[bytes] | None = None
        with their_in, their_out, _starting, _no_user_code(), _interrupts_held():
            self._process.start()
        if saves_on_close:
            try:
                self._guard = process_guard.start(self.pid)
            except OSError:
                self.close()
                raise

    @property
    def pid(self) -> int:
        assert self._process.pid
        return self._process.pid

    def send(self, message: object) -> None:
        with suppress(OSError):  # if it has died, `receive` will say so
            self._out.send(message)

    def ready(self, seconds: float) -> bool:
        """Wait up to `seconds` for `receive` to have an answer."""
        try:
            return self._in.poll(seconds)
        except OSError:
            return True

    def receive(self) -> Any:
        """Return the job's next message, or None if it is done. Raise UserError or ChildCrashed."""
        try:
            message = self._in.recv()
        except (EOFError, OSError):
            self._process.join(1.0)
            raise ChildCrashed(exit_code=self._process.exitcode) from None
        if not isinstance(message, _Ending):
            return message
        if message.error:
            raise message.error
        return None

    def kill(self) -> None:
        """Any thread may call this, to end another's wait for a message."""
        self._process.kill()

    def close(self) -> None:
        if not self._guard:
            self.kill()  # a camera's driver, say, can block for ever
        self._out.close()
        if self._guard:
            assert self._guard.stdin
            self._guard.stdin.close()
            # Until a child that has ended is joined, the guard takes it for a running one.
            self._process.join(process_guard.EXIT_SECONDS)
            self._guard.wait()
            self.kill()
        self._process.join(2.0)
        self._in.close()


class Link:
    """The child's end. Any of its threads may send."""

    def __init__(self, incoming: Any, outgoing: Any, saves_on_close: bool) -> None:
        self.closed = threading.Event()
        self._out, self._sending = outgoing, threading.Lock()
        self._messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=(incoming, saves_on_close), daemon=True).start()

    def send(self, message: object) -> None:
        with self._sending, suppress(OSError):  # with the parent gone, `_listen` ends the job
            self._out.send(message)

    def receive(self) -> Any:
        """Wait for the parent's next message."""
        return self._messages.get()

    def waiting(self) -> list[Any]:
        """Return the parent's messages that have come, oldest first."""
        return [self._messages.get() for _ in range(self._messages.qsize())]

    def latest(self, known: T) -> T:
        """Return the parent's last message, or `known` if there is no new one."""
        messages: list[T] = [known, *self.waiting()]
        return messages[-1]

    def _listen(self, incoming: Any, saves_on_close: bool) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._messages.put(incoming.recv())
        if not saves_on_close:
            os._exit(0)
        self.closed.set()


@contextmanager
def _no_user_code() -> Iterator[None]:
    """Keep a new Python from running the main script again, or a `socket.py` that lies here."""
    main, already = sys.modules["__main__"], os.environ.get("PYTHONSAFEPATH")
    sys.modules["__main__"], os.environ["PYTHONSAFEPATH"] = ModuleType("__main__"), already or "1"
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if not already:
            del os.environ["PYTHONSAFEPATH"]


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Let a child inherit a block on Ctrl-C, which it needs before our code in it can run."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # starting it would undo the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(
    incoming: Any,
    outgoing: Any,
    job: Job,
    arguments: tuple[object, ...],
    saves_on_close: bool,
    quiet: bool,
    parents_language: str,
) -> None:
    set_language(parents_language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.current_process().daemon = False  # so that it may have children of its own
    if sys.platform != "win32":
        for pipe in incoming, outgoing:  # or a program that it starts could hold them open
            os.set_inheritable(pipe.fileno(), False)
        if saves_on_close:
            os.setsid()  # the guard ends the whole group
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)  # the parent's standard output is for its results
    link, ending = Link(incoming, outgoing, saves_on_close), _Ending(None)
    try:
        (resolve_name(job) if isinstance(job, str) else job)(link, *arguments)
    except UserError as error:
        ending = _Ending(UserError(str(error)))
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        ending = _Ending(ChildCrashed(cause, traceback.format_exc()))
    link.send(ending)
