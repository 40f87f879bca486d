"""All that relies on forms which Celery and kombu do not document. A test pins each of them."""

import json
import re
from collections.abc import Iterable
from typing import Any

from billiard.exceptions import WorkerLostError

URGENT, USUAL = 0, 3  # On Redis, a lower number goes first.
PRIORITY_OPTIONS = {"priority_steps": [URGENT, USUAL], "sep": ":"}


def queued_task_ids(redis: Any, queues: Iterable[str]) -> set[str]:
    """The tasks that wait in these queues. kombu keeps a Redis list per queue and priority."""
    pipeline = redis.pipeline()
    for queue in queues:
        pipeline.lrange(queue, 0, -1).lrange(f"{queue}:{USUAL}", 0, -1)
    messages = [message for found in pipeline.execute() for message in found]
    return {json.loads(message)["headers"]["id"] for message in messages}


def cause_of_death(failure: Any) -> str | None:
    """How a task's process ended, such as `signal 9 (SIGKILL)`. None if the task only raised.

    `failure` is what Celery passes to `Request.on_failure`.
    """
    error = getattr(failure.exception, "exc", failure.exception)
    if not isinstance(error, WorkerLostError):
        return None
    return re.sub(r"^Worker exited prematurely: | Job: .*", "", str(error))
