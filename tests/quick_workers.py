"""Spares the tests' own processes some work that tests nothing. Their children run as users' do."""

import ctypes
import gc
import platform
from functools import cache

from pondlight.inputs.vision.models import bodypix, networks, trimming

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from malloc.h


def speed_up():
    gc.set_threshold(50_000)  # the heap holds every test, so it is slow to walk
    if platform.libc_ver()[0] == "glibc":  # keep freed pictures' pages, which are slow to get back
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**25)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2**28)
    networks.trimmed = bodypix.trimmed = cache(trimming.trimmed)  # many tests load the same models
