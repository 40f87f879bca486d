"""Services' responses, each stored as it arrives. They outlast runs and versions."""

import time
from collections.abc import Callable
from typing import Any

from pydantic import Field

from ..job.job import Context
from ..storage.paths import fingerprint
from ..storage.records import Record


class _Entry(Record):
    question: str  # the request's URL without keys, and the hash of what was posted
    value: Any
    run: str
    time: float = Field(default_factory=time.time)


def cached(
    context: Context, service: str, request: str, only_this_run: bool, fetch: Callable[[], Any]
) -> Any:
    """The value stored for `request`, or else what `fetch` returns, which is stored."""
    key = fingerprint(request)
    place = f"{context.answers_folder}/{service.lower()}/{key[:2]}/{key}.json"
    entry = _Entry.load(place)
    if entry is None or (only_this_run and entry.run != context.run):
        entry = _Entry(question=request, value=fetch(), run=context.run)
        entry.save(place)
    return entry.value
