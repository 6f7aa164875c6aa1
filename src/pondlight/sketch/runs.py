"""Ends one run of a user's file before the next begins, as if each had a process of its own.

What a run gave to `atexit` is called then, so that the next run loads what this one has saved.
"""

import atexit
import gc
import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from pondlight.core.open_files import flush_open_files, follow_emptied_files
from pondlight.sketch.helper_files import forget_helpers
from pondlight.sketch.mistakes import file_of

Call = Callable[..., Any]

begun: Counter[Path] = Counter()  # how many runs of each file
failed_exit_calls: dict[Path, str] = {}  # for a window to show
_exit_calls: dict[Path, list[tuple[Call, Call]]] = defaultdict(list)  # function, and whole call
_register, _unregister = atexit.register, atexit.unregister


def keep_exit_calls() -> None:
    atexit.register, atexit.unregister = _keep, _drop


def has_exit_calls(path: Path) -> bool:
    return bool(_exit_calls.get(path))


def begin_run(path: Path) -> None:
    keep_exit_calls()
    end_run(path)
    begun[path] += 1


def end_failed_run(path: Path, variables: dict[str, object]) -> None:
    """Also free what it held, such as a database's lock, since another run goes on."""
    end_run(path)
    variables.clear()
    forget_helpers()
    follow_emptied_files()
    gc.collect()


@contextmanager
def without_exit_calls() -> Iterator[None]:
    """For a process that reads files and never plays them, and so has no results to save."""
    try:
        yield
    finally:
        _exit_calls.clear()


def end_run(path: Path) -> None:
    for _function, call in reversed(_exit_calls.pop(path, [])):
        try:
            call()
        except (Exception, SystemExit) as error:  # as Python does, so that the others still save
            failed_exit_calls[path] = f"{type(error).__name__}: {error}"
            traceback.print_exc()
    flush_open_files()  # or its last lines would land among the next run's


def _end_all() -> None:
    for path in list(_exit_calls):
        end_run(path)


def _keep(function: Call, /, *given: Any, **named: Any) -> Any:
    if not (path := _owner(sys._getframe(1))):
        return _register(function, *given, **named)
    _exit_calls[path].append((function, partial(function, *given, **named)))
    _unregister(_end_all)
    _register(_end_all)  # anew, so that it comes before the ending of any library that they use
    return function


def _drop(function: Call, /) -> None:
    for calls in _exit_calls.values():
        calls[:] = [it for it in calls if it[0] != function]
    _unregister(function)


def _owner(caller: FrameType) -> Path | None:
    """Return the user's file that this call is from, itself or by a helper. A library has none."""
    file, module = file_of(caller), caller.f_globals.get("__name__", "").partition(".")[0]
    for frame, _line in traceback.walk_stack(caller):
        # With `python sketch.py`, the first run comes before Pondlight knows of the file.
        if (path := file_of(frame)) in begun or frame.f_globals.get("__name__") == "__main__":
            is_helper = path.parent == file.parent or file.is_relative_to(path.parent / module)
            return path if is_helper and module != "pondlight" else None
    return None
