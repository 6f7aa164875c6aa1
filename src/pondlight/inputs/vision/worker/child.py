"""Running a job in a child process, where it can neither stall nor crash the window."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from pondlight.core.errors import UserError

T = TypeVar("T")
Send = Callable[[object], None]


class Link:
    """The child's end of the pipe. Any of its threads may send."""

    def __init__(self, pipe: Any) -> None:
        self._pipe, self._turn = pipe, threading.Lock()

    def send(self, message: object) -> None:
        with self._turn:
            self._pipe.send(message)

    def latest(self, known: T) -> T:
        """Return the last thing that the parent has told us, or else `known`."""
        while self._pipe.poll():
            known = self._pipe.recv()
        return known


class Child:
    """Runs `job(link, *arguments)`. The job waits in `link.send` while the pipe is full."""

    def __init__(self, job: Callable[..., None], *arguments: object) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(
            target=_run, args=(theirs, job, arguments), name="pondlight-tracking", daemon=True
        )
        with theirs, _interrupts_held():
            self._process.start()

    def ready(self, seconds: float) -> bool:
        """Wait up to `seconds` for `receive` to have an answer."""
        try:
            return self._pipe.poll(seconds)
        except OSError:
            return True

    def receive(self) -> object:
        """Return the job's next message, or None once it is done. Raise its failure."""
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            raise UserError(
                'Tracking stopped unexpectedly. If it happens again, run "pondlight doctor".'
            ) from None
        if isinstance(message, UserError):
            raise message
        return message

    def tell(self, message: object) -> None:
        with suppress(OSError):  # if it has died, `receive` will say so
            self._pipe.send(message)

    def close(self) -> None:
        # A camera's driver can block for ever, and the child has nothing to save.
        self._process.kill()
        self._process.join(2.0)
        self._pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Let a child inherit a deafness to Ctrl-C, which it needs before our code in it can run."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # starting it would undo the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(pipe: Any, job: Callable[..., None], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    # LiteRT, OpenCV and FFmpeg write to these from C.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    link, ending = Link(pipe), None
    try:
        job(link, *arguments)
    except UserError as error:
        ending = error
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        ending = UserError(f'Tracking failed ({cause}). Run "pondlight doctor".')
    with suppress(OSError):
        link.send(ending)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
