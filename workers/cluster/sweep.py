"""Every worker looks for runs that have no scheduler, and schedules those that it can."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError

from ...common.batch.settings import Settings
from ...common.errors import NotFoundError, describe
from ..pruning import prune_daily
from ..records import RunRecord
from ..scheduler import Handover, Scheduler
from ..store import Store
from .executor import SCHEDULER, CeleryExecutor
from .health import Declined, check_compatible, check_workers, find_run
from .state import ClusterState, Worker

_PAUSE_SECONDS = 0.5
log = logging.getLogger(__name__)


def _forever(step: Callable[[], None]) -> None:
    while True:
        try:
            step()
        except Exception as error:
            if not isinstance(error, RedisError):  # Celery reports those.
                log.exception("the sweep failed")
            time.sleep(_PAUSE_SECONDS)


class Sweep:
    def __init__(self, cluster: ClusterState, settings: Settings, worker: Worker) -> None:
        self._cluster, self._settings, self._worker = cluster, settings, worker
        self._scheduling: dict[str, threading.Thread] = {}
        self._stores = {settings.store}  # where to look for runs when Redis has forgotten them

    def start(self) -> None:
        """In two threads, so that a store that hangs does not delay the runs of other stores."""
        for step in (self._adopt_announced, self._announce_stored):
            threading.Thread(target=_forever, args=(step,), daemon=True).start()

    def release_leases(self) -> None:
        """For a clean exit: other workers can then take its runs at once."""
        for run in list(self._scheduling):
            self._cluster.release_lease(run, SCHEDULER, self._worker.name)

    def _adopt_announced(self) -> None:
        self._scheduling = {run: one for run, one in self._scheduling.items() if one.is_alive()}
        for run, root in self._cluster.runs().items():
            self._stores.add(root)
            if run not in self._scheduling and not self._cluster.has_lease(run, [SCHEDULER])[0]:
                thread = threading.Thread(target=self._adopt, args=(run, root), daemon=True)
                self._scheduling[run] = thread
                thread.start()
        self._cluster.wait_for_new_run(_PAUSE_SECONDS)

    def _announce_stored(self) -> None:
        announced = self._cluster.runs()
        for store in map(Store, list(self._stores)):
            live = []
            try:
                live = [record.id for record in store.live_runs() if record.on_broker]
            except Exception as error:
                log.warning("cannot list the store %s: %s", store.root, describe(error))
            for run in live:
                self._cluster.announce(run, announced.get(run, store.root))
            if not live and store.root != self._settings.store:
                self._stores.discard(store.root)
        time.sleep(self._settings.lease_seconds / 4)

    def _adopt(self, run: str, root: str) -> None:
        cluster, store = self._cluster, None
        with suppress(RedisError, Handover):
            try:
                store, record = find_run(run, [root, self._settings.store])
                if not store.has_ended(run):
                    check_compatible(record)
                    self._schedule(store, record)
                if store.has_ended(run):
                    cluster.forget(run)
                    prune_daily(store, self._settings.keep_days)
            except Declined as reason:
                if cluster.decline(run, self._worker.name, str(reason)):
                    log.warning("run %s: this worker %s", run, reason)
                if store:
                    check_workers(cluster, store, run, self._worker.queues)
            except RedisError:
                raise
            except Exception as error:
                log.warning("run %s: %s", run, describe(error))
                cluster.set_warning(run, f"{self._worker.name} {describe(error)}")
                time.sleep(2)

    def _schedule(self, store: Store, record: RunRecord) -> None:
        cluster, owner = self._cluster, self._worker.name
        try:
            with cluster.lease(record.id, SCHEDULER, owner, record.lease_seconds) as is_held:
                if is_held:
                    log.info("run %s: scheduling", record.id)
                    executor = CeleryExecutor(cluster, store, record, owner)
                    Scheduler(store, record, executor).run()
        except NotFoundError as error:
            raise Declined(f"lacks what the run needs: {error}") from None
