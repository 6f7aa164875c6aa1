"""Ends one run of a user's file before the next begins, as if each had a process of its own.

What a run gave to `atexit` is called then, so that the next run loads what this one has saved.
A run that fails before it has played for a second gives back the files that it emptied.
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
from pondlight.sketch.helper_files import add_users_file, file_of, forget_helpers, is_users
from pondlight.sketch.undo_writes import UndoWrites

Call = Callable[..., Any]

begun: Counter[Path] = Counter()  # how many runs of each file
failed_exit_calls: dict[Path, str] = {}  # for a window to show
_exit_calls: dict[Path, list[tuple[Call, Call]]] = defaultdict(list)  # function, and whole call
_register, _unregister = atexit.register, atexit.unregister
writes = UndoWrites(lambda frame: is_users(frame) or frame.f_code is _make_exit_calls.__code__)


def has_exit_calls(path: Path) -> bool:
    return bool(_exit_calls.get(path))


def begin_run(path: Path) -> None:
    atexit.register, atexit.unregister = _keep, _drop
    add_users_file(path)
    end_run(path)
    begun[path] += 1
    writes.watch(path)


def end_run(path: Path) -> None:
    writes.accept(path)
    _make_exit_calls(path)


def end_failed_run(path: Path, variables: dict[str, object] | None = None) -> None:
    """Also free what it held, such as a database's lock, since another run goes on."""
    _make_exit_calls(path)
    if variables:
        variables.clear()
    forget_helpers()
    writes.undo(path)
    follow_emptied_files()
    gc.collect()


@contextmanager
def ending_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception:
        end_failed_run(path)
        raise


@contextmanager
def never_played(path: Path) -> Iterator[None]:
    """For a run that is only read, and so has no results to save."""
    try:
        yield
    finally:
        _exit_calls.pop(path, None)
        end_failed_run(path)


def _make_exit_calls(path: Path) -> None:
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
    files = (file_of(frame) for frame, _line in traceback.walk_stack(caller))
    return next((it for it in files if it in begun), None) if is_users(caller) else None
