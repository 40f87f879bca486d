"""What the cluster's own machinery costs, measured with parts that only sleep.

Usage: fleet.py [MEASURE...]   (the names of the functions below; by default all)
"""

import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from harness import Cluster, starts, until
from slow_s3 import requests, s3_server
from versemill import Client
from versemill.common.batch.storage.bulk import write_many
from versemill.common.batch.storage.paths import filesystem, read_bytes
from versemill.workers.limits import local_limits
from versemill.workers.parts import Event, Host, Part, perform
from versemill.workers.receipts import RECEIPT
from versemill.workers.records import RunRecord, Step, new_run_id
from versemill.workers.scheduler import Scheduler
from versemill.workers.store import Store


def busy_share(folder: Path, processes: int = 32, parts: int = 2000) -> float:
    """From submission to the end, the share of the processes' time spent inside parts."""
    with Cluster(folder) as cluster:
        for worker in [cluster.start_worker(processes // 4) for _ in range(4)]:
            worker.ready()
        client, log = Client(folder / "store", cluster.redis.url), str(folder / "log")
        client.submit("trial", log=log + ".warm", parts=3 * processes, seconds=1).wait()
        start = time.perf_counter()
        client.submit("trial", log=log, parts=parts, seconds=1).wait()
        return parts / processes / (time.perf_counter() - start)


def bookkeeping(folder: Path) -> dict[str, float]:
    """Milliseconds per empty part: in all, and of CPU in the process that schedules the run."""
    figures = {}
    with Cluster(folder) as cluster:
        scheduler = psutil.Process(cluster.start_worker(processes=2).ready().process.pid)
        client = Client(folder / "store", cluster.redis.url)
        for parts in (100, 2000, 20_000):
            start, used = time.perf_counter(), sum(scheduler.cpu_times()[:2])
            client.submit("trial", log=os.devnull, parts=parts).wait()
            figures[f"ms_per_part_of_{parts}"] = 1000 * (time.perf_counter() - start) / parts
            figures["scheduler_cpu_ms"] = 1000 * (sum(scheduler.cpu_times()[:2]) - used) / parts
    del figures["ms_per_part_of_100"]  # That run only warms the worker up.
    return figures | {"growth": figures["ms_per_part_of_20000"] / figures["ms_per_part_of_2000"]}


def restart_seconds(folder: Path, rounds: int = 8) -> float:
    """The longest time until a part restarts, once the worker that also schedules is killed."""
    delays, rng = [], random.Random(0)
    os.environ["VERSEMILL_LEASE_SECONDS"] = "5"
    with Cluster(folder) as cluster:
        client = Client(folder / "store", cluster.redis.url)
        for number in range(rounds):
            victim, log = cluster.start_worker().ready(), folder / f"log-{number}"
            run = client.submit("trial", log=str(log), parts=1, seconds=600)
            until(lambda log=log: starts(log))
            survivor = cluster.start_worker().ready()
            time.sleep(rng.uniform(0, 2))
            victim.kill()
            killed = time.time()
            delays.append(until(lambda log=log: starts(log)[1:])[0][2] - killed)
            run.cancel()
            survivor.kill()
    return max(delays)


class InstantFleet:
    """An executor whose 400 places each report at once, so that only the scheduler takes time."""

    def __init__(self, report: Callable[[Part], Event]) -> None:
        self._report, self._events = report, list[Event]()

    def capacity(self, queue: str, waiting: int) -> int:
        return 400

    def send(self, part: Part, again: bool) -> None:
        self._events.append(self._report(part))

    def events(self, timeout: float) -> list[Event]:
        events, self._events = self._events, []
        return events

    def inspect(self, under_way: object) -> list[Event]:
        return []

    def stop(self) -> None:
        pass


def scheduler_on_s3(folder: Path, parts: int = 2000, delay: float = 0.02) -> dict[str, float]:
    """The scheduler's milliseconds and requests per part, with a delay before each S3 answer.

    The parts are done once on a disk and their reports are replayed, since the test server is
    too slow to serve many workers. A resumed run finds every receipt on S3, and deletes them.
    """
    spec = {"log": os.devnull, "parts": parts}
    step = Step(name="trial", job="trial", spec=spec, work="0" * 32)
    settings = {"created": time.time(), "version": "", "lease_seconds": 30, "keep_days": 1}
    log, disk, reports = folder / "log", Store(str(folder / "store")), dict[str, Event]()

    def schedule(store: Store, report: Callable[[RunRecord, Part], Event]) -> float:
        store.open(record := RunRecord(id=new_run_id(), steps=[step], **settings))
        start = time.perf_counter()
        Scheduler(store, record, InstantFleet(lambda part: report(record, part))).run()
        milliseconds = 1000 * (time.perf_counter() - start) / parts
        assert store.status(record).rows_written == parts
        return milliseconds

    def do(record: RunRecord, part: Part) -> Event:
        host = Host(print, lambda: True, local_limits(disk.root))
        return reports.setdefault(part.key, perform(disk, record, part, host))

    schedule(disk, do)
    with s3_server(log, delay) as variables:
        os.environ.update(variables)
        store = Store("s3://fleet/store")
        filesystem(store.root).mkdir("fleet")
        figures = {"running_ms": schedule(store, lambda _, part: reports[part.key])}
        figures["running_requests"] = len(requests(log)) / parts
        work = store.work_folder(step.work)
        receipts = {f"{work}/{key}/{RECEIPT}": one.receipt.encode() for key, one in reports.items()}
        write_many(receipts)
        start, some = time.perf_counter(), list(receipts)[:100]
        for path in some:
            read_bytes(path)
        figures["reading_in_turn_ms"] = 1000 * (time.perf_counter() - start) / len(some)
        figures["resuming_ms"] = schedule(store, lambda *_: sys.exit("a part was sent again"))
    return figures


if __name__ == "__main__":
    figures, measures = {}, [busy_share, bookkeeping, restart_seconds, scheduler_on_s3]
    for measure in [one for one in measures if one.__name__ in sys.argv or not sys.argv[1:]]:
        with tempfile.TemporaryDirectory() as scratch:
            figures[measure.__name__] = measure(Path(scratch))
    json.dump(figures, sys.stdout, indent=1)
