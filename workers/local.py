"""Without a broker: parts run in a pool of processes, or in threads for the `io` queue."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ..common.contract.job import Queue
from ..common.machine.settings import usable_cores
from .conductor import Conductor
from .heartbeat import beating
from .limits import local_limits
from .parts import Event, Host, Notify, Part, Unwanted, perform
from .records import RunRecord
from .store import Store

_IO_THREADS = 8
# Each process is one core's worth of work.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class _Process:
    """A fresh interpreter, so a user's script needs no `__main__` guard and is never forked."""

    def __init__(self, notify: Notify) -> None:
        self.key: str | None = None
        self._notify = notify
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.pool_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=ONE_THREAD | os.environ,
            start_new_session=True,  # Ctrl-C is for the client, which then stops the pool.
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def is_idle(self) -> bool:
        return self.key is None and self._child.poll() is None

    def start(self, part: Part) -> None:
        assert self._child.stdin
        self.key = part.key
        try:
            self._child.stdin.write(part.model_dump_json().encode() + b"\n")
            self._child.stdin.flush()
        except BrokenPipeError:
            self._listener.join()
            self._report_death()

    def _listen(self) -> None:
        for line in self._child.stdout or ():
            if line.endswith(b"\n"):
                event = Event.model_validate_json(line)
                if event.piece is None:
                    self.key = None
                self._notify(event)
        self._report_death()

    def _report_death(self) -> None:
        code = self._child.wait()
        key, self.key = self.key, None
        if key:
            how = f"{signal.strsignal(-code)}, perhaps for memory" if code < 0 else f"status {code}"
            self._notify(Event(kind="crashed", key=key, detail=f"its process died ({how})"))

    def kill(self) -> None:
        self._child.kill()
        self._listener.join()
        with suppress(BrokenPipeError), self._child:
            pass  # Leaving the block closes its pipes.


class LocalPool:
    def __init__(self, store: Store, record: RunRecord, stopped: threading.Event) -> None:
        self._store, self._record, self._stopped = store, record, stopped
        self._events = queue.SimpleQueue[Event]()
        self._processes: list[_Process] = []
        self._threads = ThreadPoolExecutor(self.room("io"))

    def room(self, queue: Queue) -> int:
        return (
            1
            if queue == "gpu"
            else self._record.workers or {"io": _IO_THREADS}.get(queue, usable_cores())
        )

    def send(self, part: Part, again: bool) -> None:
        if part.queue == "io":
            self._threads.submit(self._in_thread, part)
            return
        process = next((process for process in self._processes if process.is_idle), None)
        if process is None:
            self._processes.append(process := _Process(self._events.put))
        process.start(part)

    def _in_thread(self, part: Part) -> None:
        limits = local_limits(self._store.root)
        host = Host(self._events.put, lambda: not self._stopped.is_set(), limits)
        self._events.put(perform(self._store, self._record, part, host))

    def events(self, timeout: float) -> list[Event]:
        with suppress(queue.Empty):
            first = self._events.get(timeout=timeout)
            return [first, *(self._events.get() for _ in range(self._events.qsize()))]
        return []

    def inspect(self, under_way: Collection[Part]) -> list[Event]:
        if self._stopped.is_set():
            raise Unwanted
        return []

    def stop(self) -> None:
        self._stopped.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()


class LocalRun(threading.Thread):
    """Conducts a run in the client's process, which does not exit before the run has ended."""

    def __init__(self, store: Store, record: RunRecord) -> None:
        super().__init__(name=f"versemill-{record.id}")
        self._store, self._record = store, record
        self.stopped = threading.Event()
        self.finished = threading.Event()
        self.error: Exception | None = None  # one that could not be written to the store

    def run(self) -> None:
        store, record = self._store, self._record
        try:
            with beating(lambda: store.mark_active(record.id), record.lease_seconds / 4):
                Conductor(store, record, LocalPool(store, record, self.stopped)).conduct()
            store.unmark(record.id)
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()
