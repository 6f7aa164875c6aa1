"""Clears up memory as a scene starts, so that it stalls no frame and does not pile up."""

import atexit
import ctypes
import gc
import sys
import time
import weakref

SECONDS_BETWEEN = 30.0  # collections, unless an old world is waiting for one

worlds: list[weakref.ref[object]] = []
_collected = time.monotonic()


def return_free_memory() -> None:
    """glibc keeps the gaps that an old scene's arrays and software textures leave in its heap."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


def freeze_the_heap(world: object) -> None:
    """Keep later collections from walking through all that has been loaded for a new world."""
    global _collected
    worlds[:] = [it for it in worlds if it() is not None]
    # The world that this one replaces is still held.
    if len(worlds) > 1 or time.monotonic() - _collected > SECONDS_BETWEEN:
        gc.unfreeze()
        gc.collect()
        return_free_memory()
        _collected = time.monotonic()
    if not any(it() is world for it in worlds):
        worlds.append(weakref.ref(world))
    gc.freeze()
    atexit.unregister(gc.unfreeze)
    atexit.register(gc.unfreeze)  # or the physics library reports what is frozen as leaked
