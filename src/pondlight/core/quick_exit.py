"""Spares a command a third of a second as it ends, which Python spends on collecting garbage."""

import atexit
import gc
import sys

from pondlight.core.open_files import protect_open_files

REPORTING_LEAKS = {"pyb2d3", "imgui_bundle"}  # these print a list of whatever was not freed


def exit_quickly() -> None:
    atexit.register(_leave_the_garbage)


def exit_fully() -> None:
    """For a user's code, which may count on its objects being collected and its files closed."""
    protect_open_files()
    atexit.unregister(_leave_the_garbage)


def _leave_the_garbage() -> None:
    if REPORTING_LEAKS.isdisjoint(sys.modules):
        gc.freeze()
