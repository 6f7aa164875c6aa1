"""A plain thread pool for kernels that release the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

# With fewer fish each, waking a thread costs more than it saves.
FISH_PER_THREAD = 2500
MOST_THREADS = 64


def worth_using(threads: int | None, fish: int) -> int:
    """Return how many of the allowed threads pay for this many fish."""
    return max(1, min(threads or _cores(), fish // FISH_PER_THREAD, MOST_THREADS))


def share(work: Callable[[int], None], parts: int) -> None:
    """Run work(0), work(1) and so on side by side, and wait for them all."""
    others = [_pool().submit(work, part) for part in range(1, parts)]
    try:
        work(0)
    finally:
        for other in others:
            other.result()


@cache
def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(MOST_THREADS, "flock")


if hasattr(os, "register_at_fork"):
    # A forked child inherits the pool but not its threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)
