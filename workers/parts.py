"""Does one part. Both executors call this, and learn the outcome from its events."""

import json
import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple

from ..common.batch.job.facts import Facts
from ..common.batch.job.job import Damaged, Json, Limits, Queue, Receipt
from ..common.batch.job.notes import collecting
from ..common.batch.job.provenance import Origin, writing_for
from ..common.batch.job.spec import Spec
from ..common.batch.storage.paths import fingerprint, read_bytes
from ..common.batch.storage.records import Model
from ..common.errors import InputError, NotFoundError, RunError, VersemillError, describe
from ..common.runtime.cache import is_sound_in_use
from ..jobs import find_job
from .dask_connection import dask_client
from .receipts import RECEIPT, has_its_files, parse_receipt, part_files, read_receipts
from .records import DAY, RunRecord
from .store import Store

log = logging.getLogger(__name__)
KEPT = "kept-"
LONGEST_MESSAGE = 2000  # What is longer travels through the store.


class Part(Model):
    """The whole message: paths and keys, no data."""

    store: str
    run: str
    step: int
    stage: int
    queue: Queue
    key: str
    input: Json | None  # None when it is large, and lies in the run's folder instead
    attached: list[str] = []  # the state of the spec's attachments, which the key stands for
    has_row_numbers: bool = False  # An earlier part gave them to rows without an id.

    def input_path(self, store: Store) -> str:
        return f"{store.run_folder(self.run)}/inputs/{self.key}.json"


class Event(Model):
    """A hint for the scheduler. If one is lost, the store still tells what happened.

    piece: the part handed on a piece. done: it has a receipt.
    refused: it failed, and would again. crashed: it failed, or its process died.
    damaged: it cannot read the part named in `detail`. missing: it cannot see its input.
    lost: nobody is doing it. stale: its process holds a damaged cache, and must be replaced.
    """

    kind: Literal["piece", "done", "refused", "crashed", "damaged", "missing", "lost", "stale"]
    key: str
    detail: str = ""
    piece: Json | None = None
    wrong_input: bool = False
    receipt: str | None = None  # as read back from the store, which spares the scheduler a read


Notify = Callable[[Event], None]


class Host(NamedTuple):
    """What an executor provides to a running part."""

    notify: Notify
    is_mine: Callable[[], bool]
    limits: Limits
    on_receipt: Callable[[Receipt], object] = lambda receipt: None


class Cancelled(BaseException):
    """The run is over, or another worker has the part. No job's `except Exception` may stop it."""


class _Context:
    def __init__(self, store: Store, record: RunRecord, part: Part, host: Host) -> None:
        self._store, self._record, self._host = store, record, host
        self._work = store.work_folder(record.steps[part.step].work)
        self.key, self.run_folder = part.key, store.run_folder(part.run)
        self.run, self.limits = part.run, host.limits
        self.answers_folder = f"{store.root}/answers"
        self.keep_seconds = record.keep_days * DAY
        self.pieces: list[Json] = []

    def file(self, name: str, part: str | None = None) -> str:
        return f"{self._work}/{part or self.key}/{name}"

    def kept(self, *name: object) -> str:
        return self._store.use(KEPT + fingerprint(name))

    def dask(self) -> AbstractContextManager[Any]:
        return dask_client(self._record.workers)

    def hand_on(self, piece: Json) -> None:
        self.pieces.append(piece)
        self._host.notify(Event(kind="piece", key=self.key, piece=piece))

    def report(self, activity: str) -> None:
        self._store.save_activity(self.run, activity)

    def check_cancelled(self) -> None:
        if not self._host.is_mine() or self._store.has_ended(self._record.id):
            raise Cancelled


def perform(store: Store, record: RunRecord, part: Part, host: Host) -> Event:
    """Return the part's last event. Doing a part twice is harmless."""
    if is_sound_in_use():
        event = _outcome(store, record, part, host)
        if is_sound_in_use():
            return event
    return Event(kind="stale", key=part.key)


def _outcome(store: Store, record: RunRecord, part: Part, host: Host) -> Event:
    folder = store.work_folder(record.steps[part.step].work)
    try:
        stored = read_receipts(folder, [part.key]).get(part.key)
        if not ((receipt := parse_receipt(part.key, stored)) and has_its_files(folder, receipt)):
            if store.is_complete(part.run):  # This is a second message for the part.
                raise Cancelled
            _work(store, record, part, host)
            stored = read_receipts(folder, [part.key]).get(part.key)
    except Cancelled:
        return Event(kind="lost", key=part.key)
    except Damaged as error:
        return Event(kind="damaged", key=part.key, detail=error.part)
    except NotFoundError as error:
        return Event(kind="missing", key=part.key, detail=describe(error), wrong_input=True)
    except VersemillError as error:
        wrong_input = isinstance(error, InputError)
        return Event(kind="refused", key=part.key, detail=describe(error), wrong_input=wrong_input)
    except Exception as error:
        if not isinstance(error, OSError):
            log.exception("part %s of run %s failed", part.key, part.run)
        return Event(kind="crashed", key=part.key, detail=describe(error))
    short = stored.decode(errors="replace") if stored and len(stored) <= LONGEST_MESSAGE else None
    return Event(kind="done", key=part.key, receipt=short)


def _check_attachments(spec: Spec, part: Part) -> None:
    if spec.attached_state() != part.attached:
        raise RunError(f"{' or '.join(spec.attachments())} changed during the run: run it again")


def _work(store: Store, record: RunRecord, part: Part, host: Host) -> None:
    context = _Context(store, record, part, host)
    start, step = time.perf_counter(), record.steps[part.step]
    job = find_job(step.job)
    given = json.loads(read_bytes(part.input_path(store))) if part.input is None else part.input
    spec = job.spec.checked(step.spec)
    _check_attachments(spec, part)
    origin = Origin(step.job, spec, f"{record.version}-{job.version}", store.root, context)
    origin.has_row_numbers = part.has_row_numbers
    with collecting() as notes, writing_for(origin):
        counts = job.stages[part.stage].work(spec, given, context)
    _check_attachments(spec, part)
    if not is_sound_in_use():
        return  # Its results may be wrong, so it gets no receipt.
    facts = (counts.facts or Facts()) | (Facts(noted=notes) if notes else Facts())
    if origin.has_row_numbers:
        facts["has_row_numbers"] = True
    receipt = Receipt(
        key=part.key,
        stage=job.stages[part.stage].name,
        rows_in=counts.written + counts.rejected,
        rows_written=counts.written,
        rows_rejected=counts.rejected,
        seconds=time.perf_counter() - start,
        files=part_files(store.work_folder(step.work), part.key),
        pieces=context.pieces,
        facts=facts,
    ).sealed()
    receipt.save(context.file(RECEIPT))
    host.on_receipt(receipt)
