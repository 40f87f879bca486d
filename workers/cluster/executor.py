"""The executor that sends a run's parts to Celery's queues."""

import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from kombu.exceptions import OperationalError
from redis import RedisError

from ...common.batch.job.job import Queue
from ..parts import Event, Part
from ..records import RunRecord
from ..scheduler import Handover
from ..store import Store
from .celery_app import do_part
from .celery_internals import URGENT, USUAL, queued_task_ids
from .health import check_workers, processes_by_queue
from .state import ClusterState

SCHEDULER = "scheduler"
_IN_TRANSIT_SECONDS = 1  # between leaving the queue and taking the lease


class CeleryExecutor:
    def __init__(self, cluster: ClusterState, store: Store, record: RunRecord, owner: str) -> None:
        self._cluster, self._store, self._record, self._owner = cluster, store, record, owner
        self._processes = processes_by_queue(cluster.workers())
        self._read_to, self._sent = "0", 0
        self._unseen_since: dict[str, float] = {}

    @contextmanager
    def _through_redis(self) -> Iterator[None]:
        try:
            yield
        except (RedisError, OperationalError):
            raise Handover from None

    def capacity(self, queue: Queue, waiting: int = 0) -> int:
        """Two parts a process, one running and one queued, so that other runs wait little."""
        return self._record.workers or 2 * max(self._processes[queue], 1)

    def send(self, part: Part, again: bool) -> None:
        # A run's first parts, and parts that are sent again, go ahead of other runs' parts.
        urgent = again or self._sent < self.capacity(part.queue)
        self._sent += 1
        self._unseen_since.pop(part.key, None)
        with self._through_redis():
            do_part.apply_async(
                [part.model_dump()],
                task_id=f"{part.run}.{part.key}.{uuid.uuid4().hex[:8]}",
                queue=part.queue,
                priority=URGENT if urgent else USUAL,
                argsrepr="(part)",
            )

    def events(self, timeout: float) -> list[Event]:
        with self._through_redis():
            self._read_to, events = self._cluster.events(self._record.id, self._read_to, timeout)
        return events

    def inspect(self, under_way: Collection[Part]) -> list[Event]:
        """A part is lost if it has neither a lease nor a message."""
        cluster, run = self._cluster, self._record.id
        keys, queues = [part.key for part in under_way], {part.queue for part in under_way}
        with self._through_redis():
            if not cluster.take_lease(run, SCHEDULER, self._owner, self._record.lease_seconds):
                raise Handover
            cluster.announce(run, self._store.root)
            self._processes = processes_by_queue(cluster.workers())
            if cluster.declines(run):
                check_workers(cluster, self._store, run, queues)
            queued = {task.rpartition(".")[0] for task in queued_task_ids(cluster.redis, queues)}
            held = cluster.has_lease(run, keys) if keys else []
        now = time.monotonic()
        self._unseen_since = {
            key: self._unseen_since.get(key, now)
            for key, is_held in zip(keys, held, strict=True)
            if not is_held and f"{run}.{key}" not in queued
        }
        overdue = now - min(_IN_TRANSIT_SECONDS, self._record.lease_seconds / 4)
        return [
            Event(kind="lost", key=key)
            for key, since in self._unseen_since.items()
            if since <= overdue
        ]

    def stop(self) -> None:
        """Workers drop the parts of a run that has ended."""
