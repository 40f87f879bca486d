"""Keeps the store from growing without end. Only names that we made are ever deleted."""

import re
import time
from typing import NamedTuple

from ..common.batch.storage.bulk import remove_children
from ..common.batch.storage.paths import children, exists, files_under, remove
from .parts import KEPT
from .records import DAY, Completion, RunRecord, Timestamp
from .store import Store

DELIVERED = "delivered.json"
_KEY = re.compile("[0-9a-f]{32}")
_WORK = re.compile(f"(?:{KEPT})?{_KEY.pattern}")
_SERVICES = ("genius", "lrclib", "datamuse", "llm")
_SETTLING_SECONDS = 60  # for a submission that has made its folders, but not yet its record


class Pruned(NamedTuple):
    runs: int
    bytes: int


def drop_parts(store: Store, record: RunRecord, completion: Completion) -> None:
    """Delete the parts of a run that is done, and any that its commands left earlier.

    Those that a live run shares are left to that run. One that starts meanwhile finds its parts
    damaged, and does them again.
    """
    needed: set[str] = set()
    for other in store.runs_sharing_parts(record):
        if store.ending(other):
            store.unmark(other.id)
        elif not store.is_complete(other.id):
            needed |= other.work_folders()
    for work in completion.kept.keys() - needed:
        keys = set(filter(_KEY.fullmatch, children(store.work_folder(work))))
        remove_children(store.work_folder(work), keys - set(completion.kept[work]))
    remove(f"{store.run_folder(record.id)}/inputs")
    for work in record.copies:
        store.release(work, record.id)


def prune_daily(store: Store, keep_days: float) -> None:
    path = f"{store.root}/work/pruned.json"
    if (last := Timestamp.load(path)) is None or time.time() - last.time > min(keep_days, 1) * DAY:
        Timestamp().save(path, durable=False)
        prune(store, keep_days, keep_days)


def prune(store: Store, days: float, valuable_days: float, answers: bool = False) -> Pruned:
    """Delete ended runs and their parts once unused for `days`.

    `valuable_days` applies to remembered scores, and to results that were given no OUT.
    """
    now, runs, freed = time.time(), 0, 0
    needed: set[str] = set()
    ended: set[str] = set()
    for record in filter(None, map(store.find, store.run_ids())):
        ending, folder = store.ending(record), store.run_folder(record.id)
        done = ending is not None and ending.state == "done"
        undelivered = done and any(step.deliver_to or step.also_deliver for step in record.steps)
        holds_result = done and not all(step.spec.get("out") for step in record.steps)
        if (
            ending is None
            or (undelivered and not exists(f"{folder}/{DELIVERED}"))
            or now - ending.time < days * DAY
        ):
            needed |= record.work_folders()
            continue
        ended |= record.work_folders()
        if not holds_result or now - ending.time >= valuable_days * DAY:
            runs, freed = runs + 1, freed + _delete(folder)
            store.unmark(record.id)
    needed |= {work for record in store.live_runs() for work in record.work_folders()}
    for work in filter(_WORK.fullmatch, children(f"{store.root}/work")):
        used = Timestamp.load(f"{store.work_folder(work)}/used.json")
        age = (valuable_days if work.startswith(KEPT) else days) * DAY
        if work not in ended and not work.startswith(KEPT):
            age = max(age, _SETTLING_SECONDS)
        if used and work not in needed and now - used.time >= age:
            freed += _delete(store.work_folder(work))
    for folder in (f"{store.root}/answers/{name}" for name in _SERVICES if answers):
        freed += _delete(folder) if exists(folder) and not store.live_runs() else 0
    return Pruned(runs, freed)


def _delete(folder: str) -> int:
    size = sum(info["size"] for info in files_under(folder).values())
    remove(folder)
    return size
