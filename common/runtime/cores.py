"""How many cores this process may use."""

from functools import cache


@cache
def usable_cores() -> int:
    """Within this process's CPU affinity and its container's CPU quota."""
    from loky import cpu_count

    return int(cpu_count())
