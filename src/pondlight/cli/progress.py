"""Progress bars, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from pondlight.core.text import unfiltered

PATIENCE = 0.5  # seconds; quicker work shows no bar


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the share done, from 0 to 1."""
    columns = title, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    console = Console(file=unfiltered(sys.stderr))
    bar = Progress(*columns, console=console, redirect_stdout=False)
    task, first = bar.add_task(title, total=1), None

    def show(share: float) -> None:
        nonlocal first
        first = first or time.monotonic()
        bar.update(task, completed=share)
        if not bar.live.is_started and time.monotonic() - first > PATIENCE:
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
