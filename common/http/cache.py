"""Services' answers, each stored as it arrives. They outlast runs and versions."""

import time
from typing import Any

from pydantic import Field

from ..contract.job import Context
from ..storage.places import fingerprint
from ..storage.records import Record


class CachedResponse(Record):
    question: str  # a URL without keys, and the hash of what was posted
    value: Any
    run: str
    time: float = Field(default_factory=time.time)


class ResponseCache:
    def __init__(self, context: Context, service: str) -> None:
        self._folder, self._run = f"{context.answers_folder}/{service.lower()}", context.run

    def _place(self, question: str) -> str:
        key = fingerprint(question)
        return f"{self._folder}/{key[:2]}/{key}.json"

    def find(self, question: str, only_this_run: bool) -> CachedResponse | None:
        answer = CachedResponse.load(self._place(question))
        return answer if answer and (answer.run == self._run or not only_this_run) else None

    def keep(self, question: str, value: Any) -> None:
        CachedResponse(question=question, value=value, run=self._run).save(self._place(question))
