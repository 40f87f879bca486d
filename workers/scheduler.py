"""Sends a run's parts to an executor, retries those that fail, and records the outcome.

It keeps nothing that the store could not tell, so another scheduler can take over at any moment.
"""

import logging
import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Protocol

from ..common.batch.job.job import Queue
from ..common.batch.storage.paths import remove
from ..common.errors import InputError, NotFoundError, RunError, VersemillError, describe
from .parts import Cancelled, Event, Part
from .plan import StepPlan
from .pruning import drop_parts
from .receipts import RECEIPT, has_its_files, parse_receipt, read_receipts
from .records import Completion, Outcome, RunProgress, RunRecord, StepProgress
from .store import COMPLETION, Store
from .up_to_date import finished_before, remember_finished

TRIES = 3
_TICK_SECONDS = 0.5
_MOST_FAILED_PARTS = 20  # Beyond that, the fault is not in the parts.
_NO_RECEIPT = (
    "it reported that it was done, but the store holds no readable receipt of it: "
    "check the store's disk, and that all workers share the store"
)
log = logging.getLogger(__name__)


class Executor(Protocol):
    def capacity(self, queue: Queue, waiting: int) -> int:
        """How many of the run's parts may be under way on a queue, for which so many wait."""

    def send(self, part: Part, again: bool) -> None: ...

    def events(self, timeout: float) -> list[Event]:
        """Wait for the first, then return all there are."""

    def inspect(self, under_way: Collection[Part]) -> list[Event]:
        """Called every tick. Reports parts that nobody is doing; may raise `Cancelled`."""

    def stop(self) -> None:
        """No more of the run's parts are wanted."""


class Handover(BaseException):
    """This scheduler cannot go on, but the run can."""


class _Replan(Exception):
    pass


class Scheduler:
    def __init__(self, store: Store, record: RunRecord, executor: Executor) -> None:
        self._store, self._record, self._executor = store, record, executor
        self._finished: list[StepProgress] = []
        self._kept: dict[str, list[str]] = {}
        self._under_way: dict[str, Part] = {}
        self._sent: set[str] = set()
        self._tries = Counter[str]()
        self._failures: dict[str, str] = {}
        self._plan: StepPlan | None = None
        self._started = self._ticked = time.monotonic()

    def run(self) -> None:
        """Return once the run has ended. Raises if the store cannot even be told so."""
        ending = Outcome(state="done")
        try:
            with self._store.reaching():
                completion = self._complete()
            ending.progress = completion.progress
            with suppress(RunError), self._store.reaching():  # Pruning deletes what stays.
                drop_parts(self._store, self._record, completion)
        except Cancelled:
            return
        except Exception as error:
            if isinstance(error, NotFoundError) and self._record.on_broker:
                raise  # Another worker may see the input.
            if not isinstance(error, VersemillError):
                log.exception("run %s failed", self._record.id)
            step = self._record.steps[min(len(self._finished), len(self._record.steps) - 1)]
            where = f"step {step.name}: " if self._record.is_chain else ""
            wrong_input = isinstance(error, InputError)
            ending = Outcome(state="failed", error=where + describe(error), wrong_input=wrong_input)
        finally:
            self._executor.stop()
        ending.time, ending.progress = time.time(), ending.progress or self._progress()
        with self._store.reaching():
            self._store.end(self._record.id, ending)

    def _complete(self) -> Completion:
        path = f"{self._store.run_folder(self._record.id)}/{COMPLETION}"
        if not (completion := Completion.load(path)):
            for index in range(len(self._record.steps)):
                self._finished.append(self._run_step(index))
                self._plan = None
            completion = Completion(progress=self._progress(), kept=self._kept)
            completion.save(path, durable=False)
        return completion

    def _run_step(self, index: int) -> StepProgress:
        self._started = time.monotonic()
        while True:
            self._plan = plan = StepPlan(self._store, self._record, index)
            self._under_way.clear()
            plan.split_ready_stages()
            if self._record.is_chain:
                if earlier := finished_before(self._store, plan):
                    if not any(stage.lasting for stage in plan.job.stages):
                        self._kept.setdefault(plan.step.work, [])
                    return earlier
                if index:
                    plan.job.check(plan.spec, True)
            try:
                self._run_parts(plan)
            except _Replan:
                continue
            if self._record.is_chain:
                remember_finished(self._store, plan)
            lasting = (key for stage in plan.stages if stage.stage.lasting for key in stage.known)
            self._kept.setdefault(plan.step.work, []).extend(lasting)
            return plan.progress()

    def _run_parts(self, plan: StepPlan) -> None:
        self._ticked = 0
        while not plan.is_done:
            self._send(plan)
            stuck = not self._under_way and not any(stage.waiting for stage in plan.stages)
            if self._failures and (stuck or len(self._failures) >= _MOST_FAILED_PARTS):
                first, *others = self._failures.values()
                more = f" (and {len(others)} more parts)" if others else ""
                raise RunError(
                    f"{first}{more}. `versemill retry {self._record.id}` redoes only that"
                )
            events = []
            if time.monotonic() - self._ticked >= _TICK_SECONDS:
                if self._store.has_ended(self._record.id):
                    raise Cancelled
                events = self._executor.inspect(self._under_way.values())
                self._store.save_progress(self._record.id, self._progress())
                self._ticked = time.monotonic()
            self._handle(plan, events or self._executor.events(_TICK_SECONDS))
            plan.split_ready_stages()

    def _send(self, plan: StepPlan) -> None:
        plan.save_long_inputs()
        busy = Counter(part.queue for part in self._under_way.values())
        # Later stages go first. A stage that feeds another gets a quarter of the capacity: enough
        # to keep it fed, without holding every worker in long reads.
        for index, stage in reversed(list(enumerate(plan.stages))):
            if not stage.waiting:
                continue
            queue = stage.progress.queue
            waiting = sum(len(one.waiting) for one in plan.stages if one.progress.queue == queue)
            capacity = self._executor.capacity(queue, waiting)
            free = capacity - busy[queue]
            if plan.feeds_next(index) and plan.stages[index + 1].progress.queue == queue:
                feeding = sum(part.stage == index for part in self._under_way.values())
                free = min(free, max(capacity // 4, 1) - feeding)
            for _ in range(min(free, len(stage.waiting))):
                part = stage.waiting.popleft()
                self._executor.send(part, again=part.key in self._sent)
                self._under_way[part.key] = part
                self._sent.add(part.key)
                busy[queue] += 1

    def _handle(self, plan: StepPlan, events: list[Event]) -> None:
        folder = self._store.work_folder(plan.step.work)
        endings = [one for one in events if one.piece is None and one.key in self._under_way]
        stored = read_receipts(folder, {event.key for event in endings if not event.receipt})
        for event in events:
            if event.piece is not None:
                plan.hand_on(event.key, event.piece)
            elif part := self._under_way.pop(event.key, None):
                content = event.receipt.encode() if event.receipt else stored.get(part.key)
                receipt = parse_receipt(part.key, content)
                if receipt and (event.kind == "done" or has_its_files(folder, receipt)):
                    plan.finish(part.stage, receipt)
                else:
                    self._handle_failure(plan, part, event)

    def _handle_failure(self, plan: StepPlan, part: Part, event: Event) -> None:
        stage, work = plan.stages[part.stage], plan.step.work
        if event.kind in ("refused", "missing"):
            raise (InputError if event.wrong_input else RunError)(event.detail)
        if event.kind == "damaged":
            self._tries[event.detail] += 1
            if self._tries[event.detail] >= TRIES:
                raise RunError(f"the store keeps damaging part {event.detail}: check its disk")
            remove(f"{self._store.work_folder(work)}/{event.detail}/{RECEIPT}")
            raise _Replan
        self._tries[part.key] += event.kind in ("crashed", "done")
        if self._tries[part.key] < TRIES:
            stage.waiting.appendleft(part)
        else:
            reason = _NO_RECEIPT if event.kind == "done" else event.detail
            self._failures[part.key] = (
                f"part {part.key} of stage {stage.stage.name} failed {TRIES} times: {reason}"
            )

    def _progress(self) -> RunProgress:
        progress = RunProgress(steps=list(self._finished), errors=list(self._failures.values()))
        if plan := self._plan:
            progress.steps.append(plan.progress())
            main, share = plan.main_stage, plan.share_done()
            rows = main.progress.rows_in
            if rows > main.rows_done_before:
                rate = (rows - main.rows_done_before) / (time.monotonic() - self._started)
                progress.rows_per_second = rate
                progress.seconds_left = rows * (1 - share) / share / rate if share else None
        return progress
