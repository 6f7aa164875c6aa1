"""Handles Ctrl-C and other stop signals, so that a live run can save before it ends."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Ctrl-C, a kill, and a terminal that is closed.
STOP_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


@contextmanager
def stopping_by(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop` in place of interrupting, so that a step is never saved half done."""
    before = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    for number, handler in before.items():
        if handler != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: stop())
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)
