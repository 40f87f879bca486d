"""Without a broker: parts run in a pool of processes, or in threads for the `io` queue."""

import os
import queue
import threading
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module

from ..common.batch.job.job import Queue
from ..common.runtime.cores import usable_cores
from ..common.runtime.processes import Subprocess
from .heartbeat import heartbeat
from .limits import local_limits
from .parts import Cancelled, Event, Host, Notify, Part, collect_garbage_seldom, perform
from .records import RunRecord
from .scheduler import Scheduler
from .store import Store

_IO_THREADS = 8
_STOP_SECONDS = 0.05  # how soon a busy process is ended once its run has stopped
# Each process is one core's worth of work.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class LocalPool:
    """Each part under way has a thread, which does it or waits for the process that does."""

    def __init__(self, record: RunRecord, stopped: threading.Event) -> None:
        self._record, self._stopped = record, stopped
        self._events = queue.SimpleQueue[Event]()
        self._idle: list[Subprocess] = []
        self._waiters: list[threading.Thread] = []

    def capacity(self, queue: Queue) -> int:
        if queue == "gpu":
            return 1
        return self._record.workers or (_IO_THREADS if queue == "io" else usable_cores())

    def send(self, part: Part, again: bool) -> None:
        if part.queue == "io":
            threading.Thread(target=self._in_thread, args=(part,)).start()
            return
        while self._idle and not self._idle[0].is_alive():
            self._idle.pop(0).close()
        process = self._idle.pop(0) if self._idle else Subprocess(ONE_THREAD | os.environ)
        waiter = threading.Thread(target=self._in_process, args=(process, part))
        waiter.start()
        self._waiters = [*filter(threading.Thread.is_alive, self._waiters), waiter]

    def _in_thread(self, part: Part) -> None:
        host = Host(self._events.put, lambda: not self._stopped.is_set(), local_limits(part.store))
        event = perform(Store(part.store), self._record, part, host)
        if event.kind == "stale":
            detail = "the cache was damaged while this program was using it: start it again"
            event = Event(kind="refused", key=part.key, detail=detail)
        self._events.put(event)

    def _in_process(self, process: Subprocess, part: Part) -> None:
        try:
            event = process.call(
                _perform_in_pool,
                self._record,
                part,
                on_message=self._events.put,
                check=self._check_wanted,
                check_seconds=_STOP_SECONDS,
            )
            is_reusable = event.kind != "stale"
        except Cancelled:
            process.close()
            return
        except Exception as error:
            event, is_reusable = Event(kind="crashed", key=part.key, detail=str(error)), False
        if is_reusable:
            self._idle.append(process)
        else:
            process.close()
        self._events.put(event)

    def _check_wanted(self) -> None:
        if self._stopped.is_set():
            raise Cancelled

    def events(self, timeout: float) -> list[Event]:
        with suppress(queue.Empty):
            first = self._events.get(timeout=timeout)
            return [first, *(self._events.get() for _ in range(self._events.qsize()))]
        return []

    def inspect(self, under_way: Collection[Part]) -> list[Event]:
        self._check_wanted()
        return []

    def stop(self) -> None:
        self._stopped.set()
        for waiter in self._waiters:
            waiter.join()
        for process in self._idle:
            process.close()


def _perform_in_pool(notify: Notify, record: RunRecord, part: Part) -> Event:
    collect_garbage_seldom()
    host = Host(notify, lambda: True, local_limits(part.store))
    return perform(Store(part.store), record, part, host)


class LocalRun(threading.Thread):
    """Schedules a run in the client's process, which does not exit before the run has ended."""

    def __init__(self, store: Store, record: RunRecord) -> None:
        super().__init__(name=f"versemill-{record.id}")
        import_module("loky")  # It cannot be imported once the main thread has ended.
        self._store, self._record = store, record
        self.stopped = threading.Event()
        self.finished = threading.Event()
        self.error: Exception | None = None  # one that could not be written to the store

    def run(self) -> None:
        store, record = self._store, self._record
        try:
            with heartbeat(lambda: store.mark_active(record.id), record.lease_seconds / 4):
                Scheduler(store, record, LocalPool(record, self.stopped)).run()
            store.unmark(record.id)
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()
