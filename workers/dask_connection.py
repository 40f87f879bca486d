"""The Dask client that a part gets."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ..common.errors import RunError

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


@contextmanager
def dask_client(threads: int | None) -> Iterator[Any]:
    """The scheduler in VERSEMILL_DASK, or else a cluster inside this process.

    That one has threads, not processes: a Celery worker's processes may not have children.
    """
    from distributed import Client, LocalCluster

    from ..common.batch.settings import Settings
    from ..common.runtime.cores import usable_cores

    address = Settings.read().dask
    with ExitStack() as stack:
        cluster = address or stack.enter_context(
            LocalCluster(
                n_workers=1,
                threads_per_worker=threads or usable_cores(),
                processes=False,
                protocol="tcp://",
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=None,
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = stack.enter_context(
                Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
            client.wait_for_workers(1, _WORKER_SECONDS)
        except OSError:  # A time-out is one too.
            raise RunError(
                f"no Dask scheduler with workers answers at {address}: check VERSEMILL_DASK"
            ) from None
        yield client
