"""Stops the threads of a user's run that is over, as the end of its process would."""

import ctypes
import sys
from threading import Thread

LOOKS, SECONDS_APART = 10, 0.02


def interrupt(thread_id: int, error: type[BaseException]) -> None:
    """Raise the error in that thread, as soon as it next runs Python."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread_id), ctypes.py_object(error))


def stop_when_idle(thread: Thread) -> None:
    """Catch it as it sleeps or waits, if it ever does, and not halfway through saving a file."""
    for _look in range(LOOKS):
        place = _place(thread)
        thread.join(SECONDS_APART)
        if place == _place(thread):
            break
    if thread.ident and thread.is_alive():
        interrupt(thread.ident, SystemExit)


def _place(thread: Thread) -> object:
    frame = sys._current_frames().get(thread.ident or 0)
    return frame and (frame.f_code, frame.f_lasti)
