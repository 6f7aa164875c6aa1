"""Ends one run of a user's file before the next begins, as if each had a process of its own.

What a run gave to `atexit` is called then, so that the next run loads what this one has saved, and
its daemon threads stop. A run that fails before it has played for a second gives back the files
that it emptied. One that fails later, as it rewrites a file, does not lose the earlier content.
"""

import atexit
import gc
import sys
import traceback
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread
from types import FrameType
from typing import Any
from weakref import WeakSet

from pondlight.core.messages import _
from pondlight.core.open_files import finish_writing, flush_open_files, follow_restored_files
from pondlight.core.world import STEPS_PER_SECOND
from pondlight.sketch.file_copies import FILE_EVENTS, FileCopies, put_back, rescue
from pondlight.sketch.helper_files import add_users_file, file_of, forget_helpers, is_users
from pondlight.sketch.user_threads import stop_when_idle

Call = Callable[..., Any]

begun: Counter[Path] = Counter()  # how many runs of each file
played: Counter[Path] = Counter()  # how often one has played for a second, and so kept its writes
notices: dict[Path, deque[str]] = defaultdict(partial(deque, maxlen=4))  # for a window to show
_exit_calls: dict[Path, list[tuple[Call, Call]]] = defaultdict(list)  # function, and whole call
_daemons: dict[Path, WeakSet[Thread]] = defaultdict(WeakSet)
# The world that played last is held, since a database that is collected drops its waiting rows.
_last_world: dict[Path, object] = {}
_register, _unregister, _start_thread = atexit.register, atexit.unregister, Thread.start


def _belongs_to_a_run(frame: FrameType) -> bool:
    return is_users(frame) or frame.f_code is _make_exit_calls.__code__


_at_start = FileCopies(_belongs_to_a_run, FILE_EVENTS)
_at_rewrite = FileCopies(_belongs_to_a_run, ["open"])  # in the present step or exit call


def can_pause(path: Path) -> bool:
    """Whether the run could go on after `end_run`: it has no exit calls or daemon threads."""
    return not (_exit_calls[path] or any(it.is_alive() for it in _daemons[path]))


def begin_run(path: Path) -> None:
    atexit.register, atexit.unregister = _keep, _drop
    Thread.start = _start_owned  # type: ignore[method-assign]
    add_users_file(path)
    end_run(path)
    begun[path] += 1
    _end_all_at_exit()
    _at_start.watch(path)


def begin_step(path: Path, world: object, steps_played: int) -> None:
    _last_world.clear()
    _last_world[path] = world
    _at_rewrite.watch(path)
    if steps_played == STEPS_PER_SECOND - 1:
        _at_start.take(path)
        played[path] += 1


def end_run(path: Path, cut_short: bool = False) -> None:
    _at_start.take(path)
    _finish(path, failed=cut_short)


def end_failed_run(path: Path, variables: dict[str, object] | None = None) -> None:
    """Also free what it held, such as a database's lock, since another run goes on."""
    _keep_rewritten_files(path)
    _finish(path, failed=True)
    if variables:
        variables.clear()
    forget_helpers()
    put_back(copies := _at_start.take(path))
    follow_restored_files(copies)
    gc.collect()


@contextmanager
def ending_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, KeyboardInterrupt):
        end_failed_run(path)
        raise
    except SystemExit:  # its files stay as it wrote them, but a transaction may be half done
        end_run(path, cut_short=True)
        raise


@contextmanager
def never_played(path: Path) -> Iterator[None]:
    """For a run that is only read, and so has no results to save."""
    try:
        yield
    finally:
        _exit_calls.pop(path, None)
        end_failed_run(path)


def _finish(path: Path, failed: bool) -> None:
    saved = _make_exit_calls(path)
    for thread in list(_daemons.pop(path, ())):
        stop_when_idle(thread)
    _at_rewrite.take(path)
    # Its last lines would land among the next run's, and its waiting rows would lock that out.
    if not begun:
        flush_open_files()
    elif finish_writing(commit=saved and not failed):  # a mistake may have cut a transaction short
        _tell(path, _("SQLite's changes since the last commit were undone."))
    _last_world.pop(path, None)


def _tell(path: Path, notice: str) -> None:
    notices[path].append(notice)
    print(notice, file=sys.stderr)


def _make_exit_calls(path: Path) -> bool:
    """Return whether all of them worked."""
    worked = True
    for _function, call in reversed(_exit_calls.pop(path, [])):
        _at_rewrite.watch(path)
        try:
            call()
        except (Exception, SystemExit) as error:  # as Python does, so that the others still save
            theirs = error.__traceback__ and error.__traceback__.tb_next
            traceback.print_exception(type(error), error, theirs)
            words = _("The last run's atexit function failed: {error}")
            notices[path].append(words.format(error=f"{type(error).__name__}: {error}"))
            _keep_rewritten_files(path)
            worked = False
    return worked


def _keep_rewritten_files(path: Path) -> None:
    copies = _at_rewrite.take(path)
    if not copies or _at_start.run == path:
        return
    flush_open_files()
    for file, copy in copies.items():
        if notice := rescue(file, copy):
            _tell(path, notice)


def _end_all() -> None:
    crashed = hasattr(sys, "last_value")  # as at a mistake above run(), in `python sketch.py`
    if crashed and _at_start.run:
        end_failed_run(_at_start.run)
    for path in list(_exit_calls | _last_world):
        end_run(path, cut_short=crashed)


def _end_all_at_exit() -> None:
    _unregister(_end_all)
    _register(_end_all)  # anew, so that it comes before the ending of any library that they use


def _keep(function: Call, /, *given: Any, **named: Any) -> Any:
    if not (path := _owner(sys._getframe(1))):
        return _register(function, *given, **named)
    _exit_calls[path].append((function, partial(function, *given, **named)))
    _end_all_at_exit()
    return function


def _drop(function: Call, /) -> None:
    for calls in _exit_calls.values():
        calls[:] = [it for it in calls if it[0] != function]
    _unregister(function)


def _start_owned(self: Thread) -> None:
    if self.daemon and (path := _owner(sys._getframe(1))):
        _daemons[path].add(self)
    _start_thread(self)


def _owner(caller: FrameType) -> Path | None:
    """Return the user's file that this call is from, itself or by a helper. A library has none."""
    files = (file_of(frame) for frame, _line in traceback.walk_stack(caller))
    return next((it for it in files if it in begun), None) if is_users(caller) else None
