"""Sets up the memory of a process of our own, whose every part makes many objects and arrays."""

import ctypes
import gc
import os
import sys
from functools import cache

_HEAP = 256 << 20  # bytes of address space, which take memory only as they are used
_LARGEST_IN_HEAP = 32 << 20
# glibc's M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_THRESHOLD and M_ARENA_MAX. With these it keeps the
# memory of one part for the next, as getting it anew from the system takes a twentieth of scoring.
_MALLOC_OPTIONS = {-1: _HEAP, -2: _HEAP, -3: _LARGEST_IN_HEAP, -8: 1}


@cache
def tune_memory() -> None:
    gc.set_threshold(1_000_000)  # The objects have few cycles, and the imports alone make 300,000.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # One heap serves all.
        for option, size in _MALLOC_OPTIONS.items():
            libc.mallopt(option, size)
