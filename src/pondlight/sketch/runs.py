"""Orders what a user's code gives to `atexit`, since one process holds many runs of a sketch.

Python calls the newest first, so the first run's results would be saved last, over all the others.
"""

import atexit
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from pondlight.core.open_files import flush_open_files
from pondlight.sketch.helper_files import is_users

Call = Callable[..., Any]

_runs: list[list[tuple[Call, Call]]] = [[]]  # oldest first: each function, and its whole call
_register, _unregister = atexit.register, atexit.unregister


def keep_exit_calls() -> None:
    atexit.register, atexit.unregister = _keep, _drop


def begin_run() -> None:
    flush_open_files()  # or an earlier run's last lines would land among this one's
    keep_exit_calls()
    _runs.append([])


def runs_so_far() -> int:
    return len(_runs)


def end_runs_after(count: int) -> None:
    """Make the calls of the later runs now, so that an earlier one can go on and save last."""
    ended, _runs[count:] = _runs[count:], [] if count else [[]]
    for run in ended:
        for _function, call in reversed(run):
            try:
                call()
            except (Exception, SystemExit):  # as Python does, so that the others still save
                traceback.print_exc()
    flush_open_files()


@contextmanager
def without_exit_calls() -> Iterator[None]:
    """For a file that is read and never played, which has no results to save."""
    count = len(_runs)
    try:
        yield
    finally:
        del _runs[count:]


def _keep(function: Call, /, *given: Any, **named: Any) -> Any:
    if not (is_users(caller := sys._getframe(1)) or _is_beside_main(caller)):
        return _register(function, *given, **named)
    _runs[-1].append((function, partial(function, *given, **named)))
    _unregister(_end_all)
    _register(_end_all)  # anew, so that it comes before the ending of any library that they use
    return function


def _drop(function: Call, /) -> None:
    _runs[-1][:] = [it for it in _runs[-1] if it[0] != function]
    _unregister(function)


def _end_all() -> None:
    end_runs_after(0)


def _is_beside_main(frame: FrameType) -> bool:
    """With `python sketch.py`, the first run comes before Pondlight knows of the file."""
    main = getattr(sys.modules["__main__"], "__file__", None)
    return bool(main and Path(main).parent == Path(frame.f_code.co_filename).parent)
