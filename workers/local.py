"""Without a broker: parts run in threads of the client's process, or in a pool of processes."""

import os
import queue
import threading
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from ..common.batch.job.job import Queue
from ..common.errors import describe
from ..common.runtime.cores import ONE_THREAD, usable_cores
from ..common.runtime.lean import make_lean
from ..jobs import find_job
from .heartbeat import heartbeat
from .limits import local_limits
from .memory import tune_memory
from .parts import Cancelled, Event, Host, Notify, Part, perform
from .records import RunRecord
from .scheduler import Scheduler
from .store import Store

if TYPE_CHECKING:
    from ..common.runtime.processes import Subprocess

_IO_THREADS = 8
_STOP_SECONDS = 0.05  # how soon a busy process is ended once its run has stopped
# Held by the one computing part in this process. Another run's part would only share its core.
_computing = threading.Lock()


class LocalPool:
    """Each part under way has a thread, which does it or waits for the process that does.

    A process takes longer to start than a small input takes to score. So the client does the
    parts itself, one at a time, until two are waiting and it may use more than one worker.
    """

    def __init__(self, record: RunRecord, stopped: threading.Event, isolated: bool) -> None:
        self._record, self._stopped, self._isolated = record, stopped, isolated
        self._workers = 1
        self._events = queue.SimpleQueue[Event]()
        self._idle: list[Subprocess] = []
        self._waiters: list[threading.Thread] = []

    def capacity(self, queue: Queue, waiting: int) -> int:
        if queue == "io":
            return self._record.workers or _IO_THREADS
        if queue == "gpu":
            return 1
        if waiting > 1:
            self._workers = self._record.workers or usable_cores()
        return self._workers

    def send(self, part: Part, again: bool) -> None:
        while self._idle and not self._idle[0].is_alive():
            self._idle.pop(0).close()
        if part.queue == "io" or (self._suits_client(part, again) and _computing.acquire(False)):
            threading.Thread(target=self._in_thread, args=(part,)).start()
            return
        from ..common.runtime.processes import Subprocess

        process = self._idle.pop(0) if self._idle else Subprocess(ONE_THREAD | os.environ)
        waiter = threading.Thread(target=self._in_process, args=(process, part))
        waiter.start()
        self._waiters = [*filter(threading.Thread.is_alive, self._waiters), waiter]

    def _suits_client(self, part: Part, again: bool) -> bool:
        """A part that has failed once may do worse the next time, so it gets a process."""
        job = find_job(self._record.steps[part.step].job)
        return not (again or self._isolated or job.isolated or self._workers > 1 or self._idle)

    def _in_thread(self, part: Part) -> None:
        """Nothing can end a thread: once its run has stopped, it ends at its part's next check."""
        host = Host(self._events.put, lambda: not self._stopped.is_set(), local_limits(part.store))
        try:
            event = perform(Store(part.store), self._record, part, host)
        except BaseException as error:  # The scheduler would wait for ever.
            event = Event(kind="crashed", key=part.key, detail=describe(error))
        if part.queue != "io":
            _computing.release()
        elif event.kind == "stale":
            detail = "the cache was damaged while this program was using it: start it again"
            event = Event(kind="refused", key=part.key, detail=detail)
        self._events.put(event)

    def _in_process(self, process: "Subprocess", part: Part) -> None:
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
    tune_memory()
    if all(find_job(step.job).is_lean(step.spec) for step in record.steps):
        make_lean()
    host = Host(notify, lambda: True, local_limits(part.store))
    return perform(Store(part.store), record, part, host)


class LocalRun(threading.Thread):
    """Schedules a run in the client's process, which does not exit before the run has ended."""

    def __init__(self, store: Store, record: RunRecord) -> None:
        super().__init__(name=f"versemill-{record.id}")
        # Libraries need these, which cannot be imported once the main thread has ended.
        import_module("concurrent.futures.process")
        import_module("concurrent.futures.thread")
        self._store, self._record = store, record
        self.stopped = threading.Event()
        self.finished = threading.Event()
        self.error: Exception | None = None  # one that could not be written to the store

    def run(self) -> None:
        store, record = self._store, self._record
        try:
            with heartbeat(lambda: store.mark_active(record.id), record.lease_seconds / 4):
                # A part may have killed the last attempt, and must not take this one with it.
                with store.reaching():
                    isolated = record.attempt > 1 or bool(store.runs_sharing_parts(record))
                Scheduler(store, record, LocalPool(record, self.stopped, isolated)).run()
            store.unmark(record.id)
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()
