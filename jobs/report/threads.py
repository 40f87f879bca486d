"""Shares the report's work among cores. Arrow, NumPy, zlib and kernels release Python's lock."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context

from ...common.runtime.cores import usable_cores

_MOST_THREADS = 4  # Each holds a batch of songs, and more would wait for the lock.


class Threads(ThreadPoolExecutor):
    def __init__(self) -> None:
        self._count, self._started = min(usable_cores(), _MOST_THREADS), deque[Future[object]]()
        super().__init__(self._count)

    def start(self, task: Callable[..., object], *arguments: object) -> None:
        """Waits while many tasks are unfinished, so that their data cannot fill the memory."""
        self._started.append(self.submit(copy_context().run, task, *arguments))
        while len(self._started) > 2 * self._count:
            self._started.popleft().result()

    def finish(self) -> None:
        """Waits for all that were started, and raises what any of them raised."""
        while self._started:
            self._started.popleft().result()
