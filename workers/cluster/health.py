"""Checks that the workers can do a run, so that no run waits without saying why."""

from collections.abc import Iterable

from ...common.batch.job.job import QUEUES, Queue
from ...common.errors import VersemillError, describe
from ...jobs import find_job
from ..records import Outcome, RunRecord
from ..store import Store
from ..version import code_version
from .state import ClusterState, Worker


class Declined(Exception):
    """This worker cannot do the run, though another may."""


def find_run(run: str, stores: Iterable[str]) -> tuple[Store, RunRecord]:
    """Find a run in the store that its client named, or else in the worker's own."""
    roots, trouble = list(dict.fromkeys(stores)), ""
    for store in map(Store, roots):
        try:
            with store.reaching():
                if record := store.find(run):
                    return store, record
        except VersemillError as error:
            trouble = f" ({describe(error)})"
    raise Declined(f"cannot see the run in the store {roots[0]}{trouble}")


def check_compatible(record: RunRecord) -> None:
    if record.version != code_version():
        raise Declined(f"has versemill {code_version()}, but the run needs {record.version}")
    for step in record.steps:
        try:
            find_job(step.job)
        except VersemillError:
            raise Declined(f"does not have the job {step.job}") from None


def processes_by_queue(workers: Iterable[Worker]) -> dict[str, int]:
    workers = list(workers)
    return {
        queue: sum(worker.processes for worker in workers if queue in worker.queues)
        for queue in QUEUES
    }


def check_workers(
    cluster: ClusterState, store: Store, run: str, queues: Iterable[Queue]
) -> str | None:
    """Fail the run if every worker of a queue has declined it. Else say what it waits for."""
    workers, declines = cluster.workers(), cluster.declines(run)
    for queue in dict.fromkeys(queues):
        serving = [worker.name for worker in workers if queue in worker.queues]
        if not serving:
            return f"no worker serves the {queue} queue: start one with `versemill worker`"
        if all(name in declines for name in serving):
            error = f"no worker can do this run: {serving[0]} {declines[serving[0]]}"
            store.end(run, Outcome(state="failed", error=error))
            cluster.forget(run)
            return None
    return cluster.warning(run)
