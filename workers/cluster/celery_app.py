"""The Celery app and its one task. Leases recover lost parts, not Celery's redelivery."""

import logging
import os
import time
from contextlib import suppress
from functools import cache
from typing import Any

from celery import Celery, signals
from celery.worker.request import Request
from redis import RedisError

from ...common.batch.job.job import Receipt
from ...common.batch.settings import Settings
from ..memory import tune_memory
from ..parts import Event, Host, Part, perform
from ..records import RunRecord
from ..store import Store
from .broker import TIMEOUT_SECONDS
from .celery_internals import cause_of_death
from .health import Declined, check_compatible, find_run
from .limits import RedisLimits
from .logs import PartLog, set_up_logging
from .state import ClusterState

# A part gets more starts than tries, since the loss of a whole worker is seldom its fault.
_MOST_STARTS = 12
_DECLINE_PAUSE_SECONDS = 1
_RESTART_STATUS = 75
log = logging.getLogger(__name__)

app = Celery("versemill", include=[__name__])
app.conf.update(
    task_ignore_result=True,
    task_acks_late=True,  # With no prefetch, a worker holds only the parts that it is doing.
    worker_prefetch_multiplier=1,
    task_publish_retry=False,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={
        "socket_timeout": 10 * TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "socket_keepalive": True,
        # An acknowledgement that failed in Redis would block its process for ever.
        "ack_emulation": False,
    },
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_redirect_stdouts=False,
    worker_pool_start_method="spawn",  # The main process has threads, which fork would break.
    worker_proc_alive_timeout=120,
    worker_lost_wait=0.5,
)


signals.setup_logging.connect(set_up_logging)


@signals.worker_process_init.connect  # type: ignore[untyped-decorator]
def _set_up_process(**_: object) -> None:
    tune_memory()


@cache
def connection() -> tuple[Settings, ClusterState]:
    settings = Settings.read()
    assert settings.broker
    return settings, ClusterState(settings.broker.get_secret_value())


class _WatchedRequest(Request):  # type: ignore[misc]
    """Reports the death of a part's process at once. It runs in the worker's main process."""

    def on_failure(self, info: Any, *args: Any, **options: Any) -> None:
        if cause := cause_of_death(info):
            part, (settings, cluster) = Part.model_validate(self.args[0]), connection()
            event = Event(kind="crashed", key=part.key, detail=f"its process died ({cause})")
            if cause == f"exitcode {_RESTART_STATUS}":
                event.kind = "stale"
            with suppress(RedisError):
                cluster.release_lease(part.run, part.key, self.id)
                cluster.report(part.run, event)
            with suppress(Declined):
                record = find_run(part.run, [part.store, settings.store])[1]
                PartLog.of(record, part).ended(event, self.time_start or time.time())
        super().on_failure(info, *args, **options)


@app.task(name="versemill.part", bind=True, Request=_WatchedRequest)  # type: ignore[untyped-decorator]
def do_part(task: Any, message: dict[str, Any]) -> None:
    part, (settings, cluster) = Part.model_validate(message), connection()
    worker = task.request.hostname.partition("@")[2]
    # If Redis is away, the scheduler finds the part unleased and sends it again.
    with suppress(RedisError):
        try:
            store, record = find_run(part.run, [part.store, settings.store])
            if store.has_ended(part.run):
                return
            check_compatible(record)
            event = _under_lease(cluster, store, record, part, task.request.id)
            if event and event.kind == "stale":
                os._exit(_RESTART_STATUS)  # Celery starts another process.
            if event and event.kind == "missing":
                raise Declined(f"lacks what the run needs: {event.detail}")
        except Declined as reason:
            if part.run not in cluster.runs():
                return
            if cluster.decline(part.run, worker, str(reason)):
                log.warning("run %s: this worker %s", part.run, reason)
            cluster.report(part.run, Event(kind="lost", key=part.key))
            time.sleep(_DECLINE_PAUSE_SECONDS)  # Another worker gets the next message.
            return
        if event:
            cluster.report(part.run, event)


def _under_lease(
    cluster: ClusterState, store: Store, record: RunRecord, part: Part, owner: str
) -> Event | None:
    lease = part.run, part.key, owner, record.lease_seconds

    def is_mine() -> bool:
        with suppress(RedisError):
            return cluster.take_lease(*lease)
        return True  # While Redis is away, nobody else can take the part.

    def notify(event: Event) -> None:
        with suppress(RedisError):
            cluster.report(part.run, event)

    with cluster.lease(*lease) as is_held:
        if not is_held:
            return None
        # Counted first: a part that takes its whole machine down reports nothing.
        if cluster.count_start(part.run, part.key, 1) > _MOST_STARTS:
            detail = f"part {part.key} was started {_MOST_STARTS} times, and its worker vanished"
            return Event(kind="refused", key=part.key, detail=detail)
        part_log, start, receipts = PartLog.of(record, part), time.time(), list[Receipt]()
        part_log.started((part.input or {}).get("rows"))
        limits = RedisLimits(cluster, store.root, record.lease_seconds)
        event = perform(store, record, part, Host(notify, is_mine, limits, receipts.append))
        part_log.ended(event, start, *receipts)
        cluster.count_start(part.run, part.key, -1)
        return event
