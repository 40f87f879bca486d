"""What the cluster's own machinery costs, measured with parts that only sleep."""

import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import psutil

from harness import Cluster, starts, until
from versemill import Client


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


if __name__ == "__main__":
    figures = {}
    for measure in (busy_share, bookkeeping, restart_seconds):
        with tempfile.TemporaryDirectory() as scratch:
            figures[measure.__name__] = measure(Path(scratch))
    json.dump(figures, sys.stdout, indent=1)
