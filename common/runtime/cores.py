"""How many cores this process may use."""

import os
from functools import cache

# Each process is one core's worth of work.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


@cache
def usable_cores() -> int:
    """Within this process's CPU affinity and its container's CPU quota."""
    if hasattr(os, "sched_getaffinity") and len(os.sched_getaffinity(0)) == 1:
        return 1  # loky is slow to import.
    from loky import cpu_count

    return int(cpu_count())
